"""Splitting text into tokens, in the same way for every language."""

import re
import unicodedata
from typing import NamedTuple

BREAK = "."
"""The key of all punctuation. No phrase crosses it."""

LONGEST_WORD = 64  # longer runs of letters are sequences and hashes
LONGEST_ACRONYM = 5  # longer runs of capitals are nearly always words in a heading

# A token keeps the hyphen that follows it, so that a phrase can be shown as it was written.
TOKEN = re.compile(
    r"""
      [A-Z]\.(?=\s[a-z])                                    # the E. of E. coli ends no sentence
    | [^\W_]+ (?: [\u0300-\u036f'’]+ [^\W_]+ )* [\u0300-\u036f]* [-‐‑–]?
    | [^\w\s'’‐‑-] | (?<!\S)-+(?!\S) | --
    """,
    re.VERBOSE,
)
_AFTER_INITIAL = re.compile(r"\. (?=[a-z])(?<=[A-Z]\. )")


class Token(NamedTuple):
    start: int
    end: int
    key: str


def split(text: str) -> list[str]:
    """The tokens of a corpus's text."""
    return TOKEN.findall(text.lower() if is_shouted(text) else text)


def chunks(text: str) -> list[str]:
    """A text cut at spaces, such that splitting each chunk gives the tokens of the whole.

    >>> chunks("In E. coli (K-12).")
    ['In', 'E.\\tcoli', '(K-12).']
    """
    return _AFTER_INITIAL.sub(".\t", text.lower() if is_shouted(text) else text).split(" ")


def is_shouted(text: str) -> bool:
    """In a text that is all capitals, capitals mark no acronym."""
    return text.isupper() and text.count(" ") > 2


def bare(token: str) -> str:
    """A token without the hyphen that joins it to the next."""
    return token.rstrip("-‐‑–")


def is_label(key: str) -> bool:
    """Whether a token is a number or a lone letter, which tell `vitamin A` from `vitamin D`."""
    return key.isdigit() or (len(key) == 1 and key.isascii() and key.isalpha())


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    plain = "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))
    return plain if plain.isascii() else text


def join(spellings: list[str]) -> str:
    """Tokens as readable text.

    >>> join(split("IL-6 receptor-"))
    'IL-6 receptor'
    """
    return bare("".join(token if token != bare(token) else token + " " for token in spellings).rstrip())
