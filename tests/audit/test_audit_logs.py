import gzip
import json
import logging
import tracemalloc
import uuid

import pytest
from engine_http import call

import tesa
from tesa.audit.log_formats import read_log
from tesa.service import create_app

COUNTS = {"flu": 2, "heart attack": 1}
UBI = [
    {"query_id": str(n), "user_query": text, "query": '{"match_all": {}}'}
    for n, text in enumerate(["flu", "heart attack", "flu"])
]


@pytest.fixture
def read(tmp_path):
    def read(content, name="log", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_log(str(tmp_path / name), **options)

    return read


def test_quotes_that_may_have_joined_rows_are_counted(read):
    log = read('query,count\n"flu,2\ngout",1\n', "log.csv")
    assert "further rows: 1, first at log.csv, line 2" in log.form


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("log.txt", "\ufeffflu\r\n heart   attack\r\nflu"),
        ("log.gz", gzip.compress(b"flu\nheart attack\nflu\n", mtime=0)),
        ("log.csv", "query\nflu\nheart attack\nflu\n"),
        ("log.csv", 'Searches;Search term\n2;flu\n1;"heart attack"\n'),
        ("log.txt", "time\tq\n1\tflu\n2\theart attack\n3\tflu\n"),
        ("log", json_lines(UBI)),
        ("log", json_lines(line for record in UBI for line in ({"index": {}}, record))),
        ("log", json_lines({"_id": "a", "_source": record} for record in UBI)),
        ("log", json.dumps(UBI, indent=2)),
        ("log", json.dumps({"took": 1, "hits": {"hits": [{"_source": record} for record in UBI]}})),
        ("log", json_lines({"query": query, "count": count} for query, count in COUNTS.items())),
    ],
    ids=range(11),
)
def test_each_form_gives_the_same_counts(read, name, content):
    log = read(content, name)
    assert (log.counts, log.passed_over) == (COUNTS, {})


def test_queries_that_look_like_syntax_stay_queries(read):
    lines = ["[2010 TO 2020]", "search", '"heart attack"', "flu, avian", "AIDS", "aids", "2020 census"]
    assert list(read("\n".join(lines)).counts) == lines


def test_what_a_table_passes_over_is_counted_with_its_first_place(read):
    rows = b'# Export\nquery,count\nflu,"1,200"\n,3\nmumps,many\ncaf\xe9,1\na,b,1\nzika,1.25\n'
    log = read(rows + b"x" * 9000 + b",1\n", "log.csv")
    assert log.counts == {"flu": 1200}
    assert "above a header: 1, first at log.csv, line 1" in log.form
    assert {cause: (n, first.split(":")[0]) for cause, (n, first) in log.passed_over.items()} == {
        "no query": (1, "line 4"),
        "a count that is no whole number": (2, "line 5"),
        "a record that cannot be read": (2, "line 6"),
        "a query of over 8,000 characters": (1, "line 9"),
    }


@pytest.mark.parametrize("count", ["1.200", "1,200", "1\u202f200", "1'200", "1.200,00", "1200.0", "1.2E+03"])
def test_thousands_are_read_in_any_notation(read, count):
    assert read(f"query;count\nflu;{count}\n", "log.csv").counts == {"flu": 1200}


def test_summary_rows_are_no_queries(read):
    log = read("Search terms\n\nquery,count\ntotal,2\n(not set),9\nOthers,5\nGrand Total,16\n")
    assert (log.counts, log.passed_over) == ({"total": 2}, {"a summary row": (3, "line 5")})
    assert read("query\nTotal\n(not set)\n", "log.csv").counts == {"Total": 1}


@pytest.mark.parametrize(
    "label",
    ["Gesamt", "Summe", "Total général", "Eindtotaal", "<empty search>", "__empty__", "(nicht festgelegt)"],
)
def test_a_summary_row_may_be_in_another_language_or_in_other_brackets(read, label):
    log = read(f"query,count\n{label},9\n<br>,2\nTotal recall,1\n", "log.csv")
    assert log.counts == {"<br>": 2, "Total recall": 1}


