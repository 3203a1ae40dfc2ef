"""Learning acronyms from definitions of the form "long form (ABBR)"."""

from collections import Counter

import numpy as np

from tesa.analysis.language import Language
from tesa.analysis.stream import Stream, Vocabulary
from tesa.analysis.words import BREAK, is_label

_WINDOW = 12  # tokens before the bracket that may belong to the long form


def learn_acronyms(stream: Stream, vocabulary: Vocabulary) -> Counter[tuple[str, str]]:
    """How often each pair of keys (short form, long form) is defined."""
    spellings, names = vocabulary.spelling_list, vocabulary.key_list
    opens = np.array([spelling in ("(", "[") for spelling in spellings])
    closes = np.array([spelling in (")", "]", ";", ",") for spelling in spellings])
    capitals = np.array(
        [sum(map(str.isupper, spelling)) >= 2 and len(spelling) < 10 for spelling in spellings]
    )
    read = [
        ("and" if text == "&" else names[key])
        for text, key in zip(spellings, vocabulary.key_of.tolist(), strict=True)
    ]
    hyphen = np.array([spelling.endswith("-") for spelling in spellings])

    found: Counter[tuple[str, str]] = Counter()
    for block in stream.blocks():
        tokens = np.pad(block.tokens, (_WINDOW, 3), constant_values=block.tokens[-1])
        brackets = np.flatnonzero(opens[tokens])
        brackets = brackets[capitals[tokens[brackets + 1]]]
        for size in (1, 2):  # (MI), and (IL-6)
            at = brackets[closes[tokens[brackets + size + 1]] & (hyphen[tokens[brackets + 1]] == (size == 2))]
            for row in tokens[at[:, None] + np.arange(-_WINDOW, size + 1)].tolist():
                short, before = [read[n] for n in row[_WINDOW + 1 :]], [read[n] for n in row[:_WINDOW]]
                if BREAK not in short and (
                    long := long_form("".join(short).lower(), before, vocabulary.language)
                ):
                    found[" ".join(short), long] += 1
    return found


def long_form(letters: str, before: list[str], language: Language) -> str | None:
    """The shortest run of the last words that starts with the first letter and holds the rest in order.

    This is the rule of Schwartz and Hearst (2003). Words whose initials are the letters come before it.

    >>> from tesa.analysis.languages import ENGLISH
    >>> long_form("mi", ["after", "acute", "myocardial", "infarction"], ENGLISH)
    'myocardial infarction'
    >>> long_form("cdc", ["the", "center", "for", "disease", "control", "and", "prevention"], ENGLISH)
    'center for disease control and prevention'
    """
    if BREAK in before:
        before = before[len(before) - before[::-1].index(BREAK) :]
    words = [at for at, key in enumerate(before) if key not in language.stop_words]
    for places in (range(len(before))[-len(letters) :], words[-len(letters) :]):
        if "".join(before[at][0] for at in places).lower() == letters and language.is_word(before[places[0]]):
            return " ".join(before[places[0] :])
    longest = len(before) - min(words[-len(letters) - 2 :], default=len(before))  # stop words are not counted
    for size in range(1, longest + 1):
        first = before[-size]
        if first[0].lower() == letters[0] and (language.is_word(first) or (is_label(first) and first != "a")):
            text = " ".join(before[-size:])
            rest = iter(text.lower()[1:])
            if len(text) > len(letters) + 2 and all(letter in rest for letter in letters[1:]):
                return text if letters not in text.lower().split(" ") else None
    return None
