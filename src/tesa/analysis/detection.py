"""Telling the language of a collection from a sample of its texts."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from tesa.analysis.languages import ENGLISH

_TEXTS, _CHARACTERS = 200, 300  # more change nothing
_ENGLISH_SHARE = 0.1  # of all words; English prose has 0.11 to 0.22 stop words of three letters or more
_SURE = 0.8  # a name or a few words seldom reach this probability
_LEAST_SHARE = 0.2  # of the texts; lists of names have 0.01 that surely look like any one language
_AGREEING = 0.5  # of the texts; a list of names may look like a language as a whole, but few of them do
_NO_LANGUAGE = ("zxx", "la")  # Latin is the names of species


def detect(texts: Sequence[str]) -> str:
    """The ISO 639 code that the texts surely have, singly or together. Names and products count as English.

    >>> detect(["La qualité de l'eau des rivières et des lacs"]), detect(["Jean Dupont", "Los Angeles"])
    ('fr', 'en')
    """
    sample = [text[:_CHARACTERS] for text in texts[:: len(texts) // _TEXTS + 1]]
    words = " ".join(sample).lower().split()
    if sum(len(word) > 2 and word in ENGLISH.stop_words for word in words) >= _ENGLISH_SHARE * len(words):
        return "en"  # without the model, which takes half a second and 100 MB
    guesses = [guess for guess in map(_identifier().classify, sample) if guess[0] not in _NO_LANGUAGE]
    for code, n in Counter(code for code, sure in guesses if sure >= _SURE).most_common(1):
        if n >= _LEAST_SHARE * len(sample):
            return str(code)
    code, sure = _identifier().classify(" ".join(sample))  # titles are too short to be sure of one by one
    agreeing = sum(guess == code for guess, _ in guesses)
    return str(code) if sure >= _SURE and agreeing >= _AGREEING * len(sample) else "en"


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
