import json
import uuid

import lxml.html
import networkx as nx
import pytest
from click.testing import CliRunner
from engine_http import call

import tesa
from tesa.audit.searching import Searcher
from tesa.cli import main

TITLES = [
    "Myocardial infarction admissions",
    "Myocardial infarction deaths",
    "Adoption of children",
    "Rehabilitation centres",
    *(f"Acceptance of form {n}" for n in range(12)),
]
LINKS = [
    ("heart attack", "myocardial infarction", {"sources": {"mesh": 1.0}}),
    ("adoption", "acceptance", {"sources": {"wordnet": 1.0}}),
]
MARKUP = "<script>alert()</script> zzyzx"
LOG = ["heart attack"] * 3 + ["adoption"] * 2 + ["rehab", "deaths", MARKUP]


def save_graph(path, links):
    network = nx.DiGraph()
    network.add_nodes_from(["rehabilitation", "deaths", *(t for link in LINKS for t in link[:2])])
    network.add_edges_from(links, weight=0.9, relation="synonym")
    tesa.from_networkx(network).save(path)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_graph("now.tesa", LINKS)
    (tmp_path / "log.txt").write_text("\n".join(LOG))
    (tmp_path / "catalog.csv").write_text("\n".join(["title", *TITLES]))

    def run(*flags, catalog="catalog.csv"):
        arguments = ["audit", "log.txt", "-g", "now.tesa", "--catalog", catalog, *flags]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


@pytest.fixture
def report(run):
    return lambda *flags, **catalog: json.loads(run("--json", *flags, **catalog).stdout)


def counts(report):
    return {q["query"]: (q["count"], q["plain_hits"], q["expanded_hits"]) for q in report["queries"]}


def test_each_distinct_query_is_searched_once(report, monkeypatch):
    asked, search = [], Searcher.search
    monkeypatch.setattr("tesa.audit.auditing.suggest", lambda *_: [])
    monkeypatch.setattr(Searcher, "search", lambda self, q, n: asked.append(q) or search(self, q, n))
    assert counts(report()) == {
        "heart attack": (3, 0, 2),
        "adoption": (2, 1, 13),
        "rehab": (1, 0, 0),
        "deaths": (1, 1, 1),
        MARKUP: (1, 0, 0),
    }
    assert sorted(asked) == sorted(set(LOG))


def test_the_findings_are_weighted_by_how_often_a_query_is_asked(report):
    found = report()
    assert [found["summary"][key] for key in ("searches", "rescued", "still_empty")] == [8, 3, 2]
    [rescued] = found["rescued"]
    assert [(term["term"], term["new_hits"]) for term in rescued["by"]] == [("myocardial infarction", 2)]
    assert (found["growth"]["no more"], found["growth"]["over 5 times"], found["new_on_page"][9]) == (1, 2, 2)
    unknown = {word["word"] for word in found["unknown_words"]}
    assert {"rehab", "zzyzx"} <= unknown
    assert unknown.isdisjoint({"heart", "attack", "deaths"})
    assert {each["term"] for each in found["additions"]} == {"myocardial infarction", "acceptance"}


@pytest.mark.parametrize("flags", [("--operator", "and"), ("--minimum-should-match", "2")])
def test_both_searches_get_the_operator(report, tmp_path, flags):
    (tmp_path / "log.txt").write_text("heart attack deaths")
    [query] = report(*flags)["queries"]
    assert (query["plain_hits"], query["expanded_hits"], query["terms"][0]["new_hits"]) == (0, 1, 1)


def test_a_suggestion_does_what_it_says_and_is_not_made_again(report, tmp_path):
    suggested = {each["rule"]: each["hits_with_rule"] for each in report()["suggested_rules"]}
    assert suggested == {"block: adoption -> acceptance": 1, "synonym: rehab -> rehabilitation": 1}
    (tmp_path / "rules.txt").write_text("synonym: rehab -> rehabilitation\n# block: adoption -> acceptance")
    again = report("--rules", "rules.txt")
    assert (again["suggested_rules"], counts(again)["rehab"]) == ([], (1, 0, 1))


def test_against_shows_what_another_graph_or_rules_file_changes(report, tmp_path):
    save_graph("old.tesa", LINKS[1:])
    (tmp_path / "rules.txt").write_text("synonym: rehab -> rehabilitation\n")
    [change] = report("--against", "old.tesa")["against"]["queries"]
    assert (change["hits_before"], change["hits"], change["gained"]) == (0, 2, ["myocardial infarction"])
    both = report("--against", "old.tesa", "--against-rules", "rules.txt")["against"]
    assert (both["emptied"], both["filled"], both["queries"][0]["query"]) == (1, 3, "rehab")
    assert report("--against", "rules.txt")["against"]["changed"] == 1
    assert report("--rules", "rules.txt", "--against", "now.tesa")["against"]["queries"] == []


def test_top_counts_what_it_leaves_out(report):
    found = report("--top", "2")
    assert list(counts(found)) == ["heart attack", "adoption"]
    assert found["log"]["passed_over"] == [{"cause": "a query beyond --top", "count": 3, "first": "'rehab'"}]


def test_the_table_escapes_what_a_terminal_would_obey(run, tmp_path):
    (tmp_path / "log.txt").write_text("zzyzx\x1b[2J")
    assert "zzyzx\\u001b[2J" in run().stdout


def test_the_page_keeps_text_as_text_and_loads_nothing(run, tmp_path):
    run("--html", "audit.html", "--explorer", "http://localhost:8000/")
    page = lxml.html.parse(tmp_path / "audit.html")
    assert not page.xpath("//script | //link | //*[@src]")
    assert len(page.xpath("//figure[svg]")) == 3
    assert page.xpath("//a[text() = $text]/@href", text=MARKUP)[0].startswith("http://localhost:8000/?q=%3C")
    assert page.xpath("//tr[td/code]//a[contains(@href, '?rule=')]")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--html log.txt", "it is one of the sources"),
        ("--fields titel", "--fields: the catalogue has no field 'titel'"),
        ("--against missing", "missing: No such file"),
        ("--log-format xml", "--log-format: must be one of"),
    ],
)
def test_a_mistake_gets_one_line(run, flags, message):
    result = run(*flags.split())
    [line] = result.stderr.splitlines()
    assert result.exit_code
    assert message in line


def test_a_server_gives_the_counts_that_the_files_give(report, engine, tmp_path):
    url = f"{engine}/tesa-test-{uuid.uuid4().hex}"
    fields = {"name": {"type": "text", "analyzer": "english"}, "year": {"type": "integer"}}
    call("PUT", url, {"mappings": {"properties": fields}})
    try:
        for title in TITLES:
            call("POST", f"{url}/_doc", {"name": title, "year": 2020})
        call("POST", f"{url}/_refresh")
        remote, local = report("--title-field", "name", catalog=url), report()
    finally:
        call("DELETE", url)
    assert remote["fields"] == ["name"]
    for part in ("queries", "rescued", "suggested_rules"):
        assert remote[part] == local[part]
