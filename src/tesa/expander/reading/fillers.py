"""The words that frame a query's topic and do not name it: `effects`, `study`."""

import re

from tesa.analysis.language import Language
from tesa.expander.reading.query_words import Word


def with_fillers(language: Language, query: str, words: list[Word]) -> list[Word]:
    """The words with `is_filler` set. `lead` is a filler in `lead to`, and a topic in `lead in water`."""
    return [
        word._replace(is_filler=True)
        if word.key in language.filler_keys and not _is_topic(language, query, word)
        else word
        for word in words
    ]


def _is_topic(language: Language, query: str, word: Word) -> bool:
    conventions, typed = language.conventions, query[word.start : word.end].lower()
    if typed not in conventions.topical_fillers:
        return False
    around = query[max(word.start - 20, 0) : word.end + 20].lower()
    return not any(typed in frame and re.search(rf"\b{frame}\b", around) for frame in conventions.frames)
