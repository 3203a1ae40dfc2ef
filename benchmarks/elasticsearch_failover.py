"""Kill one node of a two-node cluster half-way through an ingest, while doc vectors are being asked for.

Every answer must equal the embedded index's or be an error. The cluster is started here, on loopback.
"""

import argparse
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import tesa
from tesa.analysis.languages import ENGLISH
from tesa.corpus import Deletion, Document, Report, read

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from engine_http import call
from engine_server import VERSION, cluster

SHARDS = 4
QUERIES = [{word: 1.0} for word in ENGLISH.words("patients diabetes cancer cells blood")]


def verdict(index: tesa.Index, expected: tesa.Index) -> str:
    try:
        found = index.doc_vectors(QUERIES).scores.toarray()
    except tesa.TesaError as error:
        return f"error: {error}"
    wanted = expected.doc_vectors(QUERIES).scores.toarray()
    same = len(index) == len(expected) and found.shape == wanted.shape and np.allclose(found, wanted, 1e-5)
    return "right" if same else "WRONG"


def run(corpus: Path, version: str) -> dict[str, Counter[str]]:
    records = list(read([corpus], Report()))
    with tempfile.TemporaryDirectory() as folder, cluster(version, nodes=2) as (first, second):
        tesa.write_index(records, folder)
        expected = tesa.open_index(folder)
        for name in ("replicated", "bare"):
            tesa.write_index(records, f"{first.url}/{name}", shards=SHARDS)
        call("PUT", f"{first.url}/bare/_settings", {"auto_expand_replicas": False, "number_of_replicas": 0})
        call("GET", f"{first.url}/_cluster/health?wait_for_status=green&timeout=100s")
        replicated, bare = (tesa.open_index(f"{first.url}/{name}") for name in ("replicated", "bare"))
        finished = threading.Event()

        def keep_asking() -> Counter[str]:
            verdicts: Counter[str] = Counter()
            while not finished.wait(0.1):
                verdicts[verdict(replicated, expected)] += 1
            return verdicts

        def interrupted() -> Iterator[Document | Deletion]:
            yield from records[: len(records) // 2]
            second.kill()
            yield from records[len(records) // 2 :]

        with ThreadPoolExecutor(1) as pool:
            meanwhile = pool.submit(keep_asking)
            try:
                tesa.write_index(interrupted(), f"{first.url}/interrupted", shards=SHARDS)
                ingest = verdict(tesa.open_index(f"{first.url}/interrupted"), expected)
            except tesa.TesaError as error:
                ingest = f"error: {error}"
            finally:
                finished.set()
        return {
            f"Ingest of {len(records):,} records": Counter([ingest]),
            "Doc vectors meanwhile, with replicas": meanwhile.result(),
            "Doc vectors afterwards, with no replicas": Counter([verdict(bare, expected)]),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a file of medical abstracts; it is held in memory")
    parser.add_argument("--version", default=VERSION, help="of OpenSearch")
    results = run(**vars(parser.parse_args()))
    print("| Work | Result |\n| --- | --- |")
    for name, verdicts in results.items():
        print(f"| {name} | {'; '.join(f'{count} × {text}' for text, count in verdicts.items())} |")
    sys.exit(any("WRONG" in verdicts for verdicts in results.values()))


if __name__ == "__main__":
    main()
