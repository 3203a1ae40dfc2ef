import pytest

import tesa
from tesa.graph.rules_file import Rule, parse_rules


@pytest.fixture
def ruled(graph_file, tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "rules.txt"
        path.write_bytes(text.encode(encoding))
        return tesa.load(graph_file, rules=path)

    return load


def terms(graph, query, **options):
    return {term.term: term for term in tesa.Expander(graph).expand(query, **options).terms}


def test_a_link_between_new_terms_works_both_ways_and_disturbs_nothing(ruled, graph):
    changed = ruled("synonym: food stamps <-> SNAP benefits ^0.9  # the programme's two names")
    assert terms(changed, "Food Stamps")["SNAP benefits"][1:] == (
        0.9,
        "synonym",
        ("food stamps",),
        {"rules": 0.9},
        "a rule links it to “food stamps”",
        True,
    )
    assert list(terms(changed, "SNAP benefits")) == ["food stamps"]
    for term in ("asthma", "vitamin D", "cold"):
        assert changed.related(term, 100) == graph.related(term, 100)
    assert terms(changed, "cold and cough") == terms(graph, "cold and cough")


def test_a_rule_overrules_the_weight_and_the_relation(ruled):
    changed = ruled("weight: diabetes -> insulin ^0.95\nrelated: hypertension -> high blood pressure ^0.1")
    [edge] = [edge for edge in changed.related("diabetes") if edge.term == "insulin"]
    assert (edge.weight, edge.relation) == (0.95, "related")
    assert "tesa_association" in edge.sources
    assert terms(changed, "diabetes")["insulin"].weight == 0.95
    assert terms(changed, "hypertension")["high blood pressure"][1:3] == (0.1, "related")


@pytest.mark.parametrize(
    "query",
    [
        "metformin insulin",
        "insulin pancreas glucose",
        "type 2 diabetes diet",
        "type 1 diabetes",
        "heart attack",
        "cold and cough",
        "asthma in children",
        "diabetis glucose",
    ],
)
def test_a_synonym_for_a_whole_query_only_adds(ruled, graph, query):
    for operator in ("or", "and"):
        before = terms(graph, query, operator=operator)
        after = terms(ruled(f"synonym: {query} -> ferrets"), query, operator=operator)
        assert after.keys() == {*before, "ferrets"}


def test_a_two_way_narrower_link_is_broader_on_the_way_back(ruled):
    assert ruled("narrower: pets <-> ferrets").related("ferrets")[0][1:4] == ("pets", 0.2, "broader")


def test_a_blocked_link_does_not_come_back_by_another_way(ruled):
    changed = ruled("block: diabetes -> insulin")
    assert "insulin" not in [edge.term for edge in changed.related("diabetes", 1000)]
    assert "insulin" not in terms(changed, "diabetes glucose")
    assert "insulin" in terms(changed, "glucose", limit=20)


def test_a_blocked_term_is_never_added_but_may_be_typed(ruled):
    changed = ruled("block: insulin")
    assert "insulin" not in terms(changed, "glucose", limit=20)
    assert "glucose" in terms(changed, "insulin", limit=20)


@pytest.mark.parametrize("term", ["asthma", "diabetis", "Cold Cough"])
def test_a_protected_term_is_not_expanded_or_corrected(ruled, graph, term):
    assert terms(graph, term)
    assert terms(ruled(f"protect: {term}"), term) == {}


@pytest.mark.parametrize(
    "term",
    [
        "over the counter",
        "check in",
        "St. John's wort",
        "study",
        "Centers for Disease Control and Prevention of the Americas",
    ],
)
def test_a_rule_finds_its_term_whatever_its_form(ruled, term):
    assert "ferrets" in terms(ruled(f"synonym: {term} -> ferrets"), f"asthma, {term}?")


def test_a_protected_term_may_start_with_a_stop_word(ruled):
    assert terms(ruled("protect: The Asthma"), "the asthma") == {}


def test_a_rule_may_link_terms_that_differ_in_their_number(ruled):
    assert "type 2 diabetes" in terms(ruled("related: type 1 diabetes -> type 2 diabetes"), "type 1 diabetes")


def test_a_limit_drops_what_a_rule_links_last(ruled):
    assert list(terms(ruled("related: asthma -> ferrets ^0.01"), "asthma", limit=1)) == ["ferrets"]


def test_the_synonyms_strength_takes_only_synonyms_from_the_rules(ruled):
    changed = ruled("synonym: pets -> companions\nnarrower: pets -> ferrets\nrelated: pets -> vets")
    assert list(terms(changed, "pets", strength="synonyms")) == ["companions"]


def test_rules_survive_saving(ruled, tmp_path):
    ruled("block: diabetes -> insulin").save(tmp_path / "ruled.tesa")
    assert "insulin" not in terms(tesa.load(tmp_path / "ruled.tesa"), "diabetes glucose")


def test_a_file_from_windows_reads_the_same(ruled):
    changed = ruled("Block: insulin\r\n\r\nprotect: asthma\r\n", "utf-8-sig")
    assert terms(changed, "asthma") == {}
    assert "insulin" not in terms(changed, "glucose", limit=20)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("asthma -> cough", "a rule starts with"),
        ("synonym: asthma", "two terms"),
        ("synonym: asthma -> ", "is no term"),
        ("synonym: tumor -> Tumours", "the same term"),
        ("weight: asthma -> cough", "weight is missing"),
        ("related: asthma -> cough ^2", "at most 1"),
        ("protect: asthma -> cough", "one term"),
        ("protect: asthma => cough", "one term"),
        ("block: asthma <- cough", "points backwards"),
        ("synonym: asthma ← cough", "points backwards"),
        ("synonym: asthma | -> cough", "is no term"),
        ("synonym: of the -> cough", "is no term"),
        ("synonym: ++ -> cough", "is no term"),
        ("synonym: asthma -> cough 0.0", "above 0"),
        pytest.param(f"related: {'ab | ' * 2000}cd -> {'ef | ' * 2000}gh", "long lists", id="huge lists"),
    ],
)
def test_a_bad_line_is_reported_with_its_number(ruled, line, cause):
    with pytest.raises(tesa.TesaError, match=rf"rules\.txt, line 3: .*{cause}"):
        ruled(f"# fine\nblock: insulin\n{line}\n")


