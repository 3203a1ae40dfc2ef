import secrets
from itertools import product
from math import log, sqrt

import pytest
from engine_http import delete_indexes

import tesa
from tesa.corpus import Document, Report
from tesa.index.analyzed import analyze
from tesa.index.embedded import EmbeddedIndex
from tesa.relatedness import link_store
from tesa.relatedness.measures import MEASURES

ABSTRACTS = [
    ("insulin glucose", "gov"),
    ("insulin glucose glucose", "gov"),
    ("metformin glucose", "gov"),
    ("glucose vitamin D", "org"),
    ("asthma vitamin A", "gov"),
    ("asthma inhaler", "org"),
    ("scurvy", "org"),
    ("rickets", "org"),
]


@pytest.fixture(scope="module")
def index():
    documents = [Document(str(n), "", text, (site,)) for n, (text, site) in enumerate(ABSTRACTS)]
    return EmbeddedIndex.of(analyze(documents, Report()))


def test_ds_on_a_worked_example(index):
    # The best abstracts are {insulin, glucose} and {metformin, glucose}, with IDFs ln 4, ln 2 and ln 8.
    assert tesa.measure("ds", index, size=1).score("insulin", "metformin") == pytest.approx(1 / sqrt(5 * 10))
    # Glucose weighs 1/√10 in the second, which is under this cut-off.
    assert tesa.measure("ds", index, size=1, cutoff=0.35).score("insulin", "metformin") == 0


def test_ds_sums_its_documents_without_their_scores(index):
    insulin, glucose = 2 / sqrt(5) + 1 / sqrt(2), 1 / sqrt(5) + 1 / sqrt(2)
    expected = glucose / sqrt(insulin**2 + glucose**2) / sqrt(10)
    assert tesa.measure("ds", index).score("insulin", "metformin") == pytest.approx(expected)


def test_ngd_on_a_worked_example(index):
    pairs = [("insulin", "glucose"), ("glucose", "insulin"), ("insulin", "asthma"), ("insulin", "of")]
    expected = 1 - log(4 / 2) / log(8 / 2)
    assert tesa.measure("ngd", index).scores(pairs) == pytest.approx([expected, expected, 0, 0])


def test_ngd_under_a_filter_counts_only_its_documents(index):
    ngd = tesa.measure("ngd", index, within="gov")
    assert ngd.score("insulin", "glucose") == pytest.approx(1 - log(3 / 2) / log(4 / 2))
    assert ngd.knows(["asthma", "scurvy", ""]).tolist() == [True, False, False]


def test_ngd_counts_a_phrase_where_there_is_one_and_else_its_words(index):
    ngd = tesa.measure("ngd", index)
    assert ngd.score("vitamin A", "vitamin D") == 0
    assert ngd.score("glucose and insulin", "insulin") == 1


def test_ngd_with_counts_from_a_function():
    hits = {("horse",): 46_700_000, ("rider",): 12_200_000, ("horse", "rider"): 2_630_000}
    ngd = tesa.measure("ngd", counts=hits.get, total=8_058_044_651)
    assert ngd.score("horse", "rider") == pytest.approx(1 - 0.443, abs=0.001)
    with pytest.raises(tesa.OptionError, match=r"returned None for \('zebra',\)"):
        ngd.score("horse", "zebra")


@pytest.mark.parametrize(("alone", "both", "expected"), [(10, 20, 1), (90, 1, 0), (100, 100, 1)])
def test_ngd_stays_in_range_whatever_the_counts(alone, both, expected):
    ngd = tesa.measure("ngd", counts=lambda texts: both if texts[1:] else alone, total=100)
    assert ngd.score("a", "b") == expected


def test_wlm_on_a_worked_example(dump):
    dump.write_text(dump.read_text().replace("[[:diabetes]]", ""))
    wlm, expected = tesa.measure("wlm", wikipedia=dump), 1 - log(3 / 1) / log(8 / 2)
    pairs = [("insulin", "diabetes"), ("insulins", "sugar diseases"), ("dm", "Insulin"), ("insulin", "zzz")]
    assert wlm.scores(pairs) == pytest.approx([expected, expected, expected, 0])
    known = wlm.knows(["AIDS", "Talk:Insulin", "Loop", "No such page", ""])
    assert known.tolist() == [True, False, False, False, False]


@pytest.mark.parametrize(
    "text",
    [
        "# links\n\nA\tCaf%C3%A9_au_lait\nA\tTea\nB\tTea\nC\tD\n",
        '\ufeffsource,target\r\nA,"Café au lait"\r\nA,Tea\r\nB,Tea\r\nB,Tea\r\n,\r\nC,D\r\n',
    ],
)
def test_wlm_from_a_table(tmp_path, text):
    (tmp_path / "links").write_text(text)
    score = tesa.measure("wlm", wikipedia=tmp_path / "links").score("cafe au lait", "tea")
    assert score == pytest.approx(1 - log(2) / log(6))


