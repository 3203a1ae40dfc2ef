"""Ingest ends with every record there once, or with the server as it was."""

import json
import subprocess
import sys

import pytest
from engine_http import call

import tesa
from tesa.corpus import Deletion, Document
from tesa.errors import OptionError, TesaError
from tesa.index.elastic import bulk

RECORDS = [Document(str(n), f"Gout {n}", "Urate crystals") for n in range(12)]
BUSY = {"type": "es_rejected_execution_exception", "reason": "the queue is full"}


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(bulk, "_BATCH_RECORDS", 5)


def ids(target):
    return list(tesa.open_index(target).analyzed().ids)


def reject(proxy, status, error, positions):
    """A fault that keeps the documents at some positions of a batch from the server."""

    def fault(request):
        actions = []
        for line in request.body.splitlines(keepends=True):
            if line.startswith((b'{"index"', b'{"delete"')):
                actions.append(b"")
            actions[-1] += line
        kept = b"".join(action for n, action in enumerate(actions) if n not in positions)
        passed = iter(proxy.forward(request._replace(body=kept))[1]["items"] if kept else ())
        refused = {"index": {"status": status, "error": error}}
        return 200, {"items": [refused if n in positions else next(passed) for n in range(len(actions))]}

    return fault


@pytest.mark.parametrize("fault", ["busy", "bad gateway", "dropped", "answer lost", "items busy"])
def test_a_passing_fault_costs_no_record(url, proxy, fault):
    faults = {
        "busy": lambda request: (429, {"error": BUSY}),
        "bad gateway": lambda request: (502, "<html>Bad Gateway</html>"),
        "dropped": lambda request: None,
        "answer lost": proxy.lose_answer,
        "items busy": reject(proxy, 429, BUSY, {0, 3}),
    }
    proxy.on("_bulk", faults[fault], times=2)
    report = tesa.write_index(RECORDS, proxy.before(url("gout")), shards=2)
    assert (report.documents, report.revised) == (12, 0)
    assert ids(url("gout")) == [record.id for record in RECORDS]


@pytest.mark.parametrize(("later", "left"), [(Document("0", "Scurvy"), ["1", "0"]), (Deletion("0"), ["1"])])
def test_a_record_that_is_sent_again_does_not_undo_a_later_one(url, proxy, later, left):
    proxy.on("_bulk", reject(proxy, 429, BUSY, {0}), times=1)
    tesa.write_index([*RECORDS[:2], later], proxy.before(url("gout")))
    assert ids(url("gout")) == left


@pytest.mark.parametrize("step", ["_clone", "_aliases"])
def test_a_step_whose_answer_is_lost_still_counts(url, proxy, indexes, step):
    tesa.write_index(RECORDS[:2], url("gout"))
    proxy.on(step, proxy.lose_answer, times=1)
    tesa.write_index(RECORDS[2:4], proxy.before(url("gout")), mode="append")
    assert (ids(url("gout")), len(indexes())) == (["0", "1", "2", "3"], 1)


def test_rejected_records_are_named_and_nothing_changes(url, proxy, indexes):
    tesa.write_index(RECORDS[:2], url("gout"))
    before = indexes()
    proxy.on("_bulk", reject(proxy, 400, {"type": "mapper_parsing_exception", "reason": "bad\nvalue"}, {1}))
    with pytest.raises(
        TesaError, match=r"3 of the records: 1, 6, 11 \(mapper_parsing.*bad value\)"
    ) as caught:
        tesa.write_index(RECORDS, proxy.before(url("gout")), mode="replace")
    assert list(caught.value.failures) == ["1", "6", "11"]
    assert (ids(url("gout")), indexes()) == (["0", "1"], before)


def test_a_server_that_stays_busy_is_given_up_on(url, proxy, indexes):
    proxy.on("_bulk", reject(proxy, 429, BUSY, {0}))
    with pytest.raises(TesaError, match="the queue is full"):
        tesa.write_index(RECORDS, proxy.before(url("gout")))
    assert indexes() == []


