"""The part of an abstract that shows why its record was found."""

import re
import unicodedata
from collections.abc import Iterable

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH

LENGTH = 300

_LEAD = 60  # characters before the match, to read it in its sentence
_OPENING = 3  # letters
_SLACK = 30  # characters by which a term may be longer in the text, through endings and punctuation


def excerpt(text: str, terms: Iterable[str], language: Language = ENGLISH) -> str:
    """The text's start, or else a window round the first of the `terms` that it holds. `…` marks a cut."""
    if len(text) <= LENGTH:
        return text
    begin, end = next(filter(None, (_place(text, term, language) for term in terms)), (0, 0))
    if end >= LENGTH and begin > _LEAD:
        start = min(begin - _LEAD, len(text) - LENGTH + 1)
        text = "…" + text[text.find(" ", start - 1, begin) + 1 or begin :]
    if len(text) <= LENGTH:
        return text
    return text[:LENGTH].rsplit(" ", 1)[0][: LENGTH - 1] + "…"


def _place(text: str, term: str, language: Language) -> tuple[int, int] | None:
    """Where the text first has the term's stems, and a place at or past their end."""
    prefix, star, _ = term.partition("*")
    wanted = language.stems(term).split()
    if not (prefix if star else wanted):
        return None
    # Stemming rewrites a word's end only, so few words need to be stemmed.
    opening = prefix if star else (wanted[0][:-1] or wanted[0])[:_OPENING]
    letters = text if star or text.isascii() else "".join(unicodedata.normalize("NFD", c)[0] for c in text)
    for found in re.finditer(rf"\b{re.escape(opening)}", letters, re.IGNORECASE):
        start, end = found.start(), found.start() + len(term) + _SLACK
        if star or language.stems(text[start:end]).split()[: len(wanted)] == wanted:
            return start, min(end, len(text))
    return None
