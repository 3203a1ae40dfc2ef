"""Keeping what the corpus taught in the graph, so that it can be fitted to another catalogue.

The graph's nodes and edges have most of it. The record has the rest: what this catalogue displaced, the
corpus's acronyms and spellings, and the user's thesauri. It names terms by key, so it outlasts edits.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from tesa.builder.assembly.draft import Draft
from tesa.builder.assembly.network import renumbered
from tesa.builder.assembly.withdrawal import NO_RECORDS, Searched
from tesa.builder.learning.corpus_edges import SOURCES
from tesa.builder.lexicon.usage import Usage
from tesa.builder.thesauri.keyed_thesaurus import KeyedThesaurus
from tesa.builder.thesauri.thesauri import Thesauri
from tesa.builder.thesauri.thesaurus_links import Link
from tesa.errors import TesaError
from tesa.frozen.freeze import Node, fixed, packed_vectors, thawed_nodes
from tesa.frozen.frozen import SCALE, VECTOR_SCALE, Frozen
from tesa.storage import Array, named, packed, section, unpacked

_DISPLACED = ("label", "focus", "own_share", "addable")


def record_arrays(
    corpus: Draft, fitted: Draft, usage: Usage, thesauri: Thesauri, searched: Searched
) -> dict[str, Array]:
    """The graph's `corpus` section: what the catalogue displaced from `corpus` in making `fitted`."""
    displaced = {key: node for key, node in corpus.nodes.items() if fitted.nodes[key] is not node}
    keys = list(corpus.nodes)
    is_redefined = np.array([key in fitted.redefined for key in keys])
    record = {
        "nodes": {key: [getattr(node, name) for name in _DISPLACED] for key, node in displaced.items()},
        "edges": {source: _touching(scores, is_redefined, keys) for source, scores in corpus.scores.items()},
        "acronyms": sorted((*pair, count) for pair, count in corpus.definitions.items()),
        "acronym_links": corpus.acronym_links,
        "spellings": {
            key: dict(sorted(written.items()))
            for key, written in zip(usage.keys, usage.spellings, strict=True)
            if " " not in key and written.keys() != {corpus.nodes[key].label}
        },
        "searched": sorted(searched.keys),
        "wordnet": thesauri.has_wordnet,
        "vocabulary": thesauri.has_vocabulary,
    }
    return {
        "record": packed(record),
        "fingerprints": NO_RECORDS if searched.records is None else searched.records,
        "vectors": packed_vectors(list(displaced.values())),
        **named("thesauri", {str(n): file.packed for n, file in enumerate(thesauri.files)}),
    }


def _touching(scores: sparse.csr_array, is_wanted: Array, keys: list[str]) -> list[tuple[str, str, int]]:
    """The edges from or to the wanted terms, each as two keys and a score in ten-thousandths."""
    cells = scores.tocoo()
    at = (is_wanted[cells.row] | is_wanted[cells.col]) & (cells.row != cells.col) & (cells.data > 0)
    columns = (cells.row[at].tolist(), cells.col[at].tolist(), fixed(cells.data[at]).tolist())
    return sorted((keys[origin], keys[target], score) for origin, target, score in zip(*columns, strict=True))


def read_record(frozen: Frozen) -> dict[str, Any]:
    if "corpus.record" not in frozen.arrays or not frozen.frequency.any():
        raise TesaError(
            "the graph cannot be adapted, as it has no record of its corpus: it was made by hand, or by "
            "an earlier release; build it once more"
        )
    return dict(unpacked(frozen.arrays["corpus.record"]))


def recall_thesauri(frozen: Frozen, record: Mapping[str, Any], added: list[KeyedThesaurus]) -> Thesauri:
    """The graph's thesauri, and then the `added`. One of these replaces a file of its name and format."""
    stored, replaced = section(frozen.arrays, "corpus.thesauri"), {file.description for file in added}
    files = [KeyedThesaurus(stored[str(n)], frozen.language) for n in range(len(stored))]
    files = [file for file in files if file.description not in replaced] + added
    return Thesauri(
        files, frozen.language, wordnet=record["wordnet"], vocabulary=record.get("vocabulary", False)
    )


def recall_searched(frozen: Frozen, record: Mapping[str, Any]) -> Searched:
    return Searched(record.get("searched", ()), frozen.arrays.get("corpus.fingerprints"))


def recall(frozen: Frozen, record: Mapping[str, Any], used: Array) -> tuple[Draft, Usage]:
    """What the build had before it took in a catalogue, for those nodes of the corpus that are `used`."""
    nodes = thawed_nodes(frozen, used)
    for (key, values), vector in zip(record["nodes"].items(), frozen.arrays["corpus.vectors"], strict=True):
        if key in nodes:
            own: dict[str, Any] = dict(zip(_DISPLACED, values, strict=True))
            nodes[key] = Node(**nodes[key]._asdict() | own | {"vector": vector / np.float32(VECTOR_SCALE)})
    number = {key: n for n, key in enumerate(nodes)}
    numbers = np.full(len(frozen.keys), -1)
    numbers[used] = np.arange(len(used))
    scores = {
        source: renumbered(edge_scores(frozen, source), numbers, len(used))
        + _matrix(record["edges"][source], number)
        for source in SOURCES
    }
    acronyms = Counter(
        {
            (short, long): count
            for short, long, count in record["acronyms"]
            if short in number and long in number
        }
    )
    links = [link for link in map(Link._make, record["acronym_links"]) if number.keys() >= set(link[:2])]
    spellings = [record["spellings"].get(key) or {node.label: 1} for key, node in nodes.items()]
    usage = Usage(
        list(nodes),
        number,
        spellings,
        frozen.frequency[used].astype(np.int64),
        frozen.documents,
        frozen.language,
    )
    return Draft(nodes, scores, acronyms, links), usage


def edge_scores(frozen: Frozen, source: str) -> sparse.csr_array:
    """One source's scores as a matrix of nodes × nodes, in 0..1."""
    shape = (len(frozen.keys),) * 2
    if (column := frozen.column(source)) < 0:
        return sparse.csr_array(shape, dtype=np.float32)
    cells = (frozen.scores[:, column] / np.float32(SCALE), frozen.targets, frozen.starts)
    return sparse.csr_array(cells, shape, copy=True)


def _matrix(edges: list[tuple[str, str, int]], number: Mapping[str, int]) -> sparse.csr_array:
    cells = [(number[a], number[b], score) for a, b, score in edges if a in number and b in number]
    origins, targets, scores = np.array(cells, np.int32).reshape(-1, 3).T
    return sparse.csr_array((scores.astype(np.float32) / SCALE, (origins, targets)), (len(number),) * 2)
