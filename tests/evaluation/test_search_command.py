import json
import sys

import pytest
from click.testing import CliRunner

import tesa
from tesa.cli import main
from tesa.expander.tuning import read_tuning


def invoke(*arguments):
    return CliRunner().invoke(main, ["eval", "search", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def run(folder, graph_file):
    return lambda *flags: invoke(folder, "-g", graph_file, *flags)


@pytest.fixture
def report(run):
    return lambda *flags: json.loads(run("--json", *flags).stdout)


def test_a_folder_is_all_that_is_needed(folder):
    lines = invoke(folder, "--no-wordnet").stdout.splitlines()
    assert lines[0] == "health (test): 12 queries, 552 documents, searched in memory; graph expansion."
    assert [line.split()[0] for line in lines[3:6]] == ["nDCG@10", "recall@100", "MAP"]


def test_expansion_finds_the_records_that_lack_the_typed_word(report):
    found = report()
    recall = found["metrics"]["recall@100"]
    assert recall["expanded"] > recall["plain"]
    assert recall["p"] < 0.05
    assert recall["won"] + recall["lost"] + recall["tied"] == len(found["queries"]) == 12


def test_a_harmful_rule_is_found_out(run, report, folder, tmp_path):
    (tmp_path / "rules.txt").write_text("synonym: insulin -> frostbite ^1\n")
    (folder / "queries.jsonl").write_text('{"_id": "q", "text": "insulin pumps"}')
    (folder / "qrels/test.tsv").write_text("q\tright\t1\n")
    records = [
        {"_id": "right", "title": "Islet", "text": "insulin"},
        {"_id": "wrong", "title": "Frostbite", "text": "frostbite"},
    ]
    (folder / "corpus.jsonl").write_text("\n".join(map(json.dumps, records)))
    flags = ["--rules", tmp_path / "rules.txt", "--strength", "synonyms"]
    assert report("--strength", "synonyms")["losses"] == []
    assert [term["term"] for term in report(*flags)["losses"][0]["terms"]] == ["frostbite"]
    assert "without frostbite (from insulin)" in run(*flags).stdout


def test_fields_and_strength_change_the_scores(report):
    usual = report()["metrics"]["MAP"]
    assert report("--fields", "title")["metrics"]["MAP"]["plain"] < usual["plain"]
    assert report("--strength", "synonyms")["metrics"]["MAP"]["expanded"] < usual["expanded"]


def test_live_expansion_takes_the_folders_corpus_or_an_index(report, folder, tmp_path):
    tesa.write_index(folder / "corpus.jsonl", tmp_path / "index")
    live = report("--live")
    assert live["mode"] == "live"
    assert live == report("--index", tmp_path / "index")
    assert live["metrics"] != report()["metrics"]


def test_a_server_gives_the_figures_that_memory_does(report, engine):
    served = report("--engine", engine)
    assert served["engine"] == engine
    for name, ours in report()["metrics"].items():
        assert served["metrics"][name]["plain"] == pytest.approx(ours["plain"], abs=0.005)
        assert served["metrics"][name]["expanded"] == pytest.approx(ours["expanded"], abs=0.02)


def test_tuning_saves_what_settings_reads(run, report, tmp_path):
    path = tmp_path / "settings.json"
    assert "held out" in run("--tune", path).stdout
    assert report("--settings", path)["settings"] == read_tuning(path)._asdict()
    path.write_text('{"related_weight": 0}')
    assert report("--settings", path)["metrics"] != report()["metrics"]


def test_tuning_needs_enough_queries(run, folder, tmp_path):
    (folder / "qrels/test.tsv").write_text("q0\t0-1\t1\n")
    assert "--tune: needs at least 10" in run("--tune", tmp_path / "settings.json").stderr


def test_tuning_does_not_write_over_an_input(run, tmp_path):
    rules = tmp_path / "rules.txt"
    rules.write_text("protect: insulin\n")
    assert "it is one of the sources" in run("--rules", rules, "--tune", rules).stderr
    assert rules.read_text() == "protect: insulin\n"


@pytest.mark.parametrize("name", ["corpus.jsonl", "queries.jsonl", "qrels/test.tsv"])
def test_tuning_does_not_write_over_the_collection(run, folder, name):
    before = (folder / name).read_bytes()
    assert "it is one of the sources" in run("--tune", folder / name).stderr
    assert (folder / name).read_bytes() == before


def test_the_plot_is_written(run, tmp_path):
    run("--plot", tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_plot_without_matplotlib_names_the_extra(run, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    assert "tesa[eval]" in run("--plot", tmp_path / "plot.png").stderr


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--split", "dev"], 2, "--split: must name one of the files"),
        (["--fields", "text"], 2, "--fields: 'text' is not one of title, abstract, keywords"),
        (["--strength", "huge"], 2, "--strength: must be one of"),
        (["--plot", "plot.gif"], 2, "--plot: plot.gif: the name must end in"),
        (["--engine", "somewhere"], 2, "--engine: must be a server's URL"),
        (["--tune", "a.json", "--settings", "b.json"], 2, "--settings: cannot be combined"),
        (["--tune", "nowhere/a.json"], 1, "nowhere/a.json: cannot be written"),
    ],
)
def test_a_mistake_gives_one_line(run, tmp_path, monkeypatch, flags, status, message):
    monkeypatch.chdir(tmp_path)
    result = run(*flags)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert result.stderr.startswith(f"tesa: {message}")


def test_hit_counts_follow_the_match_option(report, run):
    counts = {match: report("--match", match)["queries"] for match in ("synonyms", "any")}
    for narrow, wide in zip(counts["synonyms"], counts["any"], strict=True):
        assert wide["plain_hits"] == narrow["plain_hits"] <= narrow["expanded_hits"] <= wide["expanded_hits"]
    assert counts["synonyms"] != counts["any"]
    assert report()["hits"]["plain"]["no_hits"] == sum(not each["plain_hits"] for each in counts["any"])
    assert "90th percentile" in run().stdout


@pytest.mark.parametrize("flags", [("--operator", "and"), ("--minimum-should-match", "100%")])
def test_requiring_every_word_holds_for_both_searches(report, engine, flags):
    def hits(*flags):
        return {
            each["query"]: (each["plain_hits"], each["expanded_hits"]) for each in report(*flags)["queries"]
        }

    strict = hits(*flags)
    assert strict["zebra (striped"][0] == 0
    assert strict["high blood pressure"] < hits()["high blood pressure"]
    assert all(plain <= expanded for plain, expanded in strict.values())
    assert hits(*flags, "--engine", engine) == strict
