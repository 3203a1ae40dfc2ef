"""What a search box needs: corrections, an unfinished last word, completions and related searches."""

import pytest

import tesa
from tesa.service import create_app

RECORDS = [
    {"id": "1", "title": "Hypertension and stroke"},
    {"id": "2", "title": "Asthma and wheezing"},
]


@pytest.fixture(scope="module")
def portal(corpus_file):
    return tesa.build([corpus_file], catalog=RECORDS)


@pytest.mark.parametrize(
    ("query", "corrected"),
    [
        ("diabetis", "diabetes"),
        ('Insulin, diabetis and hypertenson -"x y"', 'Insulin, diabetes and hypertension -"x y"'),
        ("diabetes", None),
        ("tumour", None),
        ("zzyzx", None),
    ],
)
def test_corrected_mends_slips_and_nothing_else(expand, query, corrected):
    assert expand(query).corrected == expand(query).to_dict()["corrected"] == corrected


def completions(expansion):
    return [term.term for term in expansion.terms if "completion" in term.sources]


def test_an_unfinished_word_is_completed_by_the_words_before_it(expand):
    assert completions(expand("myocardial in", prefix=True)) == ["myocardial infarction"]
    assert completions(expand("myocardial in")) == completions(expand("myocardial in ", prefix=True)) == []


def test_an_unfinished_word_is_not_corrected_and_a_whole_one_is_expanded(expand):
    assert expand("hypertensio", prefix=True).corrected is None
    assert expand("hypertension", prefix=True).terms == expand("hypertension").terms


@pytest.mark.parametrize("operator", ["or", "and"])
def test_each_keystroke_finds_the_record(catalog_of, expand, operator):
    catalog, typed = (
        catalog_of("Diabetes and hypertension in Zzyzx", "Bone density"),
        "diabetes hypertension zzyzx",
    )
    for end in range(4, len(typed) + 1):
        found = catalog.scores(expand(typed[:end], prefix=True, operator=operator))
        assert list(found) == ["Diabetes and hypertension in Zzyzx"], typed[:end]


def test_related_searches_are_no_synonyms(graph):
    offered = [search.query for search in tesa.Expander(graph).related_searches("hypertension", 20)]
    assert offered
    assert "high blood pressure" not in offered
    assert tesa.Expander(graph).related_searches("zzyzx") == []


def test_a_graph_with_a_catalogue_offers_only_what_finds_records(graph, portal):
    assert len(tesa.Expander(graph).related_searches("asthma")) > 1
    assert [search.query for search in tesa.Expander(portal).related_searches("asthma")] == ["wheezing"]
    assert graph.suggest("diab")
    assert portal.suggest("diab") == []
    assert "high blood pressure" in [found.term for found in portal.suggest("high bl")]


def test_so_does_a_service_with_a_catalogue(graph, tmp_path):
    (tmp_path / "records.csv").write_text("title\n" + "\n".join(record["title"] for record in RECORDS))
    client = create_app(graph, catalog=tmp_path / "records.csv").test_client()
    assert client.get("/suggest?q=diab").json["suggestions"] == []
    assert "high blood pressure" in [
        found["term"] for found in client.get("/suggest?q=hi").json["suggestions"]
    ]
    assert [found["query"] for found in client.get("/related-searches?q=asthma").json["searches"]] == [
        "wheezing"
    ]
