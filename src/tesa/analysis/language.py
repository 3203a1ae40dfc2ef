"""`Language`: every step of text analysis that differs between languages.

A word's key stands for all its spellings and inflections, and a term's key is its words' keys joined by
spaces. Keys are for matching and are never shown. Stems are what a search engine's analyzer makes of a text.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Any

from tesa.analysis.conventions import Conventions
from tesa.analysis.engine import standard_words
from tesa.analysis.symbols import has_parting_symbol, has_telling_symbol, literal_key
from tesa.analysis.word_cache import word_cache
from tesa.analysis.words import BREAK, LONGEST_ACRONYM, TOKEN, Token, bare, is_label, is_shouted, split


class Language(ABC):
    code: str
    """Of ISO 639-1."""
    name: str
    """In English. In lower case it is the name of its analyzer in Elasticsearch and OpenSearch."""
    version = 2
    """Raise it whenever a text would get other keys or stems, and keep the old rules for what was stored."""
    wordnet = "eng"
    """Its code in the Open Multilingual Wordnet."""
    stop_words: frozenset[str]
    """Function words, as keys and as they are written. They are no terms, but survive inside a phrase."""
    fillers: frozenset[str]
    """Words that frame a topic and do not name one. Alone, they are never expanded and never added."""
    kinds: Mapping[str, Collection[str]] = {}
    """Terms whose kind, such as `people`, is known without a wordnet."""
    connectors: frozenset[str] = frozenset()
    """The stop words that a learned phrase may have inside it: `quality of life`."""
    has_forms = False
    """Whether a word has more forms than a rule can give, so that a graph keeps those that its texts use."""
    capitalises_nouns = False
    joints: tuple[str, ...] = ()
    """Where compounds are written as one word, what may stand between their parts."""
    conventions = Conventions()

    def __init__(self) -> None:
        self._key = word_cache(self.fold)
        self.stems = word_cache(self._stems)
        """The stems of a text. Two terms with the same stems find the same documents."""
        self.filler_keys = frozenset(map(self.fold, self.fillers))
        self.listed_kinds = {self.term_key(t): kind for kind, terms in self.kinds.items() for t in terms}

    @property
    def stored(self) -> dict[str, Any]:
        """What a graph or an index keeps, to be read with the same rules."""
        return {"language": self.code, "analysis_version": self.version}

    @abstractmethod
    def fold(self, token: str) -> str:
        """The key of a token. Case, accents and plurals fold; acronyms stay."""

    @abstractmethod
    def engine_tokens(self, text: str) -> list[str]:
        """The stems of a text, with an empty string where a stop word stood."""

    def unelided(self, text: str) -> str:
        """A text without the word that an apostrophe joins to its start: `eau` for `l'eau`."""
        return text

    def plain(self, text: str) -> str:
        """A word in lower case, as it is typed in haste: `hopital` for `l'Hôpital`."""
        return text.lower()

    def with_marks(self, plain: str) -> list[str]:
        """What a word may be if a mark that `plain` heeds was left out: `niños` for `ninos`, `l'eau`."""
        return []

    def lemma(self, word: str) -> str | None:
        """The form under which a dictionary lists a word, if the language has one and it does."""
        return None

    def both_numbers(self, text: str) -> list[str]:
        """The text in lower case, then its singular or plural where a rule gives it."""
        return [text.lower()]

    def tokens(self, text: str) -> list[Token]:
        """The tokens of a query, with their places."""
        key, shouted = self._key, is_shouted(text)
        return [
            Token(m.start(), m.start() + len(bare(m[0]) or m[0]), key(m[0].lower() if shouted else m[0]))
            for m in TOKEN.finditer(text)
        ]

    def is_word(self, key: str) -> bool:
        """Whether a token is a term by itself: not punctuation, a stop word, a number or a lone letter."""
        return key not in self.stop_words and not is_label(key) and key != BREAK

    def has_word(self, key: str) -> bool:
        """Whether any token of a term's key is a word."""
        return any(map(self.is_word, key.split()))

    def words(self, text: str) -> list[str]:
        """The keys of the single words of a text, in order."""
        return list(filter(self.is_word, map(self._key, split(text))))

    def term_key(self, text: str) -> str:
        """The key of a text taken as one term: `Beta-Blockers` gives `beta blocker`."""
        return " ".join(key for key in map(self._key, TOKEN.findall(text)) if key != BREAK)

    def rule_key(self, text: str) -> str:
        """The key of a rule's term, which may be a literal: `R & D` gives `r&d`."""
        return literal_key(text) if self.is_literal(text) else self.term_key(text)

    def name_key(self, text: str) -> str:
        """The key of a thesaurus's name: as a rule's, but `.NET` is not taken for every `net`."""
        key = self.term_key(text)
        return literal_key(text) if has_telling_symbol(text) or not self.has_word(key) else key

    def is_literal(self, text: str) -> bool:
        """Whether a term has only numbers, lone letters and stop words. It is matched as it is written."""
        return not self.has_word(self.term_key(text))

    def is_sought_as_written(self, name: str) -> bool:
        """True of a literal, and of a name whose words a query's punctuation would part, as `Node.js`."""
        return has_parting_symbol(name) or self.is_literal(name)

    def other_case(self, key: str) -> str:
        """An acronym's key as a plain word's, or the reverse: people type `hiv`, and `ACNE`."""
        return self.fold(key.lower() if key.isupper() else key.upper())

    def other_cases(self, text: str, key: str) -> list[str]:
        """A word's keys in the case that it was not typed in: `AIDS` and `AID` for `Aids`."""
        if len(key) > LONGEST_ACRONYM:
            return []
        found = [self.other_case(key)] if key.isupper() else [self.fold(text.upper()), self.other_case(key)]
        return [other for other in dict.fromkeys(found) if other.isupper() != key.isupper()]

    def _stems(self, text: str) -> str:
        return " ".join(filter(None, self.engine_tokens(text)))

    def engine_words(self, text: str) -> list[str]:
        """The words that an engine counts, as they were written."""
        return list(filter(self.stems, standard_words(text)))

    def needs_exact_field(self, label: str, ordinary: Collection[str]) -> bool:
        """Whether an analyzer changes the term's meaning, as with `AIDS` and `vitamin A`.

        `ordinary` holds the stems of plain words.
        """
        tokens = self.engine_tokens(label)
        words = label.replace("-", " ").split()
        if not tokens or not tokens[-1] or "A" in words or (not tokens[0] and sum(map(bool, tokens)) < 2):
            return True
        is_acronym = len(tokens) == 1 and label.rstrip("s").isupper()
        return is_acronym and (tokens[0] in ordinary or label.lower() in self.stop_words)
