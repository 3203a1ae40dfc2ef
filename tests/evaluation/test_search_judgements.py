import json

import health_corpus
import pytest
from click.testing import CliRunner

import tesa
from tesa.cli import main
from tesa.corpus import Document
from tesa.evaluation.search.collection import judged_collection, read_collection
from tesa.evaluation.search.tags import tagged_collection

DOCUMENTS = [Document(id, "Title") for id in "abc"]


def invoke(*arguments):
    return CliRunner().invoke(main, ["eval", "search", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def judged(tmp_path):
    def judged(text, **options):
        (tmp_path / "ratings.csv").write_text(text)
        return judged_collection("catalogue", DOCUMENTS, tmp_path / "ratings.csv", **options)

    return judged


@pytest.mark.parametrize(
    "rows",
    [
        "q0 0 0-1 2\nq0  0  0-2 1\n",
        "q0\t0\t0-1\t2\nq0\tQ0\t0-2\t1\n",
        "q0 0\t0-1 2\nq0 0\t0-2 1\n",
        '"q0"\t"0-1"\t"2"\n"q0"\t"0-2"\t"1"\n',
        '"score"\t"corpus-id"\t"query-id"\n2\t0-1\tq0\n1\t0-2\tq0\n',
        "doc_id,query_id,iteration,relevance\n0-1,q0,0,2\n0-2,q0,0,1\n",
    ],
)
def test_judgements_may_be_trecs_quoted_or_reordered(folder, rows):
    (folder / "qrels/test.tsv").write_text(rows)
    assert read_collection(folder).topics == [("q0", "metformin", {"0-1": 2, "0-2": 1})]


@pytest.mark.parametrize(
    "text",
    [
        'query,docid,rating\n"flu, avian",a,3.0\n"flu, avian",b,0.0\n',
        'query,docid,rating\r"flu, avian",a,3\r',
        "\ufeffRating;Query;Doc ID\r\n3;flu, avian;a\r\n0;flu, avian;b\r\n",
        "Team Name,Case Name,Case ID,Query Text,Doc ID,Doc Position,Title,Rating,id\n"
        '"","Portal",7,"flu, avian","a",1,"Two\nlines",3,x\n',
    ],
)
def test_a_table_names_its_queries_by_their_text(judged, text):
    collection = judged(text)
    assert (collection.topics, collection.notes) == ([("flu, avian", "flu, avian", {"a": 3})], ())


DETAILED = "Team Name,Case Name,Case ID,Query Text,Doc ID,Doc Position,Title,Rating,text\r\n"
PHRASE = '"bird flu" -swine'


@pytest.mark.parametrize(
    "text",
    [
        'query,docid,rating\n"""bird flu"" -swine",a,3.0\nunrated\n',
        'query,docid,Ann,Bo\n"""bird flu"" -swine",a,2.0|4.0,""\n',
        DETAILED + ',Portal,7,""bird flu"" -swine,a,1,"Two\r\nlines",3,""Hi"" all\r\n,Portal,7,zebra\r\n',
        json.dumps({"queries": [{"query_text": PHRASE, "ratings": [{"doc_id": "a", "rating": 3.0}]}]}),
        json.dumps({"queries": [{"query": PHRASE, "ratings": {"a": 3}}]}),
        json.dumps({"queries": [{"placeholders": {"$query": PHRASE}, "relevant_documents": {"3": ["a"]}}]}),
    ],
    ids=["basic", "book", "detailed", "case", "ratings", "rre"],
)
def test_quepids_exports_load_as_they_are(judged, text):
    assert judged(text).topics == [(PHRASE, PHRASE, {"a": 3})]


def test_quepids_trec_export_takes_its_queries_from_the_information_needs(judged, tmp_path):
    (tmp_path / "needs.csv").write_text("query_id,query,information_need\n7,bird flu,Outbreaks\n")
    topics = judged("\n7 0 a 2.5\n\n7 0 b 0.0\n", queries=tmp_path / "needs.csv").topics
    assert topics == [("7", "bird flu", {"a": 2.5})]


@pytest.mark.parametrize("top", ["", "sep=;\n", "Our judgements;;\n;;\n"])
def test_a_saved_sheet_reads_as_the_clean_file(judged, top):
    topics = judged(f"{top}query;docid;rating\nbird\xa0flu;a;2,5\nbird  flu;b;1\n").topics
    assert topics == [("bird flu", "bird flu", {"a": 2.5, "b": 1})]


def test_what_is_left_out_or_averaged_is_counted(judged):
    collection = judged("query,docid,one,two\nflu,a,1,2\nflu,b,,\nzebra,,,\nflu,c,0,\n")
    assert collection.topics[0].relevant == {"a": 1.5}
    assert collection.notes == (
        "Read as one column for each rater: one, two.",
        "Rows where a document's ratings differ, so that their mean is used: 1 "
        "(the first: ratings.csv, line 2).",
        "Rows with no rating, left out: 2 (the first: ratings.csv, line 3).",
    )


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("query,docid,score,rating\nflu,a,17.2,1\n", "number 4, 'rating', is used."),
        ('query,docid,rating\nflu,a,1\n"gout,b,1\ntoe",c,1\n', "rows: 1 (the first: ratings.csv, line 3)"),
    ],
)
def test_a_doubtful_reading_is_pointed_out(judged, text, note):
    (said,) = judged(text).notes
    assert note in said


