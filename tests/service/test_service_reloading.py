import gc
import shutil
import tempfile

import numpy as np
import pytest

import tesa
from tesa.graph.graph import frozen_of
from tesa.service import create_app, reloading
from tesa.service.copies import Copy, Files
from tesa.service.edition import Setup
from tesa.service.spool import Spool


class Served:
    """A service whose checks are made by the test."""

    def __init__(self, graph_file, folder):
        self.graph, self.rules, self.settings = (folder / name for name in ("g.tesa", "rules", "settings"))
        shutil.copyfile(graph_file, self.graph)
        self.rules.write_text("")
        self.settings.write_text("{}")
        app = create_app(self.graph, rules=self.rules, settings=self.settings)
        self.client, self.check = app.test_client(), app.extensions["tesa"].editions.check

    def state(self):
        self.check()
        self.check()
        response = self.client.get("/expand?q=insulin")
        terms = {term["term"] for term in response.json["terms"]}
        return terms, response.headers["ETag"], self.client.get("/readyz").json["stale"]


@pytest.fixture
def served(graph_file, tmp_path, monkeypatch):
    monkeypatch.setattr(reloading, "_watch", lambda reference: None)
    return Served(graph_file, tmp_path)


def test_new_rules_and_settings_are_picked_up(served):
    before, first, _ = served.state()
    served.rules.write_text("block: glucose\n")
    after, second, stale = served.state()
    assert "glucose" in before - after and not stale
    served.settings.write_text('{"phrase_weight": 0}')
    assert len({first, second, served.state()[1]}) == 3


def test_a_worker_maps_the_derived_arrays_and_works_out_none(graph_file, tmp_path):
    setup, copy = Setup(None, ["title"], False), Copy.numbered(tmp_path, 0)
    copy.make(Files(graph_file, None, None), setup, "")
    mapped = frozen_of(copy.open(setup).graph).derived()
    for name, array in frozen_of(tesa.load(graph_file)).derived().items():
        assert np.array_equal(mapped[name], array) and not mapped[name].flags.writeable


def test_a_file_that_is_still_changing_is_left_alone(served):
    version = served.client.get("/readyz").json["version"]
    for text in ("block: islet\n", "block: islet\nblock: glucose\n"):
        served.rules.write_text(text)
        served.check()
        assert served.client.get("/readyz").json["version"] == version


@pytest.mark.parametrize("name", ["graph", "rules", "settings"])
@pytest.mark.parametrize(
    "damage", [lambda path: path.write_text("tesa-graph\0\0 cut"), lambda path: path.unlink()]
)
def test_a_damaged_file_is_refused_until_it_is_mended(served, caplog, name, damage):
    terms, tag, _ = served.state()
    path = getattr(served, name)
    good = path.read_bytes()
    damage(path)
    assert served.state() == served.state() == (terms, tag, True)
    [record] = caplog.records
    assert str(path) in record.getMessage()
    assert "tesa_graph_stale 1" in served.client.get("/metrics").text
    path.write_bytes(good)
    assert served.state() == (terms, tag, False)


def test_a_damaged_graph_stops_the_start(tmp_path):
    (path := tmp_path / "bad.tesa").write_text("no")
    with pytest.raises(tesa.TesaError, match=r"bad\.tesa: not a tesa graph"):
        create_app(path)


def test_only_abandoned_spools_are_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    first = Spool()
    shutil.copytree(first.folder, f"{first.folder}-abandoned")
    second = Spool()
    assert set(tmp_path.iterdir()) == {first.folder, second.folder}
    del first, second
    gc.collect()
    assert not any(tmp_path.iterdir())
