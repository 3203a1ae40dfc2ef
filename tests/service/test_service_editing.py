import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

import tesa
from tesa.service import create_app
from tesa.service.editions import reloading
from tesa.service.routes import previews

KEY = {"X-Edit-Key": "an-edit-key"}
RULES = "# Ours\nblock: islet  # too narrow\n\nsynonym: shingles -> zoster\n"


class Served:
    """A service whose checks are made by the test."""

    def __init__(self, graph_file, rules, **options):
        self.rules = rules
        self.app = create_app(graph_file, rules=rules, edit_key=KEY["X-Edit-Key"], **options)
        self.client = self.app.test_client()

    def status(self):
        for _ in range(2):
            self.app.extensions["tesa"][0].editions.check()
        return self.client.get("/rules").json

    def save(self, headers=KEY, **asked):
        asked.setdefault("revision", self.client.get("/rules").json["revision"])
        return self.app.test_client().post("/rules/save", json=asked, headers=headers)

    def terms(self, q):
        return {term["term"] for term in self.client.get("/expand", query_string={"q": q}).json["terms"]}


@pytest.fixture
def rules(tmp_path, monkeypatch):
    monkeypatch.setattr(reloading, "_watch", lambda reference: None)
    (path := tmp_path / "rules.txt").write_text(RULES)
    return path


@pytest.fixture
def served(graph_file, rules, corpus_file):
    return Served(graph_file, rules, catalog=corpus_file, cors_origins=["*"])


@pytest.mark.parametrize(
    "changes",
    [
        {"add": ["block: insulin -> type 1 diabetes"]},
        {"add": ["synonym: insulin -> a new phrase", "block: glucose"]},
        {"add": ["synonym: insulin -> islet", "weight: shingles -> zoster ^0.1"]},
        {"replace": {"block: islet": "block: glucose  # too common"}},
        {"remove": ["synonym:  shingles -> zoster"]},
    ],
)
def test_a_preview_changes_nothing_and_is_what_saving_gives(served, changes):
    asked = {"q": "insulin shingles" if "remove" in changes else "insulin"}
    before = served.client.post("/search", json=asked).json
    preview = served.client.post("/preview/search", json=asked | changes).json
    assert preview["expansion"] == served.client.post("/preview/expand", json=asked | changes).json
    assert preview != before == served.client.post("/search", json=asked).json
    assert served.rules.read_text() == RULES
    revision = served.save(**changes).json["revision"]
    assert served.status()["live_revision"] == revision
    assert served.client.post("/search", json=asked).json == preview


@pytest.mark.parametrize("line", ["block: glucose", "synonym: insulin -> a new phrase"])
def test_a_preview_of_an_encoded_graph_is_what_loading_gives(encoded_graph, encoded_graph_file, rules, line):
    rules.write_text(line)
    preview = (
        create_app(encoded_graph).test_client().post("/preview/expand", json={"q": "insulin", "add": [line]})
    )
    assert (
        preview.json == tesa.Expander(tesa.load(encoded_graph_file, rules=rules)).expand("insulin").to_dict()
    )


def test_saving_keeps_comments_line_ends_permissions_and_links(graph_file, rules):
    rules.write_bytes(b"\xef\xbb\xbf" + RULES.strip().replace("\n", "\r\n").encode())
    rules.chmod(0o640)
    (link := rules.with_name("link")).symlink_to(rules)
    served, inode = Served(graph_file, link), rules.stat().st_ino
    assert served.save(add=["block: glucose"], remove=["block: islet"]).status_code == 200
    text = "\ufeff# Ours\r\n# too narrow\r\n\r\nsynonym: shingles -> zoster\r\nblock: glucose\r\n"
    assert rules.read_bytes() == text.encode()
    assert link.is_symlink() and rules.stat().st_ino != inode and stat.S_IMODE(rules.stat().st_mode) == 0o640
    lines = served.client.get("/rules/lines", headers=KEY).json["lines"]
    assert lines == ["synonym: shingles -> zoster", "block: glucose"]


def test_a_rule_that_the_file_lacks_is_not_removed_or_replaced_in_silence(served):
    for changes in ({"remove": ["block: glucose"]}, {"replace": {"block: glucose": "block: flu"}}):
        assert served.save(add=["block: trial"], **changes).status_code == 409
    assert served.rules.read_text() == RULES


def test_of_many_saves_to_one_revision_only_one_is_made(served):
    revision, lines = served.status()["revision"], [f"block: term{n}" for n in range(8)]
    with ThreadPoolExecutor(len(lines)) as pool:
        statuses = list(pool.map(lambda line: served.save(revision=revision, add=[line]).status_code, lines))
    assert sorted(statuses) == [200] + [409] * 7
    assert served.rules.read_text() == f"{RULES}{lines[statuses.index(200)]}\n"