def test_an_endless_cell_is_refused_with_its_line(folder):
    (folder / "qrels/test.tsv").write_text("q0\t0-1\t1\n" + "x" * 200_000)
    with pytest.raises(tesa.TesaError, match="line 2: expected a query id"):
        read_collection(folder)


def test_a_row_is_compared_with_the_first_rating_and_not_with_each(judged):
    collection = judged("query,docid,rating\nflu,a,1\nflu,a,4\nflu,a,1\nflu,b,0\n")
    assert collection.topics[0].relevant == {"a": 2}
    assert "is used: 1 (the first: ratings.csv, line 3)" in collection.notes[0]


def test_a_file_of_queries_has_two_columns(judged, tmp_path):
    (tmp_path / "topics.tsv").write_text("7\tbird flu\tFind reports of outbreaks\n")
    with pytest.raises(tesa.TesaError, match=r"line 1: .* no further column"):
        judged("7 0 a 1\n", queries=tmp_path / "topics.tsv")


def test_a_scale_that_starts_at_one_is_pointed_out(judged):
    text = "query,docid,rating\nflu,a,1\nflu,b,4\n"
    assert "--min-rating" in judged(text).notes[0]
    assert judged(text, min_rating=2).topics[0].relevant == {"b": 4}


def test_ids_take_their_text_from_a_file_of_queries(judged, tmp_path):
    (tmp_path / "topics.tsv").write_text("7\tbird flu\n")
    assert judged("7 0 a 1\n", queries=tmp_path / "topics.tsv").topics == [("7", "bird flu", {"a": 1})]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7 0 a 1\n", "need --queries"),
        ("", "must name the columns"),
        ("query,docid\nflu,a\n", "no column is called rating"),
        ("query,docid,rating\nflu,a,good\n", "line 2: the score must be a number"),
        ("query,docid,rating\nflu, avian,a,1\n", "line 2: the row has 4 cells"),
        ("query,docid,rating\nflu,,1\n", "line 2: a rating needs"),
        ("query,docid,rating\nflu,z,1\n", "such as 'z', is in catalogue, whose ids are like 'a'"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(judged, text, message):
    with pytest.raises(tesa.TesaError, match=message):
        judged(text)


def test_a_table_scores_as_the_same_judgements_in_a_folder(folder, graph_file, tmp_path):
    (folder / "qrels/test.tsv").write_text("q2\t2-1\t2\nq2\t2-5\t1\n")
    (tmp_path / "ratings.csv").write_text("query,docid,rating\nheart attack,2-1,2\nheart attack,2-5,1\n")
    table = "--catalog", folder / "corpus.jsonl", "--judgements", tmp_path / "ratings.csv"
    one, other = (json.loads(invoke(*how, "-g", graph_file, "--json").stdout) for how in ([folder], table))
    assert one["metrics"] == other["metrics"]
    assert one["metrics"]["MAP"]["expanded"] > 0


def test_only_tags_that_tell_records_apart_become_queries():
    def tags(n):
        return ("agency", f"own {n}", *(("Flu", "grippe") if n < 3 else ("flu",) if n == 3 else ()))

    documents = [Document(str(n), "Title", keywords=tags(n)) for n in range(50)]
    documents += [Document(f"x{n}", "Title", keywords=("measles", "rubeola", "2020")) for n in range(3)]
    collection = tagged_collection("catalogue", documents)
    assert sorted(len(topic.relevant) for topic in collection.topics) == [3, 3, 4]
    assert {"Flu", "grippe"} < {topic.text for topic in collection.topics}


def test_neither_the_search_nor_the_graph_sees_the_tags(tmp_path):
    records = [r | {"keywords": [f"zq{'x' * int(r['id'].split('-')[0])}"]} for r in health_corpus.records(4)]
    (tmp_path / "tagged.jsonl").write_text("\n".join(map(json.dumps, records)))
    flags = "--tags", "--no-wordnet", "--live", "--json"
    report = json.loads(invoke("--catalog", tmp_path / "tagged.jsonl", *flags).stdout)
    assert report["collection"]["queries"] == len(health_corpus.TOPICS)
    assert {(query["plain_hits"], query["expanded_hits"]) for query in report["queries"]} == {(0, 0)}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "FOLDER: give one"),
        ("judged --tags", "--tags: cannot be combined with a FOLDER"),
        ("--catalog c.csv --tags -g g.tesa", "--graph: may have learned from the tags"),
        ("--catalog c.csv --tags --corpus .", "--corpus: holds the catalogue"),
        ("--catalog c.csv --tags --fields title,key*", "--fields: cannot include keywords"),
        ("--catalog c.csv --tags --judgements j.csv", "--judgements: cannot be combined"),
    ],
)
def test_flags_that_do_not_go_together_are_refused(flags, message):
    result = invoke(*flags.split())
    assert result.exit_code == 2
    assert message in result.stderr
