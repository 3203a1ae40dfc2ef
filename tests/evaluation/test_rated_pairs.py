import numpy as np
import pytest

import tesa
from tesa.evaluation.pairs.evaluating import evaluate_pairs
from tesa.evaluation.pairs.reading import RatedPairs, read_pairs
from tesa.evaluation.pairs.statistics import RocPoint, roc, zou_interval
from tesa.relatedness.base import Measure

ROWS = [("lung", "cough", 3.5), ("heart attack", "aspirin", 3), ("gout", "wig", 1), ("flu", "fever", 4)]
PLAIN = "".join(f"{a},{b},{rating}\n" for a, b, rating in ROWS)
HEADED = "term1,term2,score\n" + PLAIN


def read(tmp_path, text):
    (tmp_path / "pairs.csv").write_bytes(text.encode())
    return read_pairs(tmp_path / "pairs.csv")


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        HEADED,
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", ", "),
        "Word 1,Word 2,Human (mean)\n" + PLAIN,
        "left,right,rating of doctors\n" + PLAIN,
        "\ufeff" + HEADED.replace("\n", "\r\n"),
        HEADED.replace(",", ";").replace(".", ","),
        "Our ratings,,\n,,\n" + HEADED.replace("\n", "\n,,\n\n"),
        "# Our ratings\nRatings of 2024\n" + PLAIN,
        "id,score,term1,term2\n" + "".join(f'7,{rating},"{a}","{b}"\n' for a, b, rating in ROWS),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    rated = read(tmp_path, text)
    assert [(*pair, rating) for pair, rating in zip(rated.pairs, rated.ratings, strict=True)] == ROWS
    assert rated.deviations is None


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (
            HEADED + "#me,too,3\n# end\n",
            "Comment lines passed over: 2 (the first: pairs.csv, line 6).",
        ),
        ("\ngout,toe,2\n" + HEADED, "Rows passed over above a header: 1 (the first: pairs.csv, line 2)."),
        ("Ours\n2024\n" + PLAIN, "Rows passed over above a header: 2 (the first: pairs.csv, line 1)."),
        ("left,right,rating\n" + PLAIN, "Rows taken for a header"),
        (PLAIN.replace("\n", ",7\n"), "first term 1, second term 2, rating 3, standard deviation 4."),
        (
            HEADED.replace("score", "score,year"),
            "from the 4 of pairs.csv: first term 1, second term 2, rating 3.",
        ),
    ],
)
def test_what_is_passed_over_or_chosen_is_said(tmp_path, text, note):
    assert read(tmp_path, HEADED).notes == ()
    (said,) = read(tmp_path, text).notes
    assert note in said


def test_a_header_that_names_every_column_needs_no_note(tmp_path):
    assert read(tmp_path, "term1,term2,score,sd\n" + PLAIN.replace("\n", ",1\n")).notes == ()


@pytest.mark.parametrize("header", ['"Mean","Stdev","Term1","Term2","CUI1","CUI2"\n', ""])
def test_the_layout_of_umnsrs(tmp_path, header):
    rated = read(tmp_path, header + "".join(f'{rating},0.5,"{a}","{b}","C1","C2"\n' for a, b, rating in ROWS))
    assert (rated.pairs[0], rated.ratings[0], rated.deviations[0]) == (("lung", "cough"), 3.5, 0.5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADED + "a,b,high\n", "line 6: 'high' is not a number"),
        (HEADED + "a,b,nan\n", "line 6: 'nan' is not a number"),
        (HEADED + "a,b\n", "line 6: expected two terms and a rating"),
        (HEADED + "a,b,3,5\n", "line 6: the row has 4 cells"),
        (HEADED + ",b,3\n", "line 6: expected two terms"),
        (HEADED + 'a,b,"1,200"\n', "line 6: the comma in '1,200'"),
        ("a,b,high\n" + PLAIN, "line 1: 'high' is not a number"),
        ('"a,b,3\n' + HEADED.replace("lung", '"lung'), "line 3: a quote is not closed"),
        ("simvastatin,b,high\n" + PLAIN, "line 1: 'high' is not a number"),
        ("score,term1,term2\n1,a,b\n#N/A,c,d\n", "line 3: '#N/A' is not a number"),
        ("score,term2,code\n1,a,b\n", "the header names only one"),
        ("term1,term2,score\n", "needs 4 rated pairs, and the file has 0"),
        ("term1,score\nlung,3\n", "the header names only one"),
        pytest.param(HEADED + "a,b," + "1" * 100_000 + "x", "is not a number", id="digits"),
        ("", "needs 4 rated pairs, and the file has 0"),
    ],
)
def test_a_bad_row_is_named(tmp_path, text, message):
    with pytest.raises(tesa.TesaError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize("between", [0.088, 0.8])
def test_zous_interval_holds_the_true_difference_95_times_in_100(between):
    truth = [[1, 0.396, 0.179], [0.396, 1, between], [0.179, between, 1]]
    samples = np.random.default_rng(0).multivariate_normal([0, 0, 0], truth, (4000, 166))
    intervals = [zou_interval(r[0, 1], r[0, 2], r[1, 2], 166) for r in (np.corrcoef(s.T) for s in samples)]
    assert np.mean([low < 0.396 - 0.179 < high for low, high in intervals]) == pytest.approx(0.95, abs=0.01)


def test_roc_on_a_worked_example():
    points = roc(np.array([0.9, 0.4, 0.5, 0.0]), np.array([True, True, False, False]))
    assert points[0] == RocPoint(0, 1, 0.5, 0.75, 2 / 3)
    assert points[4] == RocPoint(0.4, 0.5, 0.5, 0.5, 0.5)
    assert points[9] == RocPoint(0.9, 0, 0, 0.5, None)


class Listed(Measure):
    def __init__(self, **scores):
        self._scores = scores

    def scores(self, pairs):
        return np.array([self._scores.get(a, 0) for a, _ in pairs])

    def knows(self, texts):
        return np.array([text in self._scores or text == "x" for text in texts])


RATED = RatedPairs("set", [(term, "x") for term in "abcde"], np.arange(1.0, 6), np.array([1, 1, 9, 1, 1]))


@pytest.mark.parametrize(("unknown", "rho"), [("zero", 0.7), ("median", 1)])
def test_pairs_with_an_unknown_term_count(unknown, rho):
    report = evaluate_pairs([RATED], {"m": Listed(a=0.1, b=0.2, d=0.4, e=0.5)}, unknown=unknown)
    result = report.sets[0].results["m"]
    assert (result.rho, result.recall, result.coverage) == pytest.approx((rho, 5 / 6, 0.8))
    assert [(point.limit, point.pairs) for point in result.by_agreement] == [(9, 5), (1, 4)]
    assert result.by_agreement[1].rho == result.rho_covered == pytest.approx(1)


def test_a_measure_that_knows_nothing_has_no_rho_and_no_differences():
    (each,) = evaluate_pairs([RATED], {"none": Listed(), "some": Listed(e=1)}, unknown="zero").sets
    assert each.results["none"].rho is None
    assert each.differences == []


def test_a_pair_is_related_from_half_way_up_the_scale():
    sets = [RATED, RATED._replace(scale=(0, 10))]
    assert [each.related for each in evaluate_pairs(sets, {"m": Listed()}).sets] == [3, 1]
    with pytest.raises(tesa.OptionError, match="scale: set has ratings from 1 to 5"):
        evaluate_pairs([RATED._replace(scale=(0, 1))], {})
