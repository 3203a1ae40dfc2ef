"""Real processes that die, run out of room or race, while an earlier graph or index is in place."""

import resource
import signal
import subprocess
import sys

import pytest

import tesa

OLD = [tesa.Document("old", "Salt and pepper")]

# Python ignores SIGXFSZ. With its default action back, a write past the size limit kills at that byte.
MORTAL = "import signal, tesa.cli; signal.signal(signal.SIGXFSZ, signal.SIG_DFL); tesa.cli.main()"
KILLED_AT = """
import os, sys, tesa
stage, work, source, target = sys.argv[1:]
def progress(name, done, total):
    if name.startswith(stage):
        os.kill(os.getpid(), 9)
if work == "index":
    tesa.write_index(source, target, mode="append", progress=progress)
else:
    tesa.build(source, wordnet=False, progress=progress).save(target)
"""


def python(*arguments, room=resource.RLIM_INFINITY):
    def limit():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    return subprocess.Popen(
        [sys.executable, "-B", *arguments], stderr=subprocess.PIPE, text=True, preexec_fn=limit
    )


def ended(process):
    errors = process.communicate()[1]
    return process.returncode, errors


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def earlier(tmp_path, corpus_file):
    """Makes the earlier result, and gives the command that would take its place."""

    def make(work):
        if work == "index":
            tesa.write_index(OLD, tmp_path)
            return ["index", corpus_file, "--append", "--to", tmp_path]
        tesa.build(OLD, wordnet=False).save(tmp_path / "graph.tesa")
        return ["build", corpus_file, "--no-wordnet", "-o", tmp_path / "graph.tesa"]

    return make


@pytest.mark.parametrize(
    ("work", "stage"),
    [("index", "Reading"), ("index", "Writing"), ("build", "Learning"), ("build", "Merging")],
)
def test_a_kill_between_stages_changes_nothing(earlier, corpus_file, tmp_path, work, stage):
    target, before = earlier(work)[-1], contents(tmp_path)
    assert ended(python("-c", KILLED_AT, stage, work, corpus_file, target)) == (-signal.SIGKILL, "")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("work", ["index", "build"])
def test_a_kill_in_mid_write_leaves_the_earlier_file_and_the_next_run_tidies_up(earlier, tmp_path, work):
    command, before = earlier(work), contents(tmp_path)
    assert ended(python("-c", MORTAL, *command, room=10_000))[0] == -signal.SIGXFSZ
    assert contents(tmp_path).items() > before.items()
    assert ended(python("-m", "tesa", *command)) == (0, "")
    assert contents(tmp_path).keys() == before.keys()
    assert contents(tmp_path) != before


@pytest.mark.parametrize("work", ["index", "build"])
def test_running_out_of_room_is_one_line_and_changes_nothing(earlier, tmp_path, work):
    command, before = earlier(work), contents(tmp_path)
    status, errors = ended(python("-m", "tesa", *command, room=10_000))
    assert (status, errors.count("\n")) == (1, 1)
    assert "cannot be written: File too large" in errors
    assert contents(tmp_path) == before


def test_two_builds_to_one_path_leave_one_of_their_graphs(corpus_file, tmp_path, tmp_path_factory):
    half = tmp_path_factory.mktemp("half") / "half.jsonl"
    half.write_text("".join(corpus_file.read_text().splitlines(keepends=True)[::2]))
    sources, target = (corpus_file, half), tmp_path / "graph.tesa"
    racers = [python("-m", "tesa", "build", source, "--no-wordnet", "-o", target) for source in sources]
    assert [ended(racer) for racer in racers] == [(0, "")] * 2
    assert tesa.load(target).info() in [tesa.build(source, wordnet=False).info() for source in sources]
    assert list(tmp_path.iterdir()) == [target]


def test_two_appends_to_one_index_both_count(earlier, corpus_file, tmp_path, tmp_path_factory):
    other = tmp_path_factory.mktemp("other") / "other.jsonl"
    other.write_text('{"id": "other", "title": "Gout"}')
    command = earlier("index")
    racers = [python("-m", "tesa", "index", source, *command[2:]) for source in (corpus_file, other)]
    assert [ended(racer) for racer in racers] == [(0, "")] * 2
    assert len(tesa.open_index(tmp_path)) == len(corpus_file.read_text().splitlines()) + 2
