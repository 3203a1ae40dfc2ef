import dataclasses
import json
from importlib.metadata import version

import pytest

import tesa
from tesa.cli import main
from tesa.cli.output import print_json, print_table
from tesa.expander import Options


def test_version(run):
    assert run("--version") == f"tesa {version('tesa')}\n"


def test_each_format_shows_the_same_expansion(run, graph, graph_file):
    expansion = tesa.Expander(graph).expand("diabetes")
    expand = ["expand", "diabetes", "-g", graph_file]
    header, *rows = run(*expand).splitlines()
    assert header.split() == ["term", "weight", "relation", "from", "sources"]
    assert [row.split("  ")[0] for row in rows] == [term.term for term in expansion.terms] != []
    assert json.loads(run(*expand, "--format", "json")) == expansion.to_dict()
    assert json.loads(run(*expand, "--format", "elasticsearch")) == expansion.to_elasticsearch()
    assert run(*expand, "--format", "lucene") == expansion.to_lucene() + "\n"


def test_every_option_is_a_flag():
    flags = {parameter.name for parameter in main.commands["expand"].params}
    assert {field.name for field in dataclasses.fields(Options)} <= flags


def test_flags_reach_the_expander(run, graph, graph_file):
    flags = "--format json --fields name^2,notes --fields tags --limit 1 --operator and --strength broad"
    expected = tesa.Expander(graph).expand(
        "diabetes diet", fields=["name^2", "notes", "tags"], limit=1, operator="and", strength="broad"
    )
    answer = run("expand", "diabetes", "diet", "-g", graph_file, *flags.split())
    assert json.loads(answer) == expected.to_dict()


def test_a_query_may_start_with_a_hyphen(run, graph_file):
    answer = json.loads(run("expand", "-g", graph_file, "--format", "json", "--", "-insulin diabetes"))
    assert answer["query"] == "-insulin diabetes"
    assert "insulin" not in [term["term"] for term in answer["terms"]]


def test_an_unknown_word_is_no_error_in_a_query(run, graph_file):
    assert run("expand", "qqqzzz", "-g", graph_file) == "Nothing to add.\n"


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["expand", ""], "QUERY"),
        (["expand", "diabetes", "--min-weight", "7"], "--min-weight"),
        (["expand", "diabetes", "--strength", "huge"], "--strength"),
        (["related", "diabetes", "--relations", "cousin"], "--relations"),
        (["related", "diabetes", "--limit", "-1"], "--limit"),
    ],
)
def test_a_bad_value_is_named_as_it_was_typed(fail, graph_file, arguments, name):
    assert fail(*arguments, "-g", graph_file, status=2).startswith(f"tesa: {name}: ")


def test_related_lists_the_edges(run, graph, graph_file):
    edges = graph.related("diabetes", 2)
    related = ["related", "diabetes", "-g", graph_file, "--limit", 2]
    assert json.loads(run(*related, "--json")) == [edge._asdict() for edge in edges]
    assert [row.split("  ")[0] for row in run(*related).splitlines()[1:]] == [edge.term for edge in edges]


def test_path_shows_the_chain(run, graph, graph_file):
    path = ["path", "diabetes", "insulin", "-g", graph_file]
    assert json.loads(run(*path, "--json")) == [edge._asdict() for edge in graph.path("diabetes", "insulin")]
    assert run(*path).splitlines()[1].startswith("diabetes")


@pytest.mark.parametrize("arguments", [["related", "qqqzzz"], ["path", "diabetes", "qqqzzz"]])
def test_asking_about_an_unknown_term_fails(fail, graph_file, arguments):
    assert "qqqzzz" in fail(*arguments, "-g", graph_file)


def test_info(run, graph, graph_file):
    assert json.loads(run("info", graph_file, "--json")) == graph.info()
    assert ["edges", f"{graph.info()['edges']:,}"] in map(str.split, run("info", graph_file).splitlines())


@pytest.mark.parametrize("command", [["info"], ["expand", "diabetes", "-g"], ["serve", "--port", "0", "-g"]])
def test_a_damaged_graph_is_refused_by_name(fail, graph_file, tmp_path, command):
    damaged = tmp_path / "cut.tesa"
    damaged.write_bytes(graph_file.read_bytes()[:-10])
    assert fail(*command, damaged).startswith(f"tesa: {damaged}: the graph is damaged")


def test_data_cannot_drive_the_terminal(capsys):
    term = "[red]a\x1b]0;title\x07\x9b\u202e\udcff"
    print_table([(term,)])
    assert capsys.readouterr().out == r"[red]a\u001b]0;title\u0007\u009b\u202e\udcff" + "\n"
    print_json(term)
    printed = capsys.readouterr().out
    assert printed.isascii()
    assert json.loads(printed) == term
