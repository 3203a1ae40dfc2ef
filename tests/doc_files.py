"""Small files under the names that the docs use. An example that needs another name adds it here."""

import bz2
import csv
import gzip
import hashlib
import io
import json
from xml.sax.saxutils import escape

import health_corpus
import thesaurus_samples

import tesa

RECORDS = list(health_corpus.records(each=12))
CATALOG = RECORDS[::4]
# Each query's relevant records are those of the topic with its number.
QUERIES = {
    0: "metformin",
    1: "islet",
    2: "heart attack",
    3: "high blood pressure",
    4: "tumour",
    5: "zidovudine",
    7: "deafness",
    10: "retinol",
    11: "rickets",
    22: "wheezing",
}
PAIRS = [
    ("diabetes", "insulin", 9),
    ("asthma", "wheezing", 8),
    ("cough", "fever", 6),
    ("calcium", "liver", 3),
    ("insulin", "traffic", 1),
]
ARTICLES = {"Flu": "[[Fever]]", "Fever": "[[Flu]]", "Cough": "[[Flu]] [[Fever]]", "Road": "[[Cough]]"}


def furnish(folder, graph_file):
    graph = graph_file.read_bytes()
    files = {
        **dict.fromkeys(["health.tesa", "new.tesa", "build/demo/demo.tesa"], graph),
        **{f"pubmed/{name}": content for name, content in _baseline().items()},
        "pubmed26n0001.xml.gz": _pubmed(RECORDS, 1),
        "corpus.jsonl": _json_lines(RECORDS),
        "catalog.jsonl": _json_lines(CATALOG),
        "review.ris": "TY  - JOUR\nTI  - Insulin and diet\nAB  - Glucose fell.\nER  - \n",
        "data.json": _dcat(CATALOG),
        "datasets.csv": _table([("Heading", "About"), *((r["title"], r["abstract"]) for r in CATALOG)]),
        "desc2026.xml": thesaurus_samples.MESH,
        "desc2026.xml.gz": gzip.compress(thesaurus_samples.MESH.encode()),
        "synonyms.txt": thesaurus_samples.SOLR,
        "simplewiki.xml.bz2": _wikipedia(),
        "rules.txt": "synonym: heart attack <-> myocardial infarction\n",
        "settings.json": '{"related_terms": 10}',
        "UMNSRS_relatedness.csv": _table([("Term1", "Term2", "Mean"), *PAIRS]),
        "mine.tsv": _table(PAIRS, "\t"),
        "log.csv": _table([("query", "count"), *((text, n + 1) for n, text in QUERIES.items())]),
        "clicks.csv": _table(
            [
                ("session", "query", "id", "position"),
                *((f"s{n}", "sugar", CATALOG[0]["id"], 1) for n in range(9)),
            ]
        ),
        "ratings.csv": _table(
            [("query", "docid", "rating"), *((q, f"{n}-0", 1) for n, q in QUERIES.items())]
        ),
        "tagged.csv": _table([("title", "keywords"), *((r["title"], _tag(r)) for r in RECORDS)]),
        **_judged(),
    }
    _write(folder, files)
    tesa.write_index([folder / "corpus.jsonl"], folder / "medline.index")


def furnish_mirror(folder):
    """What `tesa download pubmed` expects of NLM's baseline folder."""
    files = _baseline()
    _write(folder, files | {f"{name}.md5": hashlib.md5(data).hexdigest() for name, data in files.items()})


def engine_records():
    """For the index `catalog`, under the default field names and under others."""
    for record in CATALOG:
        title, text = record["title"], record["abstract"]
        yield {"title": title, "abstract": text, "name": title, "notes": text, "details": {"notes": text}}


def _write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def _tag(record):
    return QUERIES.get(int(record["id"].partition("-")[0]), "")


def _json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def _table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def _dcat(records):
    datasets = [{"identifier": r["id"], "title": r["title"], "description": r["abstract"]} for r in records]
    return json.dumps({"conformsTo": "https://project-open-data.cio.gov/v1.1/schema", "dataset": datasets})


def _baseline():
    return {f"pubmed26n000{n}.xml.gz": _pubmed(RECORDS[n - 1 :: 2], 1000 * n) for n in (1, 2)}


def _pubmed(records, first):
    articles = "".join(
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>"
        f"<ArticleTitle>{escape(record['title'])}</ArticleTitle>"
        f"<Abstract><AbstractText>{escape(record['abstract'])}</AbstractText></Abstract>"
        "</Article></MedlineCitation></PubmedArticle>"
        for pmid, record in enumerate(records, first)
    )
    return gzip.compress(f"<PubmedArticleSet>{articles}</PubmedArticleSet>".encode(), mtime=0)


def _wikipedia():
    pages = "".join(
        f"<page><title>{title}</title><ns>0</ns><revision><text>{text}</text></revision></page>"
        for title, text in ARTICLES.items()
    )
    return bz2.compress(f"<mediawiki>{pages}</mediawiki>".encode())


def _judged():
    qrels = _table([(topic, f"{topic}-{n}", 1) for topic in QUERIES for n in range(12)], "\t")
    return {
        "judged/corpus.jsonl": _json_lines(RECORDS),
        "judged/queries.jsonl": _json_lines({"_id": str(n), "text": text} for n, text in QUERIES.items()),
        "judged/qrels/dev.tsv": qrels,
        "judged/qrels/test.tsv": qrels,
    }
