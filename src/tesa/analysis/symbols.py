"""The keys of terms that their words alone do not tell: `311`, `R&D`, `C++`. These are called literals."""

import re

LONGEST_LITERAL = 6  # parts between spaces

_SYMBOL = re.compile(r"[+#&]|(?<!\S)\.[^\W\d_]")
_TELLING_SYMBOL = re.compile(r"(?<!\S)[.#][^\W\d_]{2}|\w(?:\+\+|#)")
_PARTING_SYMBOL = re.compile(r"[+#&/]|\.[^\W\d_]{2}|\d\([a-z]\)")
_LITERAL_PART = re.compile(r"(?:(?<![^\s(])\.(?=[^\W\d_]{2}))?(?:[^\W_]|[+#&])+")
_AMPERSAND = re.compile(r"\s*&\s*")


def literal_key(text: str) -> str:
    return " ".join(_LITERAL_PART.findall(_AMPERSAND.sub("&", " ".join(text.lower().split()))))


def has_symbol(text: str) -> bool:
    """An engine's analyzer drops these, and so takes `C++` and `C#` for `c`."""
    return bool(_SYMBOL.search(text))


def has_telling_symbol(text: str) -> bool:
    """Whether a symbol tells the name from a plain word, as in `.NET` and `C++`."""
    return bool(_TELLING_SYMBOL.search(text))


def has_parting_symbol(text: str) -> bool:
    """Whether a query's punctuation would part the name's words, as in `AT&T` and `TCP/IP`."""
    return bool(_PARTING_SYMBOL.search(text))
