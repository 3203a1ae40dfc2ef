"""The terms that might be added to a query, and their features."""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from tesa.expander.latent import LEAST_COSINE
from tesa.expander.related import constants
from tesa.expander.related.encoded import EncodedQuery
from tesa.expander.related.evidence.base import Evidence
from tesa.expander.related.topic import Topic
from tesa.frozen.frozen import TOPIC, VECTOR_SCALE, Frozen
from tesa.frozen.signatures import signature
from tesa.storage import Array


class Features(NamedTuple):
    """Each has one value from 0 to 1 for each candidate."""

    evidence: Mapping[str, Array]
    """By its kind."""
    agreement: Array
    """How near it lies to all the query's concepts. The formula in `scoring.py` calls this its fit."""
    topicality: Array
    """Whether it names a subject, as `insulin` does and `final` and `health` do not."""
    listed: Array
    """How strongly the vocabulary links the query to it."""
    is_sibling: Array
    """Whether it has some of the typed words and not all, as `heart failure` has of `heart attack`."""
    in_catalog: Array
    stem_share: Array
    """Of the records that its stem finds, those that have the term itself: few for `aging`, as of `age`."""
    encoder_fit: Array | None = None
    """Its cosine with the query, where the graph has an encoder."""


class Candidates(NamedTuple):
    nodes: Array
    features: Features


def candidates(topic: Topic, evidence: Mapping[str, Evidence], encoded: EncodedQuery | None) -> Candidates:
    frozen = topic.reading.frozen
    related = _distinct(np.concatenate([found.nodes for found in evidence.values()]))
    values = {
        kind: np.bincount(related.searchsorted(found.nodes), found.values, len(related))
        for kind, found in evidence.items()
    }
    usable = (frozen.addable[related] & (frozen.kinds[related] == TOPIC)).nonzero()[0]
    strongest = (-trusted(values)[usable]).argsort(kind="stable")
    kept = usable[strongest[: constants.MOST_CANDIDATES]]

    nodes = related[kept]
    listed = np.zeros(len(nodes))
    for node, score in evidence["edges"].listed.items():
        listed[nodes == node] = score
    features = Features(
        evidence={kind: each[kept] for kind, each in values.items()},
        agreement=_agreement(topic, nodes),
        topicality=np.maximum(_topicality(frozen, nodes), listed > 0),
        listed=listed,
        is_sibling=_is_sibling(topic, nodes),
        in_catalog=frozen.catalog_frequency[nodes] >= frozen.has_catalog,
        stem_share=(frozen.hits[nodes] + 1.0) / (frozen.stem_hits[nodes] + 1.0),
        encoder_fit=encoded.fit(nodes) if encoded else None,
    )
    return Candidates(nodes, features)


def trusted(evidence: Mapping[str, Array]) -> Array:
    """The sum of all kinds of evidence, each by its trust."""
    total: Array = reduce(np.add, [constants.TRUST[kind] * values for kind, values in evidence.items()])
    return total


def _distinct(nodes: Array) -> Array:
    """`np.unique`, which for so few takes several times as long."""
    nodes = np.sort(nodes)
    kept: Array = np.concatenate([nodes[:1], nodes[1:][nodes[1:] != nodes[:-1]]])
    return kept


def _is_sibling(topic: Topic, nodes: Array) -> Array:
    frozen, found = topic.reading.frozen, np.zeros(len(nodes), bool)
    typed = {stem for text in topic.reading.words.values() for stem in text.split()}
    if len(typed) > 1:
        meant = {
            frozen.stems[each.node]: topic.reading.words[words[0]]
            for each in topic.synonyms.found
            if each.is_sure and len(each.replaces) == len(words := each.replaces[0].words) == 1
        } | {stem: stem for stem in typed}
        for n in (frozen.stem_signatures[nodes] & signature(meant)).nonzero()[0].tolist():
            held = {meant[stem] for stem in frozen.stems[nodes.item(n)].split() if stem in meant}
            found[n] = 0 < len(held) < len(typed)
    return found


def _topicality(frozen: Frozen, nodes: Array) -> Array:
    """In 0..1: high for a term that few documents have, and that those repeat."""
    bursty = min(constants.TOPICAL_BURSTINESS * frozen.mean_burstiness, 1) or 1
    idf = np.maximum(np.log((frozen.documents + 2.0) / (frozen.frequency[nodes] + 1.0)), 0.0)
    rare = constants.TOPICAL_IDF * frozen.unseen_idf
    topicality: Array = np.minimum(frozen.burstiness[nodes] / bursty, 1.0) * np.minimum(idf / rare, 1.0) ** 2
    return topicality


def _agreement(topic: Topic, nodes: Array) -> Array:
    """The geometric mean of a term's cosines with the concepts: low if it lies far from any one of them."""
    cosines = (
        topic.reading.frozen.vectors.take(nodes, axis=0).astype(np.float32) @ topic.places.T / VECTOR_SCALE
    )
    cosines[cosines == 0] = constants.UNPLACED_COSINE
    cosines = np.minimum(np.maximum(cosines, LEAST_COSINE), 1.0)
    agreement: Array = np.exp(np.add.reduce(np.log(cosines), axis=1) / max(len(topic.places), 1))
    return agreement
