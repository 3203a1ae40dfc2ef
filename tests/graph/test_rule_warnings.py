import json

import networkx as nx
import pytest
from click.testing import CliRunner

import tesa
from tesa.cli import main
from tesa.graph.graph import frozen_of
from tesa.graph.rules_check import rule_warnings


@pytest.fixture(scope="module")
def small():
    network = nx.DiGraph(meta={"catalog": {"documents": 10}})
    terms = (
        "snap",
        "SNAP",
        "snap benefits",
        "SNAP benefits",
        "food stamps",
        "flu",
        "cough",
        "Diabetes, Type 2",
        "HIV",
    )
    network.add_nodes_from(terms, catalog_frequency=1)
    network.add_node("AIDS", fragile=True, catalog_frequency=1)
    network.add_node("grippe")
    return tesa.from_networkx(network)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("synonym: vaping, vape <-> e-cigarette", 1, "a list is written with |"),
        ("block: a, b", 1, "a list is written with |"),
        ("block: flu > cough", 1, "joined by ->"),
        ("related: flu -> cough => fever", 1, "joined by ->"),
        ("related: flu -> cough 0.9", 1, "0.9 is read as the weight"),
        ("related: flu -> cough #2", 1, "#2 starts a comment"),
        ("protect: flu\u2028protect: cough", 1, "a line of its own"),
        ("related: flu -> cough 90%", 1, "90% is read as part of"),
        ("synonym: snap <-> food stamps", 1, "write snap | SNAP"),
        ("protect: SNAP benefits", 1, "“snap benefits” apart"),
        ("block: snap -> flu", 1, "write snap | SNAP"),
        ("# first\nblock: flu -> cough\nrelated: flu -> coughs", 2, "line 3 overrules"),
        ("block: flu -> cough\nweight: flu -> cough ^0.2", 1, "line 2 overrules"),
        ("related: flu -> cough\nrelated: flu -> cough ^0.1", 1, "line 2 repeats or overrules"),
        ("block: cough\nrelated: flu -> cough", 2, "line 1 blocks it everywhere"),
        ("block: flu -> cuogh", 1, "no term “cuogh”"),
        ("related: HIV -> AIDS", 1, "only with exact_fields"),
        ("synonym: hiv -> HIV", 1, "for one term"),
        ("related: flu -> C++", 1, "reads “C++” as “c”"),
        ("synonym: flu -> grippe", 1, "no record of the catalogue has “grippe”"),
    ],
)
def test_a_rule_that_misses_draws_one_warning(small, text, line, words):
    [warning] = rule_warnings(frozen_of(small), text)
    assert warning.line == line
    assert words in warning.message


def test_sound_rules_draw_none(small):
    text = """
    synonym: snap | SNAP <-> food stamps ^0.9
    synonym: flu <-> grippe
    weight: grippe -> flu ^0.5
    related: hiv -> Diabetes, Type 2 | R&D | 1,000 days | ferrets
    block: cough -> ferrets
    block: coughing
    protect: flu | Blue Button
    """
    assert rule_warnings(frozen_of(small), text) == []


def test_the_command_lists_warnings_and_fails_on_errors(small, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small.save("graph.tesa")

    def check(text, *flags):
        (tmp_path / "rules.txt").write_text(text)
        result = CliRunner().invoke(main, ["check-rules", "rules.txt", "-g", "graph.tesa", *flags])
        return result.exit_code, result.output

    assert check("block: flu", "--strict") == (0, "rules.txt loads, with no warnings.\n")
    listed = "rules.txt, line 1: the graph has no term “fluu” to block\nrules.txt loads, with 1 warning.\n"
    assert check("block: fluu") == (0, listed)
    assert check("block: fluu", "--strict") == (1, listed)
    assert json.loads(check("\nblock: fluu", "--json")[1])[0]["line"] == 2
    status, output = check("block: flu <- cough")
    assert status == 1
    assert output.startswith("tesa: rules.txt, line 1: <- points backwards")


def test_loading_logs_the_first_warnings(small, tmp_path, caplog):
    small.save(tmp_path / "graph.tesa")
    (tmp_path / "rules.txt").write_text("block: flu, cough\n" * 12)
    tesa.load(tmp_path / "graph.tesa", rules=tmp_path / "rules.txt")
    assert "rules.txt, line 1: “flu, cough” is read as one term" in caplog.messages[0]
    assert caplog.messages[-1].endswith("7 more warnings; `tesa check-rules` lists them")
