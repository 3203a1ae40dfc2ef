"""The keys of the terms that rules name. Some have no word, and so no ordinary key: `311`, `R&D`, `C++`."""

import re

from tesa.analysis.words import is_word, term_key

_SYMBOL = re.compile(r"[+#&]")
_LITERAL_PART = re.compile(r"(?:[^\W_]|[+#&])+")
_AMPERSAND = re.compile(r"\s*&\s*")


def rule_key(text: str) -> str:
    """
    >>> [rule_key(text) for text in ("Tumours", "311", "R & D", "C++", "401(k)")]
    ['tumor', '311', 'r&d', 'c++', '401 k']
    """
    return literal_key(text) if is_literal(text) else term_key(text)


def is_literal(text: str) -> bool:
    """Whether a term has only numbers, lone letters and stop words. It is matched as it is written."""
    return not any(is_word(key) for key in term_key(text).split())


def literal_key(text: str) -> str:
    return " ".join(_LITERAL_PART.findall(_AMPERSAND.sub("&", " ".join(text.lower().split()))))


def has_symbol(text: str) -> bool:
    """An engine's analyzer drops these, and so takes `C++` and `C#` for `c`."""
    return bool(_SYMBOL.search(text))
