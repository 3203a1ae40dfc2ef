import shutil

import pytest

import tesa
from tesa.service import create_app
from tesa.service.editions import reloading


class Served:
    """A service whose checks are made by the test."""

    def __init__(self, graph_file, folder):
        self.graph, self.rules, self.settings = (folder / name for name in ("g.tesa", "rules", "settings"))
        shutil.copyfile(graph_file, self.graph)
        self.rules.write_text("")
        self.settings.write_text("{}")
        app = create_app(self.graph, rules=self.rules, settings=self.settings)
        self.client, self.check = app.test_client(), app.extensions["tesa"][0].editions.check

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
    served.rules.write_text("block: metformin\n")
    after, second, stale = served.state()
    assert "metformin" in before - after and not stale
    served.settings.write_text('{"phrase_weight": 0}')
    assert len({first, second, served.state()[1]}) == 3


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
