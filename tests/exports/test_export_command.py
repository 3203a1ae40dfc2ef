import json

import pytest
from click.testing import CliRunner

from tesa.cli import main
from tesa.graph.exports import elasticsearch
from tesa.graph.exports.formats import FORMATS


@pytest.fixture
def export(small, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small.save("graph")
    return lambda *flags: CliRunner().invoke(main, ["export", "-g", "graph", *flags], catch_exceptions=False)


@pytest.mark.parametrize("format", FORMATS)
def test_a_file_holds_what_standard_output_gets(export, tmp_path, format):
    assert export("--format", format, "-o", "out").stdout.startswith("Wrote ")
    assert export("--format", format).stdout_bytes == (tmp_path / "out").read_bytes()
    assert format in export("--help").stdout


def test_filters_and_rules(export, tmp_path):
    (tmp_path / "rules").write_text("narrower: STEMI -> anterior STEMI ^0.6")
    flags = "--rules rules --term STEMI --depth 2 --relations synonym,narrower --min-weight 0.5"
    assert export("--format", "csv", *flags.split()).stdout.splitlines()[1:] == [
        "STEMI,anterior STEMI,0.6,narrower,,,0.6,"
    ]


def test_a_full_synonyms_set_keeps_the_most_useful_rules_and_says_so(export, monkeypatch):
    monkeypatch.setattr(elasticsearch, "MOST_RULES", 1)
    result = export("--format", "elasticsearch")
    [rule] = json.loads(result.stdout)["synonyms_set"]
    assert "tumour" in rule["synonyms"] and "1 least useful were left out" in result.stderr


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        ("--format dot", 2, "--format: 'dot' is not one of solr"),
        ("--depth 2", 2, "--depth: needs a term"),
        ("--relations cousin", 2, "--relations: 'cousin'"),
        ("--term zebra", 1, "no term 'zebra'"),
        ("-o graph", 1, "graph: cannot be written: it is one of the sources"),
        ("-o .", 1, "not a regular file"),
        ("-o missing/out", 1, "cannot be written"),
    ],
)
def test_a_failure_is_one_line(export, flags, status, message):
    result = export("--format", "csv", *flags.split())
    [line] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (status, "") and message in line
