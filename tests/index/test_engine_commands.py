"""`index`, `build` and `relate` with a URL."""

import json

import pytest
from click.testing import CliRunner

import tesa
from tesa.cli import main


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert len(result.stderr.splitlines()) == bool(status)
    assert "s3cret" not in result.output
    return result.output


def test_index_relate_and_build(url, proxy, corpus_file, tmp_path):
    plain = proxy.before(url("health"))
    target, graph = plain.replace("://", "://ann:s3cret@"), tmp_path / "health.tesa"
    assert f"Wrote {plain} in" in run("index", corpus_file, "--to", target, "--shards", 2)
    assert "--append or --replace" in run("index", corpus_file, "--to", target, status=1)

    answer = run("relate", "diabetes", "insulin", "--index", plain, "--json", "--api-key", "s3cret")
    assert json.loads(answer)["score"] > 0.5
    assert proxy.requests[-1].headers["authorization"] == "ApiKey s3cret"

    for fields in ([], ["--title-field", "title", "--abstract-field", "abstract"]):
        run("build", target, "-o", graph, "--no-wordnet", "--timeout", 60, *fields)
        assert tesa.load(graph).related("insulin")
        assert b"s3cret" not in graph.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        (["index", "--to", "folder", "--shards", 2], "--shards"),
        (["index", "--to", "http://127.0.0.1:1/health", "--timeout", -1], "--timeout"),
        (["build", "-o", "health.tesa", "--title-field", "name"], "--title-field"),
    ],
)
def test_a_flag_that_cannot_apply_is_named(arguments, flag, corpus_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(*arguments, corpus_file, status=2).startswith(f"tesa: {flag}: ")
