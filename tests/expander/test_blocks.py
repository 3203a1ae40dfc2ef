"""A block takes out its own term, and changes nothing but what fills its place."""

import random

import health_corpus
import pytest

import tesa
from tesa.analysis.languages import ENGLISH
from tesa.graph.graph import Graph, frozen_of
from tesa.graph.rules import apply_rules
from tesa.graph.rules_file import parse_rules

SPECIAL = [
    "high blood sugar",
    "diabetis",
    "tumour growth",
    "nursing home residents",
    "HIV AIDS",
    "heart attack",
]
OPTIONS = [{}, {}, {"limit": 3}, {"strength": "broad"}, {"operator": "and"}, {"min_weight": 0.1}]


def ruled(graph, *lines):
    frozen = apply_rules(frozen_of(graph), parse_rules("\n".join(lines)))
    if len(frozen.keys) == len(graph):  # no node is new, and this count is slow
        frozen.stem_hits = frozen_of(graph).stem_hits
    return Graph(frozen)


def terms(graph, query, **options):
    return {term.term: term for term in tesa.Expander(graph).expand(query, **options).terms}


def a_query(rng):
    if rng.random() < 0.25:
        return rng.choice(SPECIAL), rng.choice(OPTIONS)
    words = rng.choice(TITLES).split()
    query = " ".join(words[(start := rng.randrange(len(words))) : start + rng.randint(1, 4)])
    return (
        (query[:-2], {"prefix": True})
        if len(query) > 5 and rng.random() < 0.2
        else (query, rng.choice(OPTIONS))
    )


TITLES = [record["title"] for record in health_corpus.records()]


@pytest.mark.parametrize(
    ("name", "sources"),
    [("graph", {"spelling", "completion", "wordnet"}), ("encoded_graph", {"encoder_records"})],
)
def test_a_block_changes_nothing_but_its_own_term_and_what_fills_its_place(request, name, sources):
    graph, rng, seen = request.getfixturevalue(name), random.Random(0), set()
    for _ in range(60):
        query, options = a_query(rng)
        plain = before = tesa.Expander(graph).expand(query, **options)
        lines, gone = [], set()
        while before.terms and len(lines) < 3:
            term = rng.choice(before.terms)
            seen.update(term.sources)
            lines.append(rng.choice([f"block: {term.term}", f"block: {term.from_[0]} -> {term.term}"]))
            gone.add(term.term)
            after = tesa.Expander(ruled(graph, *lines)).expand(query, **options)
            case = query, options, lines
            assert gone.isdisjoint(each.term for each in after.terms), case
            assert (after.concepts, after.corrected) == (plain.concepts, plain.corrected), case
            own = {*map(ENGLISH.stems, gone), *map(ENGLISH.term_key, gone)}
            stayed = [
                each
                for each in plain.terms
                if own.isdisjoint([ENGLISH.stems(each.term), ENGLISH.term_key(each.term)])
            ]
            assert [each for each in after.terms if each in stayed] == stayed, case
            assert len(after.terms) <= len(plain.terms), case
            before = after
    assert sources <= seen


def test_a_block_of_what_is_not_added_changes_nothing(graph):
    rng = random.Random(1)
    for _ in range(60):
        query, options = a_query(rng)
        if ENGLISH.term_key(query) and ENGLISH.stems(query):
            blocked = ruled(graph, f"block: {query} zzyzx | zzyzx", f"block: zzyzx {query} -> insulin")
            answers = [tesa.Expander(each).expand(query, **options).to_dict() for each in (graph, blocked)]
            assert answers[0] == answers[1]


def test_blocking_a_slip_does_not_make_it_a_word(graph):
    assert terms(ruled(graph, "block: diabetis"), "diabetis") == terms(graph, "diabetis")


def test_the_next_term_fills_the_place_under_a_limit(graph):
    first, *rest = terms(graph, "diabetes", limit=3)
    filled = terms(ruled(graph, f"block: {first}"), "diabetes", limit=3)
    assert len(filled) == 3
    assert set(rest) < set(filled)


@pytest.mark.parametrize(
    "query",
    ["acute kidney failure", "Acute Kidney Failures in adults", '"kidney failure" acute kidney failure'],
)
def test_a_block_holds_inside_a_longer_term(graph, query):
    linked = ruled(graph, "related: acute kidney failure -> rhabdomyolysis")
    assert "rhabdomyolysis" in terms(linked, query)
    assert "rhabdomyolysis" not in terms(ruled(linked, "block: kidney failure -> rhabdomyolysis"), query)


def test_a_block_holds_for_a_slip_and_not_for_an_excluded_term(graph):
    blocked = ruled(graph, "block: diabetes -> insulin")
    assert "insulin" not in terms(blocked, "diabetis glucose")
    assert "insulin" in terms(blocked, "glucose -diabetes")


def test_one_spelling_can_be_blocked_alone(graph):
    plain = terms(graph, "tumor")
    blocked = ruled(graph, "block: tumor -> tumour")
    assert plain.pop("tumour")
    assert plain.items() <= terms(blocked, "tumor").items()
    assert "tumour" not in terms(blocked, "tumor")
    assert terms(blocked, "tumour") == terms(graph, "tumour")


def test_a_term_that_only_its_letter_tells_apart_is_blocked_alone(graph):
    linked = ruled(graph, "related: ferrets -> vitamin A | vitamin")
    options = {"exact_fields": ["title.exact"]}
    assert list(terms(ruled(linked, "block: vitamin A"), "ferrets", **options)) == ["vitamin"]
    assert list(terms(ruled(linked, "block: vitamin"), "ferrets", **options)) == ["vitamin A"]


def test_a_term_from_the_encoders_definitions_can_be_blocked(encoded_graph):
    graph, query, source = encoded_graph, "being unable to hear", "encoder_definition"
    term = next(term for term in terms(graph, query).values() if source in term.sources).term
    for line in (f"block: {term}", f"block: {query} -> {term}", f"block: {query.split()[-1]} -> {term}"):
        assert term not in terms(ruled(graph, line), query)


def test_a_later_link_undoes_a_block_of_the_same_link_only(graph):
    link = "related: diabetes -> insulin"
    assert "insulin" in terms(ruled(graph, "block: diabetes -> insulin", link), "diabetes")
    assert "insulin" not in terms(ruled(graph, link, "block: diabetes -> insulin"), "diabetes")
    assert "insulin" not in terms(ruled(graph, "block: insulin", link), "diabetes")


def test_no_list_or_path_shows_a_blocked_link(graph):
    blocked = ruled(graph, "block: insulin")
    assert graph.path("diabetes", "insulin")
    assert blocked.path("diabetes", "insulin") == []
    assert blocked.to_networkx().in_degree("insulin") == 0
    assert blocked.related("diabetes", 999) == [
        e for e in graph.related("diabetes", 999) if e.term != "insulin"
    ]