@pytest.mark.parametrize(
    "content",
    [
        "Top queries,Clicks,CTR\nflu,2,9%\nheart attack,0,0%\n",
        "Search term,Users\nflu,2\nheart attack,1\nTotal,3\n",
        "Search term,Sessions\nflu,2\nheart attack,1\n",
        "Search term,Users,Searches\nflu,1,2\nheart attack,1,1\n",
        "session,query,clicks\na,flu,5\nb,flu,0\nb,heart attack,3\n",
    ],
)
def test_people_or_clicks_count_where_nothing_counts_searches(read, content):
    assert read(content, "log.csv").counts == COUNTS


def test_another_table_in_the_export_gives_no_queries(read):
    header, days = "Search Term,Searches,Exits\n", "Day Index,Searches\n1/1/26,2\n1/2/26,1\n"
    log = read(f"{header}flu,2,0\n\n{days}\n{header}heart attack,1,0\n", "log.csv")
    assert (log.counts, log.passed_over) == (COUNTS, {"a row of another table": (3, "line 4")})


def test_a_logged_querys_hits_are_not_taken_for_the_log(read):
    assert read(json.dumps([record | {"results": [{"title": "Gout"}]} for record in UBI])).counts == COUNTS


def test_clicks_and_requests_are_not_taken_for_queries(read):
    others = [{"action_name": "click", "user_query": "flu"}, {"query_id": "9", "query": "{}"}]
    log = read(json_lines(UBI + others) + '{"user_query": "cut')
    assert log.counts == COUNTS
    assert [first[:6] for _, first in log.passed_over.values()] == ["line 4", "line 5", "line 6"]


def test_columns_and_the_encoding_can_be_named(read):
    options = {"query_column": "Begriff", "count_column": "Anzahl", "encoding": "utf-16"}
    assert read("Begriff\tAnzahl\ncafé\t4\n".encode("utf-16"), **options).counts == {"café": 4}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("log", "", "it has no queries"),
        ("log", "      2 flu\n      1 mumps\n", "seem to hold counts"),
        ("log", "flu\t2\nmumps\t1\n", "seem to hold counts"),
        ("log.csv", "Begriff,Anzahl\nflu,2\n", "name it with --query-column"),
        ("log", "flu\n".encode("utf-16"), "--encoding utf-16"),
        ("log", "2026-01-05 10:00:00,123 [7] INFO GET /expand 200 1.0 ms\n", "without --log-queries: 1"),
    ],
)
def test_a_log_in_doubt_is_refused(read, name, content, message):
    with pytest.raises(tesa.TesaError, match=message):
        read(content, name)


def test_the_services_own_log_is_read(read, graph, corpus_file, caplog):
    client = create_app(graph, catalog=corpus_file, log_queries=True).test_client()
    with caplog.at_level(logging.INFO, "tesa.access"):
        client.get("/expand?q=flu")
        client.get("/search?q=flu")
        client.get("/suggest?q=hea")
        client.get("/expand?q=mumps&strength=wrong")
        client.post("/expand/batch", json={"queries": ["flu", 'a "b"']})
        clauses = [{"match": {field: "heart attack"}} for field in ("title", "abstract")]
        client.post("/rewrite", json={"query": {"bool": {"should": clauses}}})
        client.get("/search?q=flu&offset=10")
        client.post("/preview/expand", json={"q": "flu", "add": ["block: trial"]})
    log = read("".join(f"2026-01-05 10:00:00,123 [7] INFO {line}\n" for line in caplog.messages))
    assert log.counts == COUNTS | {'a "b"': 1}
    assert [first for _, first in log.passed_over.values()] == [f"line {n}" for n in (2, 3, 4, 7, 8)]


def test_ubi_records_are_read_from_their_index(engine):
    url = f"{engine}/tesa-test-{uuid.uuid4().hex}"
    try:
        for record in UBI:
            call("POST", f"{url}/_doc?refresh=true", record)
        assert read_log(url).counts == COUNTS
    finally:
        call("DELETE", url)


def test_memory_does_not_grow_with_the_lines(tmp_path):
    (tmp_path / "log").write_text("myocardial infarction admissions by county\n" * 50_000)
    tracemalloc.start()
    try:
        counts = read_log(str(tmp_path / "log")).counts
        assert tracemalloc.get_traced_memory()[1] < (tmp_path / "log").stat().st_size / 4
    finally:
        tracemalloc.stop()
    assert counts.total() == 50_000
