import json

import pytest

import tesa

PAIRS = "term1,term2,score,stdev\ndiabetes,insulin,4,1\ndiabetes,asthma,1,2\nzzzq,asthma,2,3\n"


pytestmark = pytest.mark.usefixtures("own_cache")


@pytest.fixture(scope="module")
def folder(corpus_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("relating") / "index"
    tesa.write_index(corpus_file, folder)
    return folder


@pytest.fixture
def pairs(tmp_path):
    (tmp_path / "rated.csv").write_text(PAIRS + "insulin,glucose,3,1\n")
    return tmp_path / "rated.csv"


@pytest.fixture
def links(tmp_path):
    (tmp_path / "links.tsv").write_text("Pancreas\tInsulin\nPancreas\tDiabetes\n")
    return tmp_path / "links.tsv"


def test_relate_shows_the_parts_of_combined(run, folder, links):
    command = ["relate", "diabetes", "insulin", "--index", folder, "--measure", "combined"]
    assert json.loads(run(*command, "--wikipedia", links, "--json"))["parts"]["wlm"] == 1
    assert run(*command, "--parts", "ngd,ds", "--cutoff", 0).split()[1::2] == ["ngd", "ds"]


def test_relate_needs_no_index_for_wlm(run, links):
    assert run("relate", "diabetes", "insulin", "--measure", "wlm", "--wikipedia", links) == "1.0000\n"


def test_blend_goes_without_wordnet(run, folder):
    command = ["relate", "Orinase", "diabetes", "--index", folder, "--measure", "blend"]
    assert float(run(*command)) > float(run(*command, "--no-wordnet")) == 0


def test_the_encoder_needs_no_index(run, pairs):
    expected = tesa.measure("encoder").score("flu", "influenza")
    assert run("relate", "flu", "influenza", "--measure", "encoder") == f"{expected:.4f}\n"
    report = json.loads(run("eval", "pairs", pairs, "--measure", "encoder", "--json"))
    assert report["sets"][0]["results"]["encoder"]["recall"] == 1


def test_the_encoder_is_used_only_when_asked_for(run, folder, pairs, links):
    command = ["relate", "flu", "fever", "--index", folder, "--measure", "blend", "--json"]
    assert "encoder" not in json.loads(run(*command))["parts"]
    assert "encoder" in json.loads(run(*command, "--encoder"))["parts"]
    assert "encoder" not in run("eval", "pairs", pairs, "--index", folder, "--wikipedia", links, "--json")


def test_a_folder_that_holds_no_encoder_is_named(fail, tmp_path):
    command = ["relate", "a", "b", "--measure", "encoder", "--encoder-model", tmp_path]
    assert str(tmp_path) in fail(*command)


def test_a_missing_resource_is_named_by_its_flag(fail):
    assert "--wikipedia: wlm needs" in fail("relate", "a", "b", "--measure", "wlm", status=2)
    assert "--index: tesa needs one" in fail("relate", "a", "b", status=2)


def test_build_weighs_edges(run, folder, links, tmp_path):
    run("build", folder, "-o", tmp_path / "g", "--no-wordnet", "--wikipedia", links, "--weigh-by", "ngd")
    assert {"ngd", "wlm"} <= tesa.load(tmp_path / "g").info()["sources"].keys()


def test_eval_pairs_prints_every_table(run, folder, pairs):
    output = run("eval", "pairs", pairs, "--index", folder, "--sizes", "1,10")
    for part in ("unknown term scores 0", "Zou", "against M", "standard deviation", "accuracy/precision"):
        assert part in output


def test_eval_pairs_writes_a_report_with_plots(run, folder, pairs, tmp_path):
    out = tmp_path / "report"
    output = run("eval", "pairs", pairs, "--index", folder, "--measure", "esa,ngd", "--report", out, "--json")
    assert json.loads(output) == json.loads((out / "report.json").read_text())
    assert json.loads(output)["sets"][0]["results"]["esa"]["recall"] == 0.8
    for name in ("size", "agreement", "roc", "accuracy", "precision"):
        assert f"({name}.png)" in (out / "report.md").read_text()
        assert (out / f"{name}.png").read_bytes().startswith(b"\x89PNG")


def test_eval_pairs_names_a_bad_row_or_flag(fail, folder, pairs):
    assert "--sizes" in fail("eval", "pairs", pairs, "--index", folder, "--sizes", "many", status=2)
    pairs.write_text(PAIRS + "insulin,glucose,high,1\n")
    assert "rated.csv, line 5: 'high'" in fail("eval", "pairs", pairs, "--index", folder)
