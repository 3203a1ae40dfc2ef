import gzip
import json
import uuid

import pytest
from click.testing import CliRunner
from engine_http import call

import tesa
from tesa.cli import main

QUERIES = [
    {"query_id": f"q{n}", "client_id": f"c{n}", "user_query": "bin day", "query": "{}"} for n in range(6)
]
CLICK = {"object": {"object_id": "refuse"}, "position": {"ordinal": 1}}
EVENTS = [
    {"action_name": action, "query_id": f"q{n}", "session_id": f"s{n}", "event_attributes": attributes}
    for n in range(6)
    for action, attributes in (("impression", {"object": {"object_id": "parks"}}), ("click", CLICK))
]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def table(header, row):
    return "\r\n".join([header, *(row.format(n) for n in range(6))])


@pytest.fixture
def links(untaught, records):
    return lambda clicks, **options: untaught.adapt(records, clicks=clicks, **options).related("bin", 20)


@pytest.fixture
def expected(links, log):
    found = links(log((6, "bin day", "refuse")))
    assert found
    return found


@pytest.mark.parametrize(
    "files",
    [
        {"events.jsonl": lines(EVENTS), "queries.jsonl": lines(QUERIES)},
        {"both.json": json.dumps({"hits": {"hits": [{"_source": each} for each in QUERIES + EVENTS]}})},
        {"bulk.ndjson.gz": lines(line for each in QUERIES + EVENTS for line in ({"index": {}}, each))},
        {"events.jsonl": lines(each | {"user_query": "bin day"} for each in EVENTS)},
        {"excel.csv": table("\ufeffSession ID;Search Term;Doc ID;Rank", "s{};Bin Day;refuse;1,0")},
        {"bare.tsv": table("id\tquery\tuser_id", "refuse\tbin day\t{}")},
        {"blank.csv": table("user_id,session_id,query,id", ",s{},bin day,refuse")},
        {"null.csv": table("user_id,client_id,session,query,id", "NULL,\\N,s{},bin day,refuse")},
        {"null.jsonl": lines(each | {"user_id": "null"} for each in QUERIES + EVENTS)},
        {"one-device.csv": table("user_id,client_id,query,id", "u{},library,bin day,refuse")},
        {"from-zero.csv": table("session,query,id,position", "s{},bin day,refuse,0")},
        {"sums.csv": "Clicks by term\n\nSearch term,Item ID,Clicks\nbin day,refuse,2\nbin day,refuse,6\n"},
    ],
    ids=lambda files: "+".join(files),
)
def test_each_form_teaches_the_same(links, expected, tmp_path, files):
    (folder := tmp_path / "logs").mkdir()
    for name, text in files.items():
        (folder / name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    assert links([folder / name for name in files]) == links(folder) == expected


@pytest.mark.parametrize(
    ("column", "opened", "shown"),
    [
        ("clicked", "1", "0"),
        ("is_clicked", "TRUE", "FALSE"),
        ("clicked", "yes", ""),
        ("clicks", "1", "0"),
        ("event_type", "result_click", "impression"),
        ("action", "clicked", "not_clicked"),
    ],
)
def test_results_that_were_only_shown_are_skipped_and_counted(
    untaught, records, expected, tmp_path, column, opened, shown
):
    rows = f"s{{0}},bin day,refuse,{opened}\ns{{0}},bin day,parks,{shown}"
    (tmp_path / "log").write_text(table(f"session,query,id,{column}", rows))
    graph = untaught.adapt(records, clicks=tmp_path / "log")
    assert graph.related("bin", 20) == expected
    assert "Rows of events that open no record: 6." in graph.info()["clicks"]["summary"]


def test_ubi_is_read_from_its_indexes(links, expected, engine):
    name = f"tesa-test-{uuid.uuid4().hex}"
    try:
        for kind, each in [*(("queries", each) for each in QUERIES), *(("events", each) for each in EVENTS)]:
            call("POST", f"{engine}/{name}-{kind}/_doc", each)
        call("POST", f"{engine}/{name}-queries,{name}-events/_refresh")
        assert links([f"{engine}/{name}-events", f"{engine}/{name}-queries"]) == expected
        assert links(f"{engine}/{name}-queries,{name}-events") == expected
    finally:
        call("DELETE", f"{engine}/{name}-queries,{name}-events")


def test_the_clicks_may_name_a_field_of_the_index_and_not_its_ids(untaught, records, expected, log, engine):
    url, clicks = f"{engine}/tesa-test-{uuid.uuid4().hex}", log((6, "bin day", "refuse"))
    try:
        for record in records:
            call(
                "POST",
                f"{url}/_doc",
                {"sku": record["id"], "title": record["title"], "abstract": record["abstract"]},
            )
        call("POST", f"{url}/_refresh")
        with pytest.raises(tesa.TesaError, match="--id-field"):
            untaught.adapt(url, clicks=clicks)
        assert untaught.adapt(url, clicks=clicks, id_field="sku").related("bin", 20) == expected
    finally:
        call("DELETE", url)


@pytest.mark.parametrize(
    "content",
    [
        lines([each | {"client_id": "one"} for each in QUERIES] + EVENTS),
        table("user,session,query,id", "one,s{},bin day,refuse"),
        table("session,query,id", ",bin day,refuse"),
        lines(each | {"user_id": "one"} for each in QUERIES + EVENTS),
        lines(QUERIES + [each | {"user_id": "one"} for each in EVENTS]),
        table("date,query,id,users", "2026-01-1{},bin day,refuse,1"),
        table("client_id,user_id,query,id", "c{},one,bin day,refuse"),
        table("user,session,query,id", ",s{0},bin day,refuse\none,s{0},parks,parks"),
        *(
            table(f"session_id,{name},query,id", "s{},one,bin day,refuse")
            for name in ("anonymous_id", "distinct_id", "idVisitor")
        ),
    ],
    ids=lambda content: content[:30],
)
def test_many_sessions_may_be_one_visitor(links, tmp_path, content):
    (tmp_path / "log").write_text(content)
    assert links(tmp_path / "log") == []


def test_clicks_that_name_no_visitor_are_counted(untaught, records, tmp_path):
    (tmp_path / "log").write_text(table("user,session,query,id", "NULL,,bin day,refuse"))
    summary = untaught.adapt(records, clicks=tmp_path / "log").info()["clicks"]["summary"]
    assert "no visitor, taken as one visitor's: 6." in summary


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "needs a column `query`"),
        ("query,id\nbin,refuse\n", "needs a column `session` or `count`"),
        ("query,count\nbin,9\n", "needs a column `id`"),
        (lines(QUERIES), "has no clicks"),
        (lines(EVENTS), "whose query_id is in no query record: 6"),
    ],
)
def test_a_log_that_cannot_teach_is_refused(links, tmp_path, content, message):
    (tmp_path / "log").write_text(content)
    with pytest.raises(tesa.TesaError, match=message):
        links(tmp_path / "log")


def test_the_command_tells_what_it_read_and_never_writes_over_the_log(untaught, records, log, tmp_path):
    path, graph = (
        log((6, "bin day", "refuse"), (2, "bin", "gone"), (1, "zebedee", "parks")),
        tmp_path / "g.tesa",
    )
    path.write_text(path.read_text() + "too,many,cells,in,here\n")
    untaught.save(graph)
    (tmp_path / "records.jsonl").write_text(lines(records))
    adapt = [
        "adapt",
        "-g",
        str(graph),
        "--catalog",
        str(tmp_path / "records.jsonl"),
        "--clicks",
        str(path),
        "-o",
    ]
    assert "it is one of the sources" in CliRunner().invoke(main, [*adapt, str(path)]).stderr
    told = CliRunner().invoke(main, [*adapt, str(graph)]).stdout
    assert "Clicks: The log had 9: 2 on unknown ids, 1 after queries" in told
    assert "Rows that cannot be read: 1." in told
