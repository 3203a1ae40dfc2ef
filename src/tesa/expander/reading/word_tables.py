"""Tables of a graph's words and phrases, which are made once for a graph and all its rules."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tesa.analysis.language import Language
from tesa.analysis.spelling import Speller
from tesa.expander.reading import constants
from tesa.frozen.frozen import Frozen
from tesa.storage import Array


class WordTables(NamedTuple):
    """They name terms by key, since a rule's new term shifts the nodes' numbers."""

    speller: Speller
    keys: dict[str, str]
    """The key of each of the speller's words."""
    beginnings: set[str]
    """The runs of words that start one of the graph's phrases."""


def word_tables(frozen: Frozen) -> WordTables:
    if "words" not in frozen.shared:
        frozen.shared["words"] = _made(frozen)
    tables: WordTables = frozen.shared["words"]
    return tables


def _made(frozen: Frozen) -> WordTables:
    spaces = np.flatnonzero(frozen.keys.arrays["text"] == ord(" "))
    is_phrase = np.zeros(len(frozen.keys), bool)
    is_phrase[frozen.keys.arrays["offsets"].searchsorted(spaces, "right") - 1] = True
    is_searched = frozen.has_catalog or frozen.documents <= constants.SMALL_CORPUS
    is_meant = (frozen.frequency >= constants.LEAST_MEANT) | (is_searched & (frozen.reach > 0))
    nodes, shares = np.flatnonzero(is_meant & ~is_phrase), typing_shares(frozen)
    nodes = nodes[np.argsort(-shares[nodes], kind="stable")]

    language, places = frozen.language, dict[str, int]()
    for at, word in enumerate(map(language.plain, frozen.labels.take(nodes))):
        if word.isalpha() or (word := plain_letters(language, word)).isalpha():
            places.setdefault(word, at)
    nodes = nodes[list(places.values())]
    return WordTables(
        Speller(dict(zip(places, shares[nodes].tolist(), strict=True)), language.conventions.sounds),
        dict(zip(places, frozen.keys.take(nodes), strict=True)),
        beginnings(frozen.keys.take(np.flatnonzero(is_phrase))),
    )


def typing_shares(frozen: Frozen) -> Array:
    """How likely each term is to be typed: by the catalogue first, and by the corpus second."""
    corpus, catalog = (n / max(n.sum(), 1) for n in (frozen.frequency, frozen.catalog_frequency))
    weight = constants.CATALOG_PRIOR if catalog.any() else 0.0
    shares: Array = np.maximum(weight * catalog + (1 - weight) * corpus, (1 - weight) / corpus_size(frozen))
    return shares


def corpus_size(frozen: Frozen) -> int:
    """The corpus's size in words, each counted once for a document."""
    return max(int(frozen.frequency.sum()), constants.LEAST_CORPUS)


def plain_letters(language: Language, text: str) -> str:
    return language.plain(text).replace("'", "").replace("’", "")


def beginnings(keys: Iterable[str]) -> set[str]:
    """The runs of words that some key goes on from.

    >>> sorted(beginnings(["high blood pressure", "flu"]))
    ['high', 'high blood']
    """
    shorter = {key.rpartition(" ")[0] for key in keys} - {""}
    return shorter | beginnings(shorter) if shorter else shorter
