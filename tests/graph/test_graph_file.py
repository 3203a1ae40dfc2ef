import os
import re
import struct
import subprocess
import sys
from pathlib import Path

import pytest
from thesaurus_samples import FILES

import tesa
from tesa.frozen.frozen import FORMAT_VERSION
from tesa.graph.graph import frozen_of

BUILD = "import sys, tesa; tesa.build([sys.argv[1]], thesauri=sys.argv[3:], wordnet=False).save(sys.argv[2])"


def test_a_loaded_graph_answers_and_saves_alike(graph, graph_file, saved):
    loaded = tesa.load(graph_file)
    assert loaded.info() == graph.info()
    assert loaded.groups("cold") == graph.groups("cold")
    assert loaded.path("metformin", "islet") == graph.path("metformin", "islet")
    assert saved(loaded) == graph_file.read_bytes()


def test_processes_with_different_hash_seeds_build_the_same_bytes(corpus_file, tmp_path):
    for _, name, text in FILES:
        (tmp_path / name).write_text(text, "utf-8")
    thesauri = [tmp_path / name for _, name, _ in FILES]
    for seed in "12":
        command = [sys.executable, "-c", BUILD, corpus_file, tmp_path / seed, *thesauri]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_a_graph_in_use_outlives_the_replacement_of_its_file(graph, tmp_path):
    graph.save(tmp_path / "live.tesa")
    serving = tesa.load(tmp_path / "live.tesa")
    tesa.build([{"title": "Salt and pepper"}], wordnet=False).save(tmp_path / "live.tesa")
    assert serving.related("insulin") == graph.related("insulin")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: b"", "not a tesa graph"),
        (lambda data: b'{"title": "Salt"}', "not a tesa graph"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:], "damaged"),
        (lambda data: data[:12] + struct.pack("<I", FORMAT_VERSION + 1) + data[16:], "newer"),
    ],
)
def test_a_bad_file_is_refused_by_name(graph_file, tmp_path, change, cause):
    path = tmp_path / "bad.tesa"
    path.write_bytes(change(graph_file.read_bytes()))
    with pytest.raises(tesa.TesaError, match=f"^{re.escape(str(path))}: .*{cause}"):
        tesa.load(path)


def test_the_docs_name_every_array(graph):
    page = (Path(__file__).parents[2] / "docs" / "graph-format.md").read_text()
    assert [name for name in frozen_of(graph).arrays if f"`{name.partition('.')[0]}`" not in page] == []