def test_a_bad_row_of_links_is_named(tmp_path):
    (tmp_path / "links").write_text("A\tB\nC\n")
    with pytest.raises(tesa.TesaError, match="line 2: expected"):
        tesa.measure("wlm", wikipedia=tmp_path / "links")


def test_the_link_store_is_built_once_for_each_state_of_its_file(dump, monkeypatch):
    builds, build = [], link_store._build
    monkeypatch.setattr(link_store, "_build", lambda path: builds.append(path) or build(path))
    for _ in range(2):
        assert tesa.measure("wlm", wikipedia=dump).knows(["cough"]).all()
    dump.write_text(dump.read_text().replace("Cough", "Sneeze"))
    assert not tesa.measure("wlm", wikipedia=dump).knows(["cough"]).any()
    assert len(builds) == 2


def test_wordnet_counts_links():
    expected = {
        ("flu", "influenza"): 1,
        ("dogs", "poodle"): 1,
        ("poodle", "dog"): 1,
        ("poodle", "canine"): 0.5,
        ("poodle", "pug"): 0.5,
        ("poodle", "carnivore"): 0,
        ("zzzq", "zzzq"): 0,
    }
    assert tesa.measure("wordnet").scores(expected).tolist() == list(expected.values())


def test_combined_is_the_scaled_norm_of_its_parts(index, dump):
    combined = tesa.measure("combined", index, wikipedia=dump)
    parts = {name: scores[0] for name, scores in combined.parts([("insulin", "glucose")]).items()}
    assert parts == pytest.approx({"ngd": 0.5, "wlm": 0, "wordnet": 0})
    assert combined.score("insulin", "glucose") == pytest.approx(0.5 / sqrt(3))


def test_combined_takes_names_and_measures(index):
    combined = tesa.measure("combined", index, parts=["ngd", tesa.measure("ngd", index, within="gov")])
    assert list(combined.parts([])) == ["ngd", "ngd 2"]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("wlm", {}, "wikipedia: wlm needs .*dumps.wikimedia.org"),
        ("combined", {}, "wikipedia: wlm needs"),
        ("combined", {"parts": []}, "parts: must name"),
        ("combined", {"parts": ["combined"]}, "parts: must be among"),
        ("combined", {"parts": ["ngd"], "size": 3}, "size: not an option"),
        ("ds", {"cutoff": float("nan")}, "cutoff: must be"),
        ("ngd", {"within": "edu"}, "within: no document holds 'edu'"),
        ("ngd", {"counts": len}, "total: must be"),
    ],
)
def test_bad_options_are_named(index, name, options, message):
    with pytest.raises(tesa.OptionError, match=message):
        tesa.measure(name, index, **options)


@pytest.mark.parametrize("name", ["tesa", "ds", "ngd", "blend"])
def test_a_missing_index_is_named(name):
    with pytest.raises(tesa.OptionError, match=f"index: {name} needs one; make it with `tesa index"):
        tesa.measure(name)


def made(name, index, dump):
    return tesa.measure(name, index, **({"wikipedia": dump} if name in ("wlm", "combined") else {}))


PAIRS = list(product(["diabetes", "insulin", "heart attack", "zzzq", "", "🙂"], repeat=2))


@pytest.mark.parametrize("name", MEASURES)
def test_a_batch_scores_as_its_pairs_do_alone(health, dump, name):
    measure = made(name, health, dump)
    scores = measure.scores(iter(PAIRS))
    assert scores == pytest.approx([measure.score(b, a) for a, b in PAIRS], abs=1e-5)
    assert 0 == scores.min() < scores.max() <= 1
    assert measure.knows(["insulin", "zzzq", ""]).tolist() == [True, name == "encoder", False]
    assert measure.scores([]).shape == measure.knows([]).shape == (0,)


def test_both_indexes_give_the_same_scores(engine, corpus_file, health, dump):
    prefix = f"test-{secrets.token_hex(4)}-"
    try:
        tesa.write_index(corpus_file, f"{engine}/{prefix}measures")
        remote = tesa.open_index(f"{engine}/{prefix}measures")
        for name in MEASURES:
            expected = made(name, health, dump).scores(PAIRS)
            assert made(name, remote, dump).scores(PAIRS) == pytest.approx(expected, abs=1e-4), name
    finally:
        delete_indexes(engine, prefix)
