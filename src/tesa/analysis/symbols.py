"""The keys of terms that their words alone do not tell: `311`, `R&D`, `C++`. These are called literals."""

import re

from tesa.analysis.words import is_word, term_key

LONGEST_LITERAL = 6  # parts between spaces

_SYMBOL = re.compile(r"[+#&]|(?<!\S)\.[^\W\d_]")
_TELLING_SYMBOL = re.compile(r"(?<!\S)[.#][^\W\d_]{2}|\w(?:\+\+|#)")
_PARTING_SYMBOL = re.compile(r"[+#&/]|\.[^\W\d_]{2}|\d\([a-z]\)")
_LITERAL_PART = re.compile(r"(?:(?<![^\s(])\.(?=[^\W\d_]{2}))?(?:[^\W_]|[+#&])+")
_AMPERSAND = re.compile(r"\s*&\s*")


def rule_key(text: str) -> str:
    """
    >>> [rule_key(text) for text in ("Tumours", "311", "R & D", "C++", "401(k)")]
    ['tumor', '311', 'r&d', 'c++', '401 k']
    """
    return literal_key(text) if is_literal(text) else term_key(text)


def name_key(text: str) -> str:
    """The key of a thesaurus's name: as a rule's, but `.NET` is not taken for every `net`.

    >>> [name_key(text) for text in ("Tumours", "R & D", ".NET", "Visual C++", "CD4+ cells")]
    ['tumor', 'r&d', '.net', 'visual c++', 'cd4 cell']
    """
    key = term_key(text)
    return literal_key(text) if _TELLING_SYMBOL.search(text) or not _has_word(key) else key


def is_literal(text: str) -> bool:
    """Whether a term has only numbers, lone letters and stop words. It is matched as it is written."""
    return not _has_word(term_key(text))


def is_sought_as_written(name: str) -> bool:
    """True of a literal, and of a name whose words a query's punctuation would part.

    >>> list(filter(is_sought_as_written, (".NET", "AT&T", "Node.js", "TCP/IP", "IL-6", "U.S. Army")))
    ['.NET', 'AT&T', 'Node.js', 'TCP/IP']
    """
    return bool(_PARTING_SYMBOL.search(name)) or is_literal(name)


def literal_key(text: str) -> str:
    return " ".join(_LITERAL_PART.findall(_AMPERSAND.sub("&", " ".join(text.lower().split()))))


def has_symbol(text: str) -> bool:
    """An engine's analyzer drops these, and so takes `C++` and `C#` for `c`."""
    return bool(_SYMBOL.search(text))


def _has_word(key: str) -> bool:
    return any(map(is_word, key.split()))


def has_telling_symbol(text: str) -> bool:
    """Whether a symbol tells the name from a plain word, as in `.NET` and `C++`."""
    return bool(_TELLING_SYMBOL.search(text))


def has_parting_symbol(text: str) -> bool:
    """Whether a query's punctuation would part the name's words, as in `AT&T` and `TCP/IP`."""
    return bool(_PARTING_SYMBOL.search(text))
