"""The terms of the records that visitors opened after they typed the query's words.

The log has chosen how much they weigh, so they do not go through the formula of the other related terms.
"""

from typing import NamedTuple

import numpy as np

from tesa.expander.reading.query_words import Word
from tesa.expander.reading.reader import Reading
from tesa.frozen.clicks import CLICKS


class Lead(NamedTuple):
    """One typed word's part in the evidence for a term."""

    evidence: float
    score: float
    origin: int
    term: int
    concept: int
    share: float
    """The typed word's share of the query, by IDF."""
    visitors: int
    is_held: bool
    """Whether the opened records have the typed word too."""


def click_evidence(reading: Reading) -> list[list[Lead]]:
    """The leads to each stem, the strongest stem and lead first. A typed word may lead to itself."""
    frozen, links = reading.frozen, reading.frozen.clicks
    if not (links and reading.words):
        return []
    owners = {word: n for n, concept in enumerate(reading.concepts) for word in concept.words}
    origins = {word: _origin(reading, word) for word in owners}
    idf = frozen.record_idf(np.array(list(origins.values())))
    weight = frozen.meta[CLICKS]["weight"]
    negated = {word for mention in reading.negated for word in mention.words}
    found: dict[str, list[Lead]] = {}
    for (word, origin), share in zip(origins.items(), (idf / idf.sum()).tolist(), strict=True):
        concept = reading.concepts[owners[word]]
        is_protected = not all(frozen.expandable[node] for node in (origin, concept.node) if node >= 0)
        if origin < 0 or is_protected or concept.is_identifier or word in negated:
            continue
        edges, key = frozen.edges(origin), frozen.keys[origin]
        scores = frozen.source_scores(CLICKS, edges)
        ends = zip(frozen.targets[edges][scores > 0].tolist(), scores[scores > 0].tolist(), strict=True)
        trust = share * (weight if frozen.hits[origin] else max(weight, 1))  # such a word has nothing to lose
        own = links.between(key, key).score
        for term, score in (*ends, (origin, own)):
            if score:
                visitors = links.between(key, frozen.keys[term]).visitors
                lead = Lead(trust * score, score, origin, term, owners[word], share, visitors, own > 0)
                found.setdefault(frozen.stems[term], []).append(lead)
    ranked = (sorted(leads, reverse=True) for leads in found.values())
    return sorted(ranked, key=lambda leads: -sum(lead.evidence for lead in leads))


def _origin(reading: Reading, word: Word) -> int:
    """The word as the log's queries were read, or else as it was corrected."""
    frozen = reading.frozen
    node = frozen.find(frozen.language.term_key(reading.query[word.start : word.end]))
    return node if node >= 0 and not word.correction else word.node
