"""A text as the terms that an index holds."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tesa.analysis.words import BREAK, fold, is_word, other_case, tokens
from tesa.index.protocol import Field, Index

_STRAY_RATIO = 20  # one abstract that writes `mri` must not hide the thousands that write `MRI`


def token_keys(texts: Sequence[str], index: Index, field: Field = "any") -> list[list[str]]:
    """The keys of each text's tokens, each word in the case that the corpus uses."""
    readings = [_readings(text) for text in texts]
    keys = sorted({key for text in readings for word in text if len(word) > 1 for key in word})
    hits = dict(zip(keys, index.hit_counts([[key] for key in keys], field).tolist(), strict=True))
    return [[_choose(word, hits) if len(word) > 1 else word[0] for word in text] for text in readings]


def word_queries(texts: Sequence[str], index: Index) -> list[Counter[str]]:
    """The counts of each text's single words."""
    return [Counter(filter(is_word, keys)) for keys in token_keys(texts, index, "abstract")]


def required_terms(texts: Sequence[str], index: Index) -> list[list[str]]:
    """What a document must hold to hold each text: the phrase if any document has it, or else every word."""
    readings = token_keys(texts, index)
    phrases = [" ".join(keys) if len(keys) > 1 and any(map(is_word, keys)) else "" for keys in readings]
    hits = index.hit_counts([[phrase] if phrase else [] for phrase in phrases])
    return [
        [phrase] if count else list(filter(is_word, keys))
        for keys, phrase, count in zip(readings, phrases, hits.tolist(), strict=True)
    ]


def _choose(keys: Sequence[str], hits: Mapping[str, int]) -> str:
    """The key as typed, unless it has no hits or is a stray spelling of an acronym."""
    typed, commonest = keys[0], max(keys, key=hits.__getitem__)
    stray = commonest.isupper() and hits[commonest] >= _STRAY_RATIO * hits[typed]
    return commonest if stray or not hits[typed] else typed


def _readings(text: str) -> list[list[str]]:
    """For each token its key as typed and then, for a word, in the other case.

    The spelling is put in capitals as well as the key, which has lost the s of `Aids` and `sars`.
    """
    return [
        [token.key, fold(text[token.start : token.end].upper()), other_case(token.key)]
        if is_word(token.key)
        else [token.key]
        for token in tokens(text)
        if token.key != BREAK
    ]
