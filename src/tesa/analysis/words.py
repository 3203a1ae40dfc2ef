"""Splitting text into tokens, and folding each token into the key that stands for its word.

A term's key is its words' keys joined by spaces. Keys are for matching and are never shown.
"""

import re
import unicodedata
from typing import NamedTuple

from tesa.analysis import english
from tesa.analysis.word_cache import word_cache

ANALYSIS_VERSION = 1
"""A graph stores keys and stems. Raise this, and migrate them, whenever a text would get others."""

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
_ACCENTS = re.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+")
_ACRONYM = re.compile(rf"([A-Z]{{2,{LONGEST_ACRONYM}}})s?")
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"[ao]e(?=.)", "e"),
        (r"(?<=..)our(?=$|al|ed$|ing|abl|ite|hood|less|ful)", "or"),
        (r"(?<=...[iy])s(?=e$|ed$|er$|ing$|ation)", "z"),
        (r"(?<=[bt])re$", "er"),
        (r"sulph", "sulf"),
        (r"^leuc(?=[eo])", "leuk"),
        (r"(?<=gram)me$|(?<=log)ue$|(?<=^ag)e(?=ing)", ""),
    ]
]
_MAYBE_BRITISH = re.compile(r"[ao]e|our|[iy]s[eia]|re$|sulph|leuc|[mu]e$|ageing")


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


def tokens(text: str) -> list[Token]:
    """The tokens of a query, with their places."""
    shouted = is_shouted(text)
    return [
        Token(match.start(), match.start() + len(bare(match[0]) or match[0]), _cached_fold(match[0], shouted))
        for match in TOKEN.finditer(text)
    ]


@word_cache
def _cached_fold(token: str, shouted: bool = False) -> str:
    return fold(token.lower() if shouted else token)


def bare(token: str) -> str:
    """A token without the hyphen that joins it to the next."""
    return token.rstrip("-‐‑–")


def fold(token: str) -> str:
    """The key of a token. Case, accents, plurals, possessives and British spelling fold; acronyms stay.

    >>> fold("Tumours") == fold("tumor"), fold("Sjögren’s") == fold("sjogren"), fold("AIDS"), fold("aids")
    (True, True, 'AIDS', 'aid')
    """
    if not token[0].isalnum() or len(token) > LONGEST_WORD:
        return BREAK
    word = bare(token).rstrip(".")
    if not word.isascii():
        word = _ACCENTS.sub("", unicodedata.normalize("NFKD", word.replace("’", "'")))
        word = unicodedata.normalize("NFC", word).replace(" ", "")
    if word.endswith(("'s", "'S")):
        word = word[:-2]
    if acronym := _ACRONYM.fullmatch(word):
        return acronym[1]
    word = word.lower()
    if word in english.STOP_WORDS or not (word.isascii() and word.isalpha()):
        return word or BREAK
    word = _singular(word)
    if len(word) > 4 and _MAYBE_BRITISH.search(word):
        for pattern, american in _BRITISH:
            word = pattern.sub(american, word)
    return _ending(word)


def _singular(word: str) -> str:
    if word in english.IRREGULAR_PLURALS:
        return english.IRREGULAR_PLURALS[word]
    if len(word) < 4 or word in english.NOT_PLURALS:
        return word
    if word.endswith("es") and word[:-2] in english.NOT_PLURALS:
        return word[:-2]
    if word.endswith("ae"):
        return word[:-1]
    if word.endswith("s") and not word.endswith(("ss", "us", "is")) and word[:-1] not in english.STOP_WORDS:
        return word[:-1]
    return word


def _ending(word: str) -> str:
    """Cut what a plural leaves in doubt (virus-es, disease-s, diagnos-es), from the singular too."""
    if len(word) > 3 and word.endswith("ie"):
        return word[:-2] + "y"
    if len(word) > 6 and word.endswith("sis"):
        return word[:-3] + "ze" if word.endswith("ysis") else word[:-2]
    if word.endswith(("xe", "che", "she")) or (len(word) > 5 and word.endswith(("se", "oe"))):
        return word[:-1]
    return word


def is_word(key: str) -> bool:
    """Whether a token is a term by itself: not punctuation, a stop word, a number or a lone letter."""
    return key not in english.STOP_WORDS and not is_label(key) and key != BREAK


def is_label(key: str) -> bool:
    """Whether a token is a number or a lone letter, which tell `vitamin A` from `vitamin D`."""
    return key.isdigit() or (len(key) == 1 and key.isascii() and key.isalpha())


def words(text: str) -> list[str]:
    """The keys of the single words of a text, in order."""
    return [key for key in map(_cached_fold, split(text)) if is_word(key)]


def term_key(text: str) -> str:
    """The key of a text taken as one term.

    >>> term_key("Beta-Blockers") == term_key("beta blocker")
    True
    """
    return " ".join(key for key in map(_cached_fold, TOKEN.findall(text)) if key != BREAK)


def other_case(key: str) -> str:
    """An acronym's key as a plain word's, or the reverse: people type `hiv`, and `ACNE`."""
    return fold(key.lower() if key.isupper() else key.upper())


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


FILLER_KEYS = frozenset(map(fold, english.FILLERS))
LISTED_KINDS = {
    term_key(term): kind
    for kind, terms in (("people", english.GROUPS_OF_PEOPLE), ("offensive", english.OFFENSIVE))
    for term in terms
}
"""The keys whose kind is known without WordNet."""
