import json

import health_corpus
import pytest

# Each query's relevant records are those of one topic of the corpus.
QUERIES = {
    "metformin": 0,
    "islet": 1,
    "heart attack": 2,
    "high blood pressure": 3,
    "tumour": 4,
    "zidovudine": 5,
    "deafness": 7,
    "retinol": 10,
    "rickets": 11,
    "jaundice": 12,
    "wheezing": 22,
    "zebra (striped": 17,
}


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "health"
    (folder / "qrels").mkdir(parents=True)
    records = [{"_id": r["id"], "title": r["title"], "text": r["abstract"]} for r in health_corpus.records()]
    queries = [{"_id": f"q{topic}", "text": text} for text, topic in QUERIES.items()]
    for name, rows in (("corpus", records), ("queries", queries)):
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    judged = [f"q{topic}\t{topic}-{n}\t{1 + n % 2}\n" for topic in QUERIES.values() for n in range(24)]
    (folder / "qrels" / "test.tsv").write_text("query-id\tcorpus-id\tscore\n" + "".join(judged))
    return folder
