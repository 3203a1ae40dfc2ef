import os
import pty
import subprocess
import sys
from contextlib import suppress

TESA = [sys.executable, "-m", "tesa"]


def test_expand_loads_none_of_the_slow_libraries(graph_file):
    command = [sys.executable, "-X", "importtime", "-m", "tesa", "expand", "diabetes", "-g", graph_file]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in log.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"elasticsearch", "flask", "lxml", "networkx", "nltk", "pydantic", "rich", "scipy"}


def test_a_closed_pipe_gives_one_line(graph_file):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*TESA, "info", graph_file], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "tesa: the output was closed early\n")


def test_a_terminal_sees_progress_and_the_output_stays_clean(corpus_file, tmp_path):
    screen, terminal = pty.openpty()
    command = [*TESA, "index", corpus_file, "--to", tmp_path / "index"]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        assert process.stdout.read().startswith(b"Read ")
    assert b"Writing the index" in shown
