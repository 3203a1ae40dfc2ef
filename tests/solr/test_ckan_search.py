"""The plugin's search, on a real Solr with CKAN's parameters. benchmarks/ckan_portal.py runs CKAN itself."""

import pytest
from solr_cores import DELIMITED, ENGLISH, as_ckan_sends
from solr_samples import HOSTILE, RECORDS, typed_queries

import tesa
from tesa.ckan.search import search


@pytest.fixture(scope="module")
def portal(core_of):
    core = core_of(DELIMITED, RECORDS)
    return lambda request: set(core.scores(as_ckan_sends(request)))


@pytest.mark.parametrize(
    ("field_type", "settings"),
    [(DELIMITED, {}), (DELIMITED, {"mm": "100%"}), (ENGLISH, {"qf": "title^2 abstract"})],
    ids=["defaults", "every word", "stop words"],
)
def test_no_query_loses_a_typed_hit(core_of, expander, field_type, settings, caplog):
    core, gained = core_of(field_type, RECORDS), 0

    def run(request):
        return set(core.scores(as_ckan_sends(request)))

    for query in [*typed_queries(80, seed=3, most=5), "diabetes\u00a0asthma", "diabetes “diet", "diab* diet"]:
        request = {"q": query, **settings}
        plain, widened = run(request), search(run, request, lambda: expander)
        assert plain <= widened, query
        gained += plain < widened
    assert gained > 5 and not caplog.records


def test_both_of_two_words_are_still_required_or_a_synonym(core_of, expander):
    titles = ["tumour diet", "tumor diet", "tumor", "tumour", "diet", "chemotherapy diet"]
    core = core_of(DELIMITED, [{"id": title, "title": title} for title in titles])

    def run(request):
        return list(core.scores(as_ckan_sends(request)))

    assert run({"q": "tumour diet"}) == ["tumour diet"]
    assert search(run, {"q": "tumour diet"}, lambda: expander) == ["tumour diet", "tumor diet"]


@pytest.mark.parametrize("query", ["diabetes", "asthma"])
def test_one_word_finds_its_hits_and_more(portal, expander, query):
    assert set() < portal({"q": query}) < search(portal, {"q": query}, lambda: expander)


@pytest.mark.parametrize("query", HOSTILE)
def test_typed_text_stays_text(expander, query):
    sent = search(dict, {"q": f"diabetes {query}"}, lambda: expander)
    assert sent == {"q": f"diabetes {query}"} or not any(mark in sent["q"] for mark in ("{!", "${", "_:"))


@pytest.mark.parametrize(
    "request_",
    [
        {},
        {"q": " "},
        {"q": "*:*"},
        {"q": "tags:diabetes"},
        {"q": '"diabetes"'},
        {"q": "diabetes -insulin"},
        {"q": "diabetes AND diet"},
        {"q": "zzyzx"},
        {"q": "diabetes", "defType": "edismax"},
        {"q": "diabetes", "ext_tesa": "false"},
        {"q": "diabetes", "extras": {"ext_tesa": False}},
        {"q": " ".join(["diabetes", *(f"word{n}" for n in range(60))])},
    ],
)
def test_what_is_not_widened_is_sent_as_it_came(expander, request_, caplog):
    assert search(dict, request_, lambda: expander) == request_
    assert not caplog.records


def test_filters_sorting_and_facets_pass_through(expander):
    request = {"fq": "tags:diet", "sort": "name asc", "facet.field": ["tags"], "rows": 5, "tie": "0.3"}
    sent = search(dict, {"q": "diabetes", **request}, lambda: expander)
    assert sent.items() >= request.items() and "insulin" in sent["q"]


def test_without_a_graph_the_plain_query_runs(portal, tmp_path, caplog):
    found = search(portal, {"q": "diabetes"}, lambda: tesa.Expander(tesa.load(tmp_path / "absent.tesa")))
    assert found == portal({"q": "diabetes"}) and "absent.tesa" in caplog.text


def test_where_the_widened_query_fails_the_plain_one_runs(portal, expander, caplog):
    def without_edismax(request):
        return portal(request | {"defType": "absent"} if "defType" in request else request)

    assert search(without_edismax, {"q": "diabetes"}, lambda: expander) == portal({"q": "diabetes"})
    assert "400" in caplog.text