def test_a_run_after_a_kill_leaves_one_index_and_no_duplicates(url, indexes):
    code = (
        "import os, sys, tesa\n"
        "def records():\n"
        "    yield from ({'id': n, 'title': 'Gout'} for n in range(10_001))\n"
        "    os._exit(9)\n"
        "tesa.write_index(records(), sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", code, url("gout")]).returncode == 9
    [draft] = indexes()
    with pytest.raises(TesaError, match="no such index"):
        tesa.open_index(url("gout"))
    tesa.write_index(RECORDS, url("gout"))
    assert ids(url("gout")) == [record.id for record in RECORDS]
    assert len(indexes()) == 1 and draft not in indexes()


@pytest.mark.parametrize("mode", ["append", "replace"])
def test_the_old_data_is_searched_until_the_new_is_complete(url, mode):
    def records():
        yield from RECORDS
        assert ids(url("gout")) == ["old"]

    tesa.write_index([Document("old", "Scurvy")], url("gout"))
    tesa.write_index(records(), url("gout"), mode=mode)
    assert ids(url("gout"))[-1] == "11"


def test_of_two_runs_the_later_wins_and_the_other_says_so(url, indexes):
    def records():
        yield from RECORDS[:3]
        tesa.write_index([Document("later", "Scurvy")], url("gout"))
        yield from RECORDS[3:]

    with pytest.raises(TesaError, match="another run took over"):
        tesa.write_index(records(), url("gout"))
    assert (ids(url("gout")), len(indexes())) == (["later"], 1)


@pytest.mark.parametrize("mode", ["create", "append", "replace"])
def test_it_changes_no_index_that_it_did_not_make(url, prefix, indexes, mode):
    call("PUT", url("mine"), {"aliases": {f"{prefix}nickname": {}}})
    call("PUT", url("gout-tesa-0123456789ab"), {"aliases": {f"{prefix}gout-tesa-0123456789ab-draft": {}}})
    before = call("GET", url("*"))
    for name in ("mine", "nickname"):
        with pytest.raises(TesaError, match="tesa did not make this"):
            tesa.write_index(RECORDS, url(name), mode=mode)
    tesa.write_index(RECORDS, url("gout"), mode=mode)
    after = call("GET", url("*"))
    assert {name: after[name] for name in before} == before


def test_a_closed_index_is_not_taken_for_a_free_name(url):
    call("PUT", url("mine"))
    call("POST", url("mine/_close"))
    with pytest.raises(TesaError, match="tesa did not make this"):
        tesa.write_index(RECORDS, url("mine"), mode="replace")


def test_shards_and_the_operators_aliases_carry_over(url, prefix):
    tesa.write_index(RECORDS, url("gout"), shards=3)
    call("PUT", url(f"gout-tesa-*/_alias/{prefix}nickname"))
    tesa.write_index(RECORDS, url("gout"), mode="replace")
    [described] = call("GET", url("nickname")).values()
    assert described["settings"]["index"]["number_of_shards"] == "3"
    with pytest.raises(OptionError, match="only --replace"):
        tesa.write_index(RECORDS, url("gout"), mode="append", shards=2)


def test_ids_that_are_long_or_that_two_files_share(url, tmp_path):
    files = [tmp_path / "a.jsonl", tmp_path / "b.jsonl"]
    for file in files:
        records = [{"id": "é" * 600, "title": "Gout"}, {"id": file.name, "title": "Gout"}, {"title": "Gout"}]
        file.write_text("\n".join(map(json.dumps, records)))
    report = tesa.write_index(files, url("gout"), shards=3)
    assert (report.documents, report.shared_ids) == (6, 1)
    assert report == tesa.write_index(files, tmp_path / "folder")


@pytest.mark.parametrize("name", ["Gout", "a*", "a,b"])
def test_a_name_that_the_server_would_misread_is_refused(url, name):
    with pytest.raises(TesaError, match="lower-case letters"):
        tesa.write_index(RECORDS, url(name), mode="replace")


@pytest.mark.parametrize(("target", "shards"), [("http://127.0.0.1:1/gout", 0), ("folder", 2)])
def test_shards_that_cannot_be_had(target, shards):
    with pytest.raises(OptionError, match="shards"):
        tesa.write_index(RECORDS, target, shards=shards)
