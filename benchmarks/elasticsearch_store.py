"""A corpus on a real server: the time to ingest and to rank, and agreement with the embedded index.

The indexes that it makes on the server are deleted at the end.
"""

import argparse
import csv
import random
import secrets
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from elastic_transport import ObjectApiResponse
from elasticsearch import Elasticsearch, helpers

import tesa
from tesa.analysis.languages import ENGLISH
from tesa.corpus import Document, Report, read
from tesa.es_mappings import corpus as definition
from tesa.index.elastic.connection import Connection
from tesa.index.elastic.documents import identity, to_source
from tesa.index.elastic.generation import describe

PARTS = ("ingest", "vectors", "scores", "graph")
SHARDS = 2
TERMS = 1_000


class PlainClient(Elasticsearch):
    """Sends the bulk helper's requests with plain headers, which OpenSearch accepts too."""

    def bulk(self, *, operations: Any, **_: Any) -> ObjectApiResponse[Any]:
        headers = {"content-type": "application/x-ndjson", "accept": "application/json"}
        meta, body = self.transport.perform_request(
            "POST", "/_bulk", body=operations, headers=headers, request_timeout=120
        )
        return ObjectApiResponse(meta=meta, body=body)


def row(name: str, value: str) -> None:
    print(f"| {name} | {value} |", flush=True)


def seconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def plain_bulk(url: str, corpus: Path, analysed: bool) -> None:
    """The client's helper with its defaults: on the raw text, or on the documents that tesa sends."""
    connection = Connection(url, {})
    name = connection.address.index
    body: dict[str, Any] = {"settings": {"number_of_shards": SHARDS, "auto_expand_replicas": "0-1"}}
    if analysed:
        body = {"settings": definition.settings() | body["settings"], "mappings": definition.mappings()}
    else:
        body["mappings"] = {"properties": {field: {"type": "text"} for field in ("title", "abstract")}}
    connection.request("PUT", f"/{name}", body)
    actions = (
        {
            "_index": name,
            "_id": identity(record),
            "_source": to_source(record, n, ENGLISH)
            if analysed
            else {"title": record.title, "abstract": record.abstract},
        }
        for n, record in enumerate(read([corpus], Report()))
        if isinstance(record, Document)
    )
    helpers.bulk(PlainClient(connection.address.server), actions)
    connection.request("POST", f"/{name}/_refresh")


def delete(url: str) -> None:
    connection = Connection(url, {})
    for index in describe(connection, f"{connection.address.path}?ignore_unavailable=true"):
        connection.request("DELETE", f"/{index}")


def time_plain_bulk(url: str, corpus: Path) -> None:
    for analysed, name in [(True, "the same documents"), (False, "raw text, standard analyzer")]:
        try:
            row(f"`helpers.bulk`, {name}", f"{seconds(plain_bulk, url, corpus, analysed):.1f} s")
        finally:
            delete(url)


def time_vectors(name: str, index: tesa.Index, texts: Iterable[str]) -> None:
    """Each query is asked once, so the hit counts that it needs are part of its time."""
    queries = [dict.fromkeys(ENGLISH.words(text), 1.0) for text in texts]
    chance = random.Random(0)
    vocabulary = sorted({word for query in queries for word in query})
    wide = [dict.fromkeys(chance.sample(vocabulary, 30), 1.0) for _ in range(50)]

    def live(query: dict[str, float]) -> None:
        found = index.doc_vectors([query], 50, "bm25").documents
        index.title_vectors(found)
        index.abstract_vectors(found)

    def report(work: str, times: list[float]) -> None:
        p95 = statistics.quantiles(times, n=20)[-1]
        row(f"{name}: {work}", f"{statistics.median(times) * 1000:.1f} ms, p95 {p95 * 1000:.1f} ms")

    report("doc vector of a term, M = 10,000", [seconds(index.doc_vectors, [q]) for q in queries])
    report("50 best for a term by BM25, with term vectors", [seconds(live, q) for q in queries])
    report("the same for 30 words", [seconds(live, q) for q in wide])
    common = dict.fromkeys(ENGLISH.words("patients study results"), 1.0)
    taken = seconds(index.doc_vectors, [common], 50_000)
    row(f"{name}: doc vector of three common words, M = 50,000", f"{taken * 1000:.0f} ms")


def compare_scores(indexes: dict[str, tesa.Index], pairs: list[tuple[str, str]]) -> None:
    scores = []
    for name, index in indexes.items():
        started = time.perf_counter()
        scores.append(tesa.measure("tesa", index).scores(pairs))
        row(f"{name}: `tesa` on {len(pairs)} MayoSRS pairs", f"{time.perf_counter() - started:.1f} s")
    row("Largest difference between their scores", f"{abs(scores[0] - scores[1]).max():.1e}")


def compare_graphs(url: str, corpus: Path, texts: tesa.Index) -> None:
    """Over terms drawn from the words of titles, among those that have neighbours."""
    graphs = []
    for name, source in [("the URL", url), ("the files", corpus)]:
        started = time.perf_counter()
        graphs.append(tesa.build([source]))
        row(f"`tesa build` from {name}", f"{time.perf_counter() - started:.1f} s")
    analyzed = texts.analyzed()
    spellings = sorted(
        {analyzed.vocabulary.spellings[n].lower() for n in set(analyzed.titles.tokens.tolist())}
    )
    random.Random(0).shuffle(spellings)
    shares = []
    for term in spellings:
        found, expected = ({edge.term for edge in graph.related(term, 10)} for graph in graphs)
        if expected:
            shares.append(len(found & expected) / len(expected))
        if len(shares) == TERMS:
            break
    row(f"Top ten neighbours in common, over {len(shares):,} terms", f"{statistics.mean(shares):.1%}")


def run(server: str, corpus: Path, pair_file: Path, parts: list[str]) -> None:
    with pair_file.open(encoding="utf-8", newline="") as file:
        pairs = [(line["term1"], line["term2"]) for line in csv.DictReader(file, delimiter="\t")]
    url = f"{server.rstrip('/')}/benchmark-{secrets.token_hex(4)}"
    print("| Work | Result |\n| --- | --- |")
    row("Server", Connection(url, {}).request("GET", "/")["version"]["number"])
    with tempfile.TemporaryDirectory() as folder:
        try:
            row("`tesa index`", f"{seconds(tesa.write_index, corpus, url, shards=SHARDS):.1f} s")
            if "ingest" in parts:
                time_plain_bulk(f"{url}-plain", corpus)
            tesa.write_index(corpus, folder)
            targets = {"Server": url, "Embedded": folder}
            row("Documents", f"{len(tesa.open_index(url)):,}")
            if "scores" in parts:
                compare_scores({name: tesa.open_index(target) for name, target in targets.items()}, pairs)
            if "vectors" in parts:
                for name, target in targets.items():
                    time_vectors(name, tesa.open_index(target), sorted({t for pair in pairs for t in pair}))
            if "graph" in parts:
                compare_graphs(url, corpus, tesa.open_index(folder))
        finally:
            delete(url)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a file or a folder of files")
    parser.add_argument("pairs", type=Path, help="MayoSRS as TSV, with the columns term1 and term2")
    parser.add_argument("server", help="such as http://127.0.0.1:9200, with no authentication")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    try:
        run(arguments.server, arguments.corpus, arguments.pairs, arguments.only)
    except (OSError, tesa.TesaError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