@pytest.mark.parametrize("line", ["block glucose", "block: a1\nblock: b1", "block: a1\rblock: b1", "x" * 501])
def test_a_bad_line_is_refused_and_nothing_is_written(served, line):
    preview = served.client.post("/preview/expand", json={"q": "insulin", "add": [line]})
    for response in (preview, served.save(add=["block: glucose", line])):
        assert (response.status_code, response.json["error"]["parameter"]) == (400, "add")
    assert served.rules.read_text() == RULES


def test_lines_whose_lists_make_too_many_rules_are_refused(served):
    side = "|".join(f"w{n}" for n in range(40))
    changes = {"add": [f"synonym: {side} <-> {side.replace('w', verb)}" for verb in "xyz"]}
    for route, more in (
        ("preview/expand", {"q": "flu"}),
        ("preview/search", {"q": "flu"}),
        ("rules/check", {}),
    ):
        error = served.client.post(f"/{route}", json=changes | more).json["error"]
        assert (error["status"], error["parameter"]) == (400, "add")


def test_only_an_editor_has_a_long_rules_file_applied_again(graph_file, rules):
    rules.write_text(RULES + "".join(f"block: term{n} -> islet\n" for n in range(previews.MOST_OPEN_RULES)))
    post = Served(graph_file, rules).client.post
    assert post("/preview/expand", json={"q": "flu", "add": ["synonym: flu -> grippe"]}).status_code == 200
    for route, asked in (("/preview/expand", {"q": "flu", "remove": ["block: islet"]}), ("/rules/check", {})):
        assert [post(route, json=asked, headers=key).status_code for key in ({}, KEY)] == [403, 200]


def test_a_previewed_link_lifts_a_saved_block(graph_file, rules):
    rules.write_text("block: insulin -> glucose\n")
    asked = {"q": "insulin", "add": ["related: insulin -> glucose"]}
    answer = Served(graph_file, rules).client.post("/preview/expand", json=asked).json
    assert "glucose" in [term["term"] for term in answer["terms"]]


def test_a_failed_write_leaves_the_file_whole(served, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in served.save(add=["block: glucose"]).json["error"]["message"]
    assert [path.read_text() for path in served.rules.parent.iterdir()] == [RULES]


def test_saving_needs_its_own_key_and_the_services_own_page(served, graph_file, rules):
    for headers in (
        {},
        {"X-Edit-Key": "wrong"},
        {"X-API-Key": "an-edit-key"},
        KEY | {"Sec-Fetch-Site": "cross-site"},
    ):
        assert served.save(headers, add=["block: glucose"]).status_code == 403
        assert served.client.get("/rules/lines", headers=headers).status_code == 403
    preflight = served.client.options("/rules/save", headers={"Origin": "https://example.org"})
    assert "edit" not in preflight.headers["Access-Control-Allow-Headers"].lower()
    closed = create_app(graph_file, rules=rules).test_client()
    assert "editing is off" in closed.post("/rules/save", json={}, headers=KEY).json["error"]["message"]
    assert rules.read_text() == RULES
    with pytest.raises(tesa.TesaError, match="must differ"):
        Served(graph_file, rules, api_key="an-edit-key")
    with pytest.raises(tesa.TesaError, match="needs a rules file"):
        Served(graph_file, None)


def test_a_refused_file_is_explained_and_its_bad_line_can_be_removed(served):
    before = served.status()
    served.rules.write_text(f"{RULES}blok: glucose\n")
    status = served.status()
    assert status["refused"].startswith("rules.txt, line 5: ")
    assert status["revision"] != status["live_revision"] == before["revision"]
    assert served.save(add=["block: glucose"]).status_code == 409
    assert served.save(remove=["blok: glucose"]).status_code == 200
    assert served.status() == before


def test_a_file_cut_in_a_rule_is_refused(served):
    served.rules.write_text(RULES.removesuffix("ster\n"))
    assert "cut short" in served.status()["refused"]
    assert "zoster" in served.terms("shingles")
    served.rules.write_text(RULES.replace("zoster", "zo"))
    assert served.status()["refused"] is None
    assert "zo" in served.terms("shingles")


def test_a_big_loss_of_rules_is_logged_and_shown(served, caplog):
    served.rules.write_text("")
    assert served.status()["warning"] == "the number of rules fell from 2 to 0"
    assert "fell from 2 to 0" in caplog.text
    served.rules.write_text(RULES)
    assert served.status()["warning"] is None


def test_a_line_with_no_effect_is_warned_of_before_and_after_it_is_saved(served, caplog):
    add = ["block: glucose", "block: inhaler, wheeze"]
    [warning] = served.client.post("/rules/check", json={"add": add}).json["warnings"]
    assert warning["line"] == add[1]
    served.save(add=add)
    served.status()
    assert f"{served.rules}, line 6: {warning['message']}" in caplog.text
