"""Tags, colons, ranges and wildcards through `to_solr`, on a real Solr."""

import pytest
from solr_cores import ENGLISH

RECORDS = [
    {"id": "2009", "title": "Stroke in the year 2010", "year": 2009},
    {"id": "2010", "title": "Stroke in women", "year": 2010},
    {"id": "2020", "title": "Diabetes", "year": 2020},
    {"id": "sexes", "title": "The male:female ratio"},
    {"id": "tag", "title": "Deaths", "tags": ["all causes", "health equity"]},
]


@pytest.fixture(scope="module")
def core(core_of):
    return core_of(ENGLISH, RECORDS)


@pytest.mark.parametrize("operator", ["or", "and"])
@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("all causes", "tag"),
        ("health equity", "tag"),
        ("male:female", "sexes"),
        ("year:2010", "2010"),
        ("stroke AND year:[2010 TO 2020]", "2010"),
        ("year:>2009", "2010 2020"),
        ("year:*", "2009 2010 2020"),
        ("*:* -stroke", "2020 sexes tag"),
        ("wom?n", "2010"),
        ("diabetes*", "2020"),
    ],
)
def test_solr_finds_what_was_meant(expander, core, query, ids, operator):
    parameters = expander.expand(query, operator=operator).to_solr(["title", "tags"])
    assert set(core.scores(parameters)) == set(ids.split())
