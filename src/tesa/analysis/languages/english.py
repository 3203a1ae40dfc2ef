"""English. Plurals, possessives and British spellings fold by rule."""

import re
import unicodedata

from tesa.analysis.engine import snowball, standard_words
from tesa.analysis.language import Language
from tesa.analysis.languages import english_words as english
from tesa.analysis.languages.english_conventions import CONVENTIONS
from tesa.analysis.words import BREAK, LONGEST_ACRONYM, LONGEST_WORD, bare

_ACCENTS = re.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+")
_ACRONYM = re.compile(rf"([A-Z]{{2,{LONGEST_ACRONYM}}})s?")
# Only in these roots: `Michael` is not `Michel`, nor `Petre` `Peter`.
_LIGATURE = re.compile(
    r"""
      (?: (?<=h)a(?=em) | (?<=..)a(?=em(?:i[ac]|o)) | (?<=p)a(?=e(?:d|ni)) | (?<=[cf])a(?=ec) | (?<=gyn)a
        | a(?=e(?:sth|sti|tio|ther)) | (?<=c)a(?=e(?:sar[ei]|sium|rul)) | (?<=[hl])a(?=e(?:o|t[eo]))
        | (?<=[ilmnr])a(?=ev) | (?<=pr)a(?=e[cst]) | (?<=chim)a | (?<=[lt])a(?=en[ai]) | (?<=hy)a(?=en)
        | o(?=e(?:dem|soph|str|uv)) | (?<=f)o(?=et) | (?<=rh|pn)o | (?<=c)o(?=e[lr]) | (?<=am|om)o(?=e[bo])
      ) e(?=.)
    """,
    re.VERBOSE,
)
_RE_ENDING = re.compile(r"(?:(?<=met|lit|mit|nit|oit|tit|ent|eat|ect|ept|fib|lib|sab|omb)|(?<=lust|mest))re$")
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"(?<=..)our(?=$|al|ed$|ing|abl|ite|hood|less|ful)", "or"),
        (r"(?<=...[iy])s(?=e$|ed$|er$|ing$|ation)", "z"),
        (r"sulph", "sulf"),
        (r"^leuc(?=[eo])", "leuk"),
        (r"(?<=gram)me$|(?<=log)ue$|(?<=^ag)e(?=ing)", ""),
    ]
]
_MAYBE_BRITISH = re.compile(r"[ao]e|our|[iy]s[eia]|re$|sulph|leuc|[mu]e$|ageing")

_WITHOUT_RULE = {*english.NO_SINGULARS, *english.IRREGULAR_PLURALS, *english.IRREGULAR_PLURALS.values()}


class English(Language):
    code, name = "en", "English"
    stop_words, fillers = english.STOP_WORDS, english.FILLERS
    kinds = {"people": english.GROUPS_OF_PEOPLE, "offensive": english.OFFENSIVE}  # noqa: RUF012
    connectors = frozenset({"of"})
    conventions = CONVENTIONS
    _british = ((_LIGATURE, "e"), (_RE_ENDING, "er"), *_BRITISH)
    _irregular = english.IRREGULAR_FORMS

    def fold(self, token: str) -> str:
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
        word = self._irregular.get(word) or _singular(word)
        if len(word) > 4 and _MAYBE_BRITISH.search(word):
            for pattern, american in self._british:
                word = pattern.sub(american, word)
        return _ending(word)

    def engine_tokens(self, text: str) -> list[str]:
        """As the `english` analyzer gives them.

        >>> English().engine_tokens("Crohn's disease of the colon")
        ['crohn', 'diseas', '', '', 'colon']
        """
        return [
            _stem(word[:-2] if word.endswith(("'s", "’s")) else word) for word in standard_words(text.lower())
        ]

    def _stems(self, text: str) -> str:
        is_plain_word = text.isalpha() and text.islower()  # as most are
        return _stem(text) if is_plain_word else super()._stems(text)

    def both_numbers(self, text: str) -> list[str]:
        """
        >>> English().both_numbers("Heart attack"), English().both_numbers("kidney biopsies")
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
        is_same = self.term_key(other) == self.term_key(lower) and self.stems(other) == self.stems(lower)
        return [lower, other] if is_same else [lower]


class FirstEnglish(English):
    """For the graphs and indexes that were stored with version 1, which folded every `ae` and `oe`."""

    version = 1
    _british = ((re.compile(r"[ao]e(?=.)"), "e"), (re.compile(r"(?<=[bt])re$"), "er"), *_BRITISH)
    _irregular = {}  # noqa: RUF012


def _stem(word: str) -> str:
    return "" if word in english.ENGINE_STOP_WORDS else snowball("porter", word) if len(word) > 2 else word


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
