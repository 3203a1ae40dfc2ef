"""The graph's word that a slip was probably meant to be."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tesa.analysis.spelling import SHORTEST_SLIP, Speller
from tesa.analysis.word_cache import word_cache
from tesa.expander.reading import constants
from tesa.graph.frozen import Frozen
from tesa.storage import Array

_NO_PLAIN_PLURAL = ("s", "x", "y", "ch", "sh", "ed", "ic")
_INFLECTED = re.compile(r"(.{3,}?)(?:ed|ing|ers?|est|ly)")


class Mended(NamedTuple):
    text: str
    node: int
    confidence: float


class Corrector:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen = frozen
        self.correct = word_cache(self._correct, constants.CACHED_WORDS)

    def _correct(self, text: str, key: str, node: int) -> Mended | None:
        """None for a word that a thesaurus or the catalogue has, or that the corpus has often."""
        frozen = self._frozen
        if node >= 0 and (frozen.frequency[node] > constants.MOST_SLIPS or frozen.catalog_frequency[node]):
            return None
        plain = text.replace("'", "").replace("’", "")
        if (
            len(plain) < SHORTEST_SLIP
            or not (key.islower() and plain.isalpha())
            or self._is_listed(text, key)
        ):
            return None
        if not (plain[1:].islower() or plain.isupper()):  # `qSOFA` was typed with care
            return None
        speller, nodes = self._vocabulary
        own_share = self._shares.item(node) if node >= 0 else 0.0
        found = speller.correct(plain, own_share)
        if not found or nodes[found.word] == node:
            return None
        label = frozen.labels[nodes[found.word]]
        # Without its s, a label may be no word: `diabetes`, `studies`.
        keeps_label = "'" in label or label.endswith("es") or not label.islower()
        return Mended(label if keeps_label else found.word, nodes[found.word], round(found.confidence, 2))

    def _is_listed(self, text: str, key: str) -> bool:
        """A thesaurus lists `hike`, and leaves out `hiked` and `hiking`."""
        bases = []
        if match := _INFLECTED.fullmatch(text.lower()):
            stem = match[1]
            bases = [stem, stem + "e", stem[:-1] if stem[-1] == stem[-2] else stem]
        return any(map(self._frozen.in_dictionary, [key, *map(self._frozen.language.fold, bases)]))

    @cached_property
    def _shares(self) -> Array:
        """How likely each node is to be typed: by the catalogue first, and by the corpus second."""
        frozen = self._frozen
        corpus, catalog = (n / max(n.sum(), 1) for n in (frozen.frequency, frozen.catalog_frequency))
        weight = constants.CATALOG_PRIOR if catalog.any() else 0.0
        shares: Array = (weight * catalog + (1 - weight) * corpus).astype(np.float32)
        return shares

    @cached_property
    def _vocabulary(self) -> tuple[Speller, dict[str, int]]:
        """A speller of the graph's words, with the common ones in both numbers, and the node of each."""
        frozen = self._frozen
        used = np.flatnonzero((frozen.frequency >= constants.LEAST_MEANT) | (frozen.catalog_frequency > 0))
        used = used[np.argsort(-self._shares[used], kind="stable")]
        shares: dict[str, float] = defaultdict(float)
        nodes: dict[str, int] = {}
        rows = used.tolist(), frozen.labels.take(used), self._shares[used].tolist()
        for node, label, share in zip(*rows, strict=True):
            word = label.lower().replace("'", "").replace("’", "")
            if word.isalpha():
                shares[word] += share
                nodes.setdefault(word, node)
        common = (frozen.frequency >= constants.RELIABLE_DOCUMENTS) | (frozen.catalog_frequency > 0)
        for word, node in [(word, node) for word, node in nodes.items() if common[node]]:
            is_plural = word.endswith("s") and not frozen.keys[node].lower().startswith(word)
            other = word[:-1] if is_plural else word + "s"
            if other not in nodes and (is_plural or not word.endswith(_NO_PLAIN_PLURAL)):
                shares[other], nodes[other] = constants.OTHER_NUMBER * shares[word], node
        return Speller(shares), nodes
