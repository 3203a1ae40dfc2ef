import json

import networkx as nx
import pytest
from click.testing import CliRunner

import tesa
from tesa.audit.searching import Added, Search, Searcher
from tesa.audit.suggestions import suggest
from tesa.catalog.memory import MemoryCatalog
from tesa.cli import main
from tesa.expander.options import Options

TITLES = {"r": "Refuse collection calendar", "p": "Parking permits", "n": "Day nursery inspections"}


@pytest.fixture
def audit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "catalog.csv").write_text("\n".join(["code,title", *map(",".join, TITLES.items())]))
    tesa.build("catalog.csv", wordnet=False, vocabulary=False).save("graph.tesa")

    def audit(rows, *flags, log="clicks.csv", header="session,query,id"):
        (tmp_path / "clicks.csv").write_text("\n".join([header, *rows]))
        arguments = [
            "audit",
            log,
            "-g",
            "graph.tesa",
            "--catalog",
            "catalog.csv",
            "--id-field",
            "code",
            *flags,
        ]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        return json.loads(result.stdout) if "--json" in flags else result.stdout

    return audit


def retyping(visitors, first, second, id="r"):
    return [row for n in range(visitors) for row in (f"s{n},{first},", f"s{n},{second},{id}")]


def test_a_reformulation_becomes_a_suggestion_with_its_count_and_a_preview(audit, tmp_path):
    rows = retyping(6, "Bin collection", "refuse collection") + retyping(6, "wheelie", "refuse")
    [suggested] = audit(rows, "--json")["suggested_rules"]  # `collection` already finds the record
    assert suggested["rule"] == "synonym: wheelie -> refuse"
    assert (suggested["searches"], suggested["hits"], suggested["hits_with_rule"]) == (6, 0, 1)
    (tmp_path / "rules.txt").write_text("# synonym: wheelie -> refuse")
    assert audit(rows, "--json", "--rules", "rules.txt")["suggested_rules"] == []


def test_ubi_events_join_the_queries_of_the_log(audit, tmp_path):
    queries = [
        {"query_id": f"{n}{text}", "client_id": f"c{n}", "user_query": text}
        for n in range(5)
        for text in ("wheelie", "refuse")
    ]
    opened = {"action_name": "click", "event_attributes": {"object": {"object_id": "r"}}}
    (tmp_path / "queries.json").write_text(json.dumps(queries))
    (tmp_path / "events.json").write_text(json.dumps([opened | {"query_id": f"{n}refuse"} for n in range(5)]))
    [suggested] = audit([], "--json", "--clicks", "events.json", log="queries.json")["suggested_rules"]
    assert suggested["rule"] == "synonym: wheelie -> refuse"


def test_only_the_words_that_changed_go_into_the_rule(audit):
    [suggested] = audit(retyping(5, "bin collection", "refuse collection"), "--json", "--operator", "and")[
        "suggested_rules"
    ]
    assert suggested["rule"] == "synonym: bin -> refuse"


@pytest.mark.parametrize(
    "rows",
    [
        retyping(4, "zebedee", "refuse"),
        retyping(1, "zebedee", "refuse") * 50,
        retyping(9, "zebedee 4960000", "refuse"),
        [*retyping(9, "zebedee", "refuse", id=""), "x,parking,p"],
        [*retyping(9, "zebedee", "refuse")[::2], *(f"other{n},refuse,r" for n in range(9))],
    ],
    ids=["few visitors", "one visitor", "a long number", "no click", "other visitors"],
)
def test_no_rule_comes_from(audit, rows):
    assert audit(rows, "--json")["suggested_rules"] == []


def test_a_search_long_after_is_no_reformulation(audit):
    times = ["2026-03-01T10:00:00Z", "2026-03-01T15:00:00Z"] * 6
    rows = list(map(",".join, zip(retyping(6, "wheelie", "refuse"), times, strict=True)))
    assert audit(rows, "--json", header="session,query,id,time")["suggested_rules"] == []


def test_the_latest_clicks_are_ranked_without_having_been_learned(audit):
    rows = [f"a{n},bin,r" for n in range(38)] + [f"b{n},car,p" for n in range(5)]
    rows += [f"c{n},bin,r" for n in range(2)]  # the latest 9: 4 after `bin`, and all after `car`
    audit(rows)
    tesa.build("catalog.csv", clicks="clicks.csv", id_field="code", wordnet=False, vocabulary=False).save(
        "graph.tesa"
    )
    ranks = audit(rows, "--json")["clicks"]
    assert (ranks["held_out"], [each["by_rank"][0] for each in ranks["searches"]]) == (9, [0, 0, 4])
    assert "favours the ranking that was logged" in audit(rows)


def test_the_clicks_may_be_in_another_file_than_the_queries(audit, tmp_path):
    (tmp_path / "log.txt").write_text("parking\n")
    assert audit(["s,parking,p"], "--json", log="log.txt")["clicks"] is None
    assert (
        audit(["s,parking,p"], "--json", "--clicks", "clicks.csv", log="log.txt")["clicks"]["held_out"] == 1
    )
    assert "Not measured: nearly all clicks" in audit(["s,parking,gone"])


def test_a_block_is_offered_for_a_term_that_swamps_a_query_and_never_for_the_typed_word(tmp_path):
    titles = ["Potholes repaired"] * 3 + [f"Metrics of year {n}" for n in range(69)] + ["Medicaid"] * 30
    network = nx.DiGraph()
    network.add_nodes_from(["potholes", "metrics", "Medicaid"])
    (graph := tesa.from_networkx(network)).save(tmp_path / "graph.tesa")
    catalog = MemoryCatalog([tesa.Document(str(n), title, "") for n, title in enumerate(titles)])

    def search(query, origin, term, relation, source, hits):
        added = Added(term, origin, relation, 0.3, (source,), hits, 7, "")
        return Search(query, 1, 3, 3 + hits, (), 7, (added,), (), ())

    searches = [
        search("potholes", "potholes", "metrics", "related", "cooccurrence", 69),
        search("medicade", "Medicaid", "Medicaid", "synonym", "wordnet", 30),
    ]
    suggested = suggest(
        searches, None, Searcher(graph, catalog, Options()), str(tmp_path / "graph.tesa"), None
    )
    assert [(each.rule, each.hits_with_rule) for each in suggested] == [("block: potholes -> metrics", 3)]
