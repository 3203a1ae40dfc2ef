"""Fits the model of a related term's expected precision, and tests it on queries that it has not seen.

    python benchmarks/precision.py DATA WORK

DATA and WORK are those of search.py, which builds the graphs. The searches run in memory. A term's precision
is the share of relevant records among those that it finds and the typed words do not. Only collections with
many judgements a query can show that. The coefficients go into src/tesa/expander/choosing/precision.py.
"""

import argparse
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from search_tables import print_table

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.evaluation.search.collection import read_collection
from tesa.expander.choosing.precision import Signs, signs_of
from tesa.expander.options import Options
from tesa.expander.reading.reader import Reader
from tesa.expander.related.ranking import related_terms
from tesa.expander.related.topic import topic_of
from tesa.expander.synonyms.finding import find_synonyms
from tesa.expander.tuning import Tuning
from tesa.graph.graph import frozen_of
from tesa.query.fields import DEFAULT_FIELDS
from tesa.query.tree import Match

FITTED = {"meshtitles": ("dev", "entry", "same"), "nfcorpus": ("dev",), "cisi": ("dev",)}
TESTED = {"meshtitles": ("other",)}
MOST_TERMS = 12
BANDS = (0, 0.05, 0.1, 0.2, 0.3, 1)


def examples(arguments: argparse.Namespace, name: str, splits: tuple[str, ...]) -> Iterator[list[float]]:
    """For each related term that would bring records: its precision, a 1 for the intercept, and its signs."""
    frozen = frozen_of(tesa.load(arguments.work / f"{name}.tesa"))
    reader, options, tuning = Reader(frozen), Options(syntax="plain"), Tuning()
    collections = [read_collection(arguments.data / name, split) for split in splits]
    catalog = MemoryCatalog(collections[0].documents, frozen.language)
    for query in (topic for collection in collections for topic in collection.topics):
        reading = reader.read(query.text, options)
        related = related_terms(topic_of(reading, find_synonyms(reading, options)), tuning, None, None)
        is_new = catalog.scores(Match(query.text), DEFAULT_FIELDS) == 0
        for term in related.terms[:MOST_TERMS]:
            found = catalog.scores(Match(frozen.labels[term.node], "phrase"), DEFAULT_FIELDS) * is_new
            if wanted := [catalog.documents[n].id in query.relevant for n in found.nonzero()[0]]:
                yield [np.mean(wanted), 1, *signs_of(related, term, related.support(term).relation)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    fitted, tested = (
        np.array([row for each in sets.items() for row in examples(arguments, *each)])
        for sets in (FITTED, TESTED)
    )

    def loss(coefficients: np.ndarray) -> float:
        logits = fitted[:, 1:] @ coefficients
        return np.sum(np.logaddexp(0, logits) - fitted[:, 0] * logits)

    coefficients = minimize(loss, np.zeros(fitted.shape[1] - 1)).x
    rows = [
        [name, f"{value:.2f}"]
        for name, value in zip(("intercept", *Signs._fields), coefficients, strict=True)
    ]
    print_table(f"Fitted on {len(fitted):,} terms", ["Sign", "Coefficient"], rows)
    expected, rows = expit(tested[:, 1:] @ coefficients), []
    for low, high in pairwise(BANDS):
        found = tested[(low <= expected) & (expected < high), 0]
        rows.append([f"{low} to {high}", str(len(found)), f"{found.mean():.2f}"])
    print_table("On unseen queries", ["Expected precision", "Terms", "Precision"], rows)


if __name__ == "__main__":
    main()
