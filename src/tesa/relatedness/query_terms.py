"""A text as the terms that an index holds."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tesa.analysis.case import means_other_case
from tesa.analysis.language import Language
from tesa.analysis.words import BREAK
from tesa.index.protocol import Field, Index


def token_keys(texts: Sequence[str], index: Index, field: Field = "any") -> list[list[str]]:
    """The keys of each text's tokens, each word in the case that the corpus uses."""
    readings = [_readings(text, index.language()) for text in texts]
    keys = sorted({key for text in readings for word in text if len(word) > 1 for key in word})
    hits = dict(zip(keys, index.hit_counts([[key] for key in keys], field).tolist(), strict=True))
    return [[_choose(word, hits) if len(word) > 1 else word[0] for word in text] for text in readings]


def word_queries(texts: Sequence[str], index: Index) -> list[Counter[str]]:
    """The counts of each text's single words."""
    return [Counter(filter(index.language().is_word, keys)) for keys in token_keys(texts, index, "abstract")]


def required_terms(texts: Sequence[str], index: Index) -> list[list[str]]:
    """What a document must hold to hold each text: the phrase if any document has it, or else every word."""
    readings, is_word = token_keys(texts, index), index.language().is_word
    phrases = [" ".join(keys) if len(keys) > 1 and any(map(is_word, keys)) else "" for keys in readings]
    hits = index.hit_counts([[phrase] if phrase else [] for phrase in phrases])
    return [
        [phrase] if count else list(filter(is_word, keys))
        for keys, phrase, count in zip(readings, phrases, hits.tolist(), strict=True)
    ]


def _choose(keys: Sequence[str], hits: Mapping[str, int]) -> str:
    typed, other = keys[0], max(keys[1:], key=hits.__getitem__)
    return other if means_other_case(typed, hits[typed], hits[other]) else typed


def _readings(text: str, language: Language) -> list[list[str]]:
    """For each token its key as typed and then, for a word, its keys in the other case."""
    return [
        [key, *language.other_cases(text[start:end], key)] if language.is_word(key) else [key]
        for start, end, key in language.tokens(text)
        if key != BREAK
    ]
