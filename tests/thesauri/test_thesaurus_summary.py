"""What a thesaurus's reader passes over is counted, and what it keeps has its weight."""

import pytest
from click.testing import CliRunner

import tesa
from tesa.cli.building import build
from tesa.errors import TesaError

SKOS = '@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n<a:1> s:prefLabel "gout" .\n'


def test_weights_count_and_symbols_are_never_misread(tmp_path):
    (tmp_path / "a.csv").write_text("title\nNet income\nLeopard numbers\n")
    (tmp_path / "a.txt").write_text("leopard, big cat|0.5, panther\nK, potassium\n.NET, dotnet\nbe, am\n")
    arguments = [tmp_path / "a.csv", "--thesaurus", tmp_path / "a.txt", "--no-wordnet", "-o", tmp_path / "g"]
    output = " ".join(CliRunner().invoke(build, list(map(str, arguments))).output.split())
    assert "too common or too long: 3 (the first: a.txt, line 2, 'K')" in output
    graph = tesa.load(tmp_path / "g")
    weights = {edge.term: edge.weight for edge in graph.related("leopard")}
    assert weights["big cat"] == pytest.approx(weights["panther"] / 2, abs=0.01)
    assert "dotnet" not in [edge.term for edge in graph.related("net")]


def test_only_a_closing_number_is_a_weight(read):
    (entry,) = read("a.txt", r"ab|cd, ef\|0.5, gh | .25 , ij|2").entries
    assert (entry.names, entry.weights) == (("ab|cd", "ef|0.5", "gh", "ij"), (("gh", 0.25),))


@pytest.mark.parametrize(
    ("name", "content", "remark"),
    [
        ("a.txt", "sofa, couch\nalone\ncat, cats\n", "no two different terms: 2 (the first: a.txt, line 2)"),
        ("a.txt", "sofa, couch|3\n", "counts as 1: 1 (the first: a.txt, line 1)"),
        ("a.obo", "[Term]\nid: 1\nname: gout\nis_a: 2\n", "no entry: 1 (the first: a.obo, 1 to 2)"),
        ("a.obo", "[Term]\nid: 1\nname: gout\n[Term]\nid: 2\n", "no name: 1 (the first: a.obo, 2)"),
        ("a.obo", "[Term]\nid: 1\nname: gout\n[Term]\nid: 2\nis_obsolete: true", "a.obo, line 4)"),
        ("a.ttl", SKOS + '<a:2> s:prefLabel "Gicht"@de .', "label in English: 1 (the first: a.ttl, a:2)"),
    ],
)
def test_what_is_passed_over_is_counted_with_its_first_place(read, name, content, remark):
    assert remark in read(name, content).summary


@pytest.mark.parametrize(("name", "content"), [("a.txt", "gout, podagré"), ("a.ttl", SKOS)])
def test_a_byte_order_mark_contradicts_another_encoding(read, name, content):
    with pytest.raises(TesaError, match="says that it is UTF-8"):
        read(name, f"\ufeff{content}", encoding="cp1252")
