"""Putting the links from clicks into a graph, and taking them out again."""

from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from tesa.builder.assembly.withdrawal import NO_RECORDS, fingerprints, found_again
from tesa.builder.clicks.vectors import Texts
from tesa.frozen.clicks import CLICKS, ClickLink, click_arrays
from tesa.frozen.edit_log import edit_log, logged_edges
from tesa.frozen.edits import with_nodes, without_edges
from tesa.frozen.freeze import Node, fixed
from tesa.frozen.frozen import RELATED, SCALE, Frozen, word_hash
from tesa.index.analyzed import AnalyzedCorpus
from tesa.storage import Array, gather, named, offsets_of


def with_links(
    frozen: Frozen,
    links: list[ClickLink],
    labels: Mapping[str, str],
    opened: Mapping[str, Array],
    described: Mapping[str, Any],
) -> Frozen:
    """The graph with the links as edges. An old edge keeps its weight, and a deleted one stays deleted.

    `opened` has, for each word, the fingerprints of the records that taught it.
    """
    edits = edit_log(frozen)
    links = [
        link
        for link in links
        if (frozen.keys.find(link.word) >= 0 or link.word in labels)
        and edits.nodes.get(link.word, {}) is not None
        and edits.edges.get(link.word, {}).get(link.term, True)
    ]
    words = sorted({link.word for link in links})
    new = [word for word in words if frozen.keys.find(word) < 0]
    frozen = with_nodes(frozen, {key: Node(labels[key], addable=False) for key in new})
    others = [link for link in links if link.word != link.term]
    ends = [(frozen.keys.find(link.word), frozen.keys.find(link.term)) for link in others]
    origins, targets = np.array(ends, np.int32).reshape(-1, 2).T
    scores, edges = fixed(np.array([link.score for link in others])), frozen.edges_between(origins, targets)
    is_new = edges < 0
    edges[is_new] = len(frozen.targets) + np.arange(is_new.sum())

    sources = sorted({*frozen.sources, CLICKS})
    table = np.zeros((len(frozen.targets) + is_new.sum(), len(sources)), np.uint16)
    table[: len(frozen.targets), list(map(sources.index, frozen.sources))] = frozen.scores
    table[edges, sources.index(CLICKS)] = scores
    origins = np.append(frozen.origins(), origins[is_new])
    columns = {
        "edge_targets": np.append(frozen.targets, targets[is_new]),
        "edge_weights": np.append(frozen.weights, scores[is_new]),
        "edge_relations": np.pad(frozen.relations, (0, is_new.sum()), constant_values=RELATED),
        "edge_senses": np.pad(frozen.edge_senses, (0, is_new.sum()), constant_values=-1),
        "edge_scores": table,
    }
    order = np.lexsort((columns["edge_targets"], SCALE - columns["edge_weights"], origins))
    arrays = {
        **frozen.arrays,
        **{name: column[order] for name, column in columns.items()},
        "edge_starts": offsets_of(np.bincount(origins, minlength=len(frozen.keys))),
        "dictionary": np.union1d(frozen.dictionary, _unheld(frozen, words)),
        **named(CLICKS, click_arrays(links)),
        f"{CLICKS}.record_starts": offsets_of([len(opened[word]) for word in words]),
        f"{CLICKS}.records": np.vstack([NO_RECORDS, *(opened[word] for word in words)]),
    }
    return Frozen({**frozen.meta, "sources": sources, CLICKS: described}, arrays)


def without_click_edges(frozen: Frozen) -> Frozen:
    """The edges as they were before the clicks. One that the operator has edited since stays."""
    if not frozen.clicks:
        return frozen
    dictionary = np.setdiff1d(frozen.dictionary, _unheld(frozen, frozen.clicks.words))
    edited = logged_edges(frozen)
    frozen = without_edges(frozen, np.setdiff1d(np.flatnonzero(frozen.only_clicked), edited))
    kept = [n for n, source in enumerate(frozen.sources) if source != CLICKS]
    meta = {name: value for name, value in frozen.meta.items() if name != CLICKS}
    meta["sources"] = [frozen.sources[n] for n in kept]
    return Frozen(meta, {**frozen.arrays, "edge_scores": frozen.scores[:, kept], "dictionary": dictionary})


def _unheld(frozen: Frozen, words: Iterable[str]) -> Array:
    """The hashes of the words that no record has. In the dictionary, they are not taken for slips."""
    return np.array([word_hash(word) for word in words if not frozen.hits[frozen.keys.find(word)]], np.uint32)


def with_earlier_links(new: Frozen, old: Frozen, records: AnalyzedCorpus) -> Frozen:
    """What `old` had learned from clicks. A link stays while a record that taught it has its term."""
    if not old.clicks:
        return new
    prints, texts = fingerprints(records), Texts.of(records, new)
    numbers = found_again(old.arrays[f"{CLICKS}.records"], prints)
    starts, counts = old.arrays[f"{CLICKS}.record_starts"], texts.titles + texts.abstracts
    remaining = {
        word: np.setdiff1d(numbers[start:end], [-1])
        for word, (start, end) in zip(old.clicks.words, pairwise(starts), strict=True)
    }
    links = []
    for word, own in groupby(old.clicks, lambda link: link.word):
        terms = counts.indices[gather(counts.indptr, remaining[word])[0]]
        links += [link for link in own if new.keys.find(link.term) in terms]
    # A word that records had does not become a term of its own when they are withdrawn.
    labels = {
        w: old.labels[node] for w in remaining if (node := old.keys.find(w)) >= 0 and not old.hits[node]
    }
    return with_links(new, links, labels, {w: prints[own] for w, own in remaining.items()}, old.meta[CLICKS])
