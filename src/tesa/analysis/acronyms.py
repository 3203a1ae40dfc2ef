"""Learning acronyms from definitions of the form "long form (ABBR)"."""

from collections import Counter

import numpy as np

from tesa.analysis.stream import Stream, Vocabulary
from tesa.analysis.words import BREAK, is_label, is_word

_WINDOW = 8  # tokens before the bracket that may belong to the long form


def learn_acronyms(stream: Stream, vocabulary: Vocabulary) -> Counter[tuple[str, str]]:
    """How often each pair of keys (short form, long form) is defined."""
    spellings, names = vocabulary.spelling_list, vocabulary.key_list
    opens = np.array([spelling in ("(", "[") for spelling in spellings])
    closes = np.array([spelling in (")", "]", ";", ",") for spelling in spellings])
    capitals = np.array(
        [sum(map(str.isupper, spelling)) >= 2 and len(spelling) < 10 for spelling in spellings]
    )
    hyphen = np.array([spelling.endswith("-") for spelling in spellings])

    found: Counter[tuple[str, str]] = Counter()
    for block in stream.blocks():
        tokens = np.pad(block.tokens, (_WINDOW, 3), constant_values=block.tokens[-1])
        brackets = np.flatnonzero(opens[tokens])
        brackets = brackets[capitals[tokens[brackets + 1]]]
        for size in (1, 2):  # (MI), and (IL-6)
            at = brackets[closes[tokens[brackets + size + 1]] & (hyphen[tokens[brackets + 1]] == (size == 2))]
            for row in tokens[at[:, None] + np.arange(-_WINDOW, size + 1)].tolist():
                short = [names[key] for key in vocabulary.key_of[row[_WINDOW + 1 :]].tolist()]
                before = [names[key] for key in vocabulary.key_of[row[:_WINDOW]].tolist()]
                if BREAK not in short and (long := long_form("".join(short).lower(), before)):
                    found[" ".join(short), long] += 1
    return found


def long_form(letters: str, before: list[str]) -> str | None:
    """The shortest run of the last words that starts with the first letter and holds the rest in order.

    This is the rule of Schwartz and Hearst (2003). Words whose initials are the letters come before it.

    >>> long_form("mi", ["after", "acute", "myocardial", "infarction"])
    'myocardial infarction'
    """
    initials = before[-len(letters) :]
    if "".join(word[0] for word in initials).lower() == letters and is_word(initials[0]):
        return " ".join(initials)
    for size in range(1, min(len(before), len(letters) + 2) + 1):
        first = before[-size]
        if first == BREAK:
            break
        if first[0].lower() == letters[0] and (is_word(first) or (is_label(first) and first != "a")):
            text = " ".join(before[-size:])
            rest = iter(text.lower()[1:])
            if len(text) > len(letters) + 2 and all(letter in rest for letter in letters[1:]):
                return text if letters not in text.lower().split(" ") else None
    return None
