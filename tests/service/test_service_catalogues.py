import logging
from pathlib import Path

import pytest
from click.testing import CliRunner

import tesa
from tesa.cli import main
from tesa.service.catalogues import catalogues_app


def test_each_catalogue_has_its_own_rules_fields_and_page(tmp_path, caplog):
    graph_file = Path(__file__).parents[1] / "stored/graph-2/graph.tesa"
    (tmp_path / "rules.txt").write_text("synonym: asthma -> ferrets")
    (tmp_path / "all.toml").write_text(
        f'[pets]\ngraph = "{graph_file}"\nrules = "rules.txt"\nfields = ["name"]\n'
        f'[health]\ngraph = "{graph_file}"'
    )
    client = catalogues_app(tmp_path / "all.toml", {"api_key": "k", "edit_key": "e" * 20}).test_client()
    with caplog.at_level(logging.INFO, "tesa.access"):
        pets, health = (
            client.get(f"/{n}/expand?q=asthma", headers={"X-API-Key": "k"}) for n in ("pets", "health")
        )
    assert ("ferrets" in pets.text, '"name' in pets.text) == (True, True)
    assert ("ferrets" in health.text, '"title' in health.text) == (False, True)
    assert "GET /pets/expand 200" in caplog.text
    assert client.get("/pets/expand?q=asthma").status_code == 401
    assert client.get("/expand?q=asthma").json["error"]["status"] == 404
    assert 'href="pets/"' in client.get("/").text
    assert client.get("/pets").location.endswith("/pets/")
    assert "explorer" in client.get("/pets/", buffered=True).text
    assert list(client.get("/readyz").json["versions"]) == ["pets", "health"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "names no catalogue"),
        ("[a", "not a TOML file"),
        ('graph = "x"', "is a table"),
        ('["a/b"]\ngraph = "x"', "a name has only"),
        ('[a]\ngraph = "x"\nrule = "y"', "'rule' is not one of"),
        ("[a]\ngraph = 3", "must be text"),
        ('[a]\ngraph = "missing.tesa"', r"\[a\]: .*missing.tesa"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, text, cause):
    (tmp_path / "all.toml").write_text(text)
    with pytest.raises(tesa.TesaError, match=cause):
        catalogues_app(tmp_path / "all.toml", {})


@pytest.mark.parametrize("flags", ["-g a -g b", "-g a --config c", "--rules r --config c", ""])
def test_no_graph_or_flag_is_dropped(flags):
    result = CliRunner().invoke(main, ["serve", *flags.split()])
    assert result.exit_code == 2
    assert "--config" in result.output
