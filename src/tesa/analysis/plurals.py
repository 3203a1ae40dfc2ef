"""The singular of a plural and the reverse, by rule."""

import re

from tesa.analysis.engine import stems
from tesa.analysis.english import IRREGULAR_PLURALS, NO_SINGULARS
from tesa.analysis.words import term_key

_WITHOUT_RULE = {*NO_SINGULARS, *IRREGULAR_PLURALS, *IRREGULAR_PLURALS.values()}


def both_numbers(text: str) -> list[str]:
    """The text in lower case, and its other number where that has the same key and the same stems.

    >>> both_numbers("Heart attack"), both_numbers("kidney biopsies")
    (['heart attack', 'heart attacks'], ['kidney biopsies', 'kidney biopsy'])
    """
    lower = text.lower()
    if lower.rpartition(" ")[2] in _WITHOUT_RULE:
        return [lower]
    if lower.endswith(("ss", "x", "ch", "sh")):
        other = lower + "es"
    elif lower.endswith("s"):
        other = re.sub(r"(?<=ss)es$|(?<=x)es$|(?<=[cs]h)es$|s$", "", re.sub(r"ies$", "ys", lower))
    else:
        other = re.sub(r"(?<=[^aeiou])y$", "ie", lower) + "s"
    is_same = term_key(other) == term_key(lower) and stems(other) == stems(lower)
    return [lower, other] if is_same else [lower]