def test_a_protected_term_gets_what_the_rules_link_and_nothing_else(ruled, graph):
    assert len(terms(graph, "diabetes")) > 1
    changed = ruled("protect: asthma | ER\nsynonym: asthma -> diabetes\nsynonym: ER -> emergency department")
    assert list(terms(changed, "asthma")) == ["diabetes"]
    assert list(terms(changed, "ER")) == ["emergency department"]


def test_a_protected_term_is_not_completed(ruled, graph):
    assert "diabetes" in terms(graph, "diab", prefix=True)
    assert terms(ruled("protect: diab"), "diab", prefix=True) == {}


def test_a_protected_term_gets_nothing_from_the_encoder(encoded_graph, encoded_graph_file, tmp_path):
    (tmp_path / "rules.txt").write_text("protect: asthma\nsynonym: asthma -> diabetes")
    assert any("encoder_records" in term.sources for term in terms(encoded_graph, "asthma").values())
    assert list(terms(tesa.load(encoded_graph_file, rules=tmp_path / "rules.txt"), "asthma")) == ["diabetes"]


def test_a_bar_makes_a_list_and_a_comma_does_not():
    assert parse_rules("synonym: vaping | vape <-> e-cigarette ^0.7") == parse_rules(
        "synonym: vaping <-> e-cigarette ^0.7\nsynonym: vape <-> e-cigarette ^0.7"
    )
    assert parse_rules("block: trial|cohort") == parse_rules("block: trial\nblock: cohort")
    assert parse_rules("block: trial, cohort") == [Rule("block", ("trial, cohort",), None)]


@pytest.mark.parametrize("verb", ["synonym", "block"])
@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((arrow, "->") for arrow in ("=>", "→", "-->", "==>", "⇒", "–>", "- >")),
        *((arrow, "<->") for arrow in ("<-->", "<=>", "↔", "⇔", "<>")),
    ],
)
def test_other_arrows_mean_what_they_show(verb, written, meant):
    assert parse_rules(f"{verb}: flu {written} grippe") == parse_rules(f"{verb}: flu {meant} grippe")


@pytest.mark.parametrize("weight", [" 0.9", " .9", " (0.9)", ", 0.9", " = 0.9", ":0.9"])
def test_a_weight_needs_no_caret(weight):
    assert parse_rules(f"synonym: flu -> grippe{weight}") == [Rule("synonym", ("flu", "grippe"), 0.9)]


@pytest.mark.parametrize("term", ["PM 2.5", "PM10.5", "type 1", "age => 65", "BMI <= 25", "saline 0.9 ^0.5"])
def test_numbers_and_signs_may_be_part_of_a_term(term):
    assert parse_rules(f"related: flu -> {term}")[0].terms == ("flu", term.removesuffix(" ^0.5"))


@pytest.mark.parametrize(
    ("term", "typed", "others"),
    [
        ("311", ["311", "asthma 311 calls", "(311)?"], ["3110", "1,311", "311.5"]),
        ("R&D", ["R&D", "r&d spending", "R & D"], ["R", "vitamin D"]),
        ("C++", ["C++", "learn c++, fast"], ["C", "C#", "vitamin C"]),
        ("401(k)", ["401(k) plans"], ["401"]),
        ("D", ["D", "asthma d"], ["vitamin D"]),
    ],
)
def test_a_term_needs_no_word(ruled, term, typed, others):
    linked = ruled(f"synonym: {term} <-> ferrets")
    assert term in terms(linked, "ferrets")
    for graph in (linked, tesa.from_networkx(linked.to_networkx())):
        assert graph.related(term)[0].term == "ferrets"
    blocked = ruled(f"block: {term} -> insulin")
    for query in typed:
        assert "ferrets" in terms(linked, query)
        assert "ferrets" in tesa.Expander(linked).expand(query, operator="and").to_lucene()
        assert "insulin" not in terms(blocked, f"diabetes {query}")
    for query in others:
        assert "ferrets" not in terms(linked, query)
    assert "insulin" in terms(blocked, f"diabetes {others[0]}0")
