"""A rules file of the first release keeps its meaning. `answers.jsonl` is what that release made of it."""

import json
from pathlib import Path

import pytest

import tesa

STORED = Path(__file__).parents[1] / "stored"
ANSWERS = [json.loads(line) for line in (STORED / "rules-1/answers.jsonl").read_text().splitlines()]


@pytest.fixture(scope="module", params=["rules.txt", "graph.tesa"])
def ruled(request):
    """With the rules applied now, or as that release applied and saved them."""
    if request.param == "graph.tesa":
        return tesa.load(STORED / "rules-1/graph.tesa")
    return tesa.load(STORED / "graph-1/graph.tesa", rules=STORED / "rules-1/rules.txt")


def test_it_makes_the_same_links(ruled):
    for then in ANSWERS:
        assert [list(edge[1:4]) for edge in ruled.related(then["term"], 1000)] == then["edges"]
        # A term two links away is weighed by the expander, and not by the rule.
        linked = [term for term in then["added_by_rules"] if term in then["edges"]]
        added = tesa.Expander(ruled).expand(then["term"]).terms
        assert [list(term[:3]) for term in added if "rules" in term.sources] == linked


@pytest.mark.parametrize(
    ("query", "term"),
    [("hypertension diuretics", "beta-blockers"), ("tumor", "chemotherapy"), ("vincristine", "remission")],
)
def test_it_blocks_and_protects(ruled, query, term):
    plain = tesa.load(STORED / "graph-1/graph.tesa")
    assert term in [each.term for each in tesa.Expander(plain).expand(query).terms]
    assert term not in [each.term for each in tesa.Expander(ruled).expand(query).terms]
