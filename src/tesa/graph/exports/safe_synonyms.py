"""The synonyms that are safe where a match on one counts as much as a match on what was typed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tesa.frozen.edge_weights import WORDNETS
from tesa.frozen.edits import edge_between
from tesa.frozen.frozen import OFFENSIVE, RULES, SCALE, SHARES, SYNONYM, VECTOR_SCALE, Frozen
from tesa.graph.exports.selection import Selection
from tesa.graph.exports.triggers import is_blocked, may_trigger, needs_backing, spellings, survives_analysis

_LEAST_WEIGHT = 0.7  # what WordNet alone gives a link that it is sure of
_MOST = 6  # for one term; each is a clause in every field that is searched
_RIVAL_SHARE = 0.3  # a sense competes if its best edge has this share of the weight of its source's best
_LEAST_COSINE = 0.6  # below this, WordNet's synonyms are as loose as `wavelet` and `ripple`
_RELIABLE = 5  # documents that make a term's vector worth believing
_LEAST_ACRONYM_SHARE = 0.85  # of an acronym's definitions
_SHORT = 3  # letters; a rare acronym this short has other meanings that the corpus never met
_ESTABLISHED = 50  # documents that a short acronym needs
_NO_NOUN = re.compile(r"\(wordnet:\d+[asvr]\)$")
_LEARNED = frozenset({"tesa_similarity", *SHARES})


class Synonyms(NamedTuple):
    node: int
    spellings: list[str]
    others: list[str]
    worth: tuple[bool, int, int]
    """A sort key: whether a rule wrote it, then the records it could find in the catalogue and corpus."""


def safe_synonyms(selection: Selection) -> Iterator[Synonyms]:
    """The spellings and safe synonyms of each term that has any."""
    if SYNONYM not in selection.relations:
        return
    frozen, at = selection.frozen, selection.edges
    strong = (frozen.relations[at] == SYNONYM) & (frozen.weights[at] / SCALE >= _LEAST_WEIGHT)
    edges = defaultdict(list)
    for origin, edge in zip(selection.origins[strong].tolist(), at[strong].tolist(), strict=True):
        edges[origin].append(edge)
    spelled = np.flatnonzero(selection.scope & (np.diff(frozen.variants.arrays["offsets"]) > 0))
    for node in sorted({*edges, *spelled.tolist()}):
        if may_trigger(frozen, node):
            found = _synonyms(frozen, node, edges[node])
            if found.others or len(found.spellings) > 1:
                yield found


def _synonyms(frozen: Frozen, node: int, edges: list[int]) -> Synonyms:
    label, *variants = spellings(frozen, node)
    own = [label, *(text for text in variants if not is_blocked(frozen, node, text))]
    taken = set(map(frozen.language.stems, own))
    others: list[str] = []
    targets: list[int] = []
    ruled = False
    for edge in edges:
        target, sources = int(frozen.targets[edge]), frozen.edge_sources(frozen.scores[edge].tolist())
        if not survives_analysis(frozen, target):
            continue
        if RULES in sources or (len(targets) < _MOST and _is_safe(frozen, node, edge, sources)):
            for text in spellings(frozen, target):
                if frozen.language.stems(text) not in taken and not is_blocked(frozen, node, text):
                    taken.add(frozen.language.stems(text))
                    others.append(text)
            targets.append(target)
            ruled |= RULES in sources
    found = targets or [node]
    worth = ruled, int(frozen.catalog_frequency[found].sum()), int(frozen.frequency[found].sum())
    return Synonyms(node, own, others, worth)


def _is_safe(frozen: Frozen, node: int, edge: int, sources: dict[str, float]) -> bool:
    target = int(frozen.targets[edge])
    if frozen.kinds[target] == OFFENSIVE or needs_backing(frozen, edge):
        return False
    ours, theirs = f" {frozen.stems[node]} ", f" {frozen.stems[target]} "
    if ours in theirs or theirs in ours:
        return False  # `serratus muscle` finds nothing new for `serratus`, and the reverse finds too much
    if any(_is_short(frozen, end) or _has_rival_senses(frozen, end) for end in (node, target)):
        return False
    named = sources.keys() - _LEARNED
    if not named or named - {*WORDNETS, "acronym"}:
        return True  # the vocabulary, the user's own thesaurus, or a graph made by hand
    if sources.get("acronym", 0) >= _LEAST_ACRONYM_SHARE:
        return _cosine(frozen, node, target) >= _LEAST_COSINE or not frozen.vectors.shape[1]
    return not named.isdisjoint(WORDNETS) and _is_borne_out(frozen, node, edge)


def _is_borne_out(frozen: Frozen, node: int, edge: int) -> bool:
    """Whether WordNet's link joins two nouns, strongly both ways, that the corpus uses alike."""
    target, sense = int(frozen.targets[edge]), int(frozen.edge_senses[edge])
    back = edge_between(frozen, target, node)
    if back < 0 or frozen.weights[back] / SCALE < _LEAST_WEIGHT:
        return False
    if sense >= 0 and _NO_NOUN.search(frozen.senses[sense]):
        return False  # `versatile` and `various`
    if any(frozen.labels[end][0].isdigit() for end in (node, target)):
        return False  # `60 minutes` and `hours`
    is_measured = min(frozen.frequency[node], frozen.frequency[target]) >= _RELIABLE
    return bool(is_measured) and _cosine(frozen, node, target) >= _LEAST_COSINE


def _is_short(frozen: Frozen, node: int) -> bool:
    """Whether a term is an abbreviation too short to mean one thing."""
    label = frozen.labels[node]
    size = sum(map(str.isalnum, label.removesuffix("s")))
    if size > _SHORT or (label.islower() and len(label) >= _SHORT):
        return False
    return size < _SHORT or bool(frozen.documents and frozen.frequency[node] < _ESTABLISHED)


def _has_rival_senses(frozen: Frozen, node: int) -> bool:
    """Whether one source gives a term several likely senses. Two sources' are usually one meaning."""
    edges = frozen.edges(node)
    best: dict[str, tuple[int, int]] = {}
    for sense, weight in zip(frozen.edge_senses[edges].tolist(), frozen.weights[edges].tolist(), strict=True):
        if sense >= 0:
            name, _, origin = frozen.senses[sense].rpartition("(")
            first, top = best.setdefault(origin.partition(":")[0] if name else "", (sense, weight))
            if sense != first and weight >= _RIVAL_SHARE * top:
                return True
    return False


def _cosine(frozen: Frozen, a: int, b: int) -> float:
    return float(frozen.vectors[a].astype(np.float32) @ frozen.vectors[b]) / VECTOR_SCALE**2
