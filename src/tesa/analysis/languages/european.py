"""What the languages other than English share. Each states only how it differs.

Keys come from a few rules, and from no dictionary, so a stored graph outlasts a library's new word list.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import partial

from tesa.analysis.engine import standard_words
from tesa.analysis.language import Language
from tesa.analysis.word_cache import word_cache
from tesa.analysis.words import BREAK, LONGEST_ACRONYM, LONGEST_WORD, bare
from tesa.errors import TesaError, needs_extra

_ACRONYM = re.compile(rf"([A-ZÀ-Þ]{{2,{LONGEST_ACRONYM}}})s?")
_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


class European(Language):
    """A subclass sets `code`, `name`, `wordnet`, `connectors`, `conventions` and what it needs of these.

    bm25s and stopwordsiso must have the language's stop words, and simplemma its dictionary.
    """

    has_forms = True
    elisions = ""
    """The words that an apostrophe joins to the next: `l` for `l'eau`."""
    own_letters = ""
    """Letters that keep their accent, as it makes another word."""
    letters: Sequence[tuple[str, str]] = ()
    """Patterns for other ways to type a letter, each with its replacement."""
    endings: Sequence[tuple[str, str]] = ()
    """Patterns, each with its replacement, that give a singular and its plural one key."""
    more_stop_words = ""
    """Those that the Snowball list lacks. They must cover all that Lucene's analyzer removes."""
    topics = ""
    """Words that the libraries list as stop words, though people search for them."""

    def __init__(self) -> None:
        try:
            import bm25s.stopwords
            import stopwordsiso
            from simplemma.strategies import DictionaryLookupStrategy
            from simplemma.strategies.dictionaries import StreamDictionaryFactory
        except ImportError as error:
            raise TesaError(needs_extra(f"text in {self.name}", "languages")) from error
        words = DictionaryLookupStrategy(StreamDictionaryFactory())  # reads a word at a time, in 15 MB
        self._listed = word_cache(partial(words.get_lemma, lang=self.code))
        self._elided = re.compile(rf"^(?:{'|'.join(self.elisions.split()) or '$'})['’](?=\w)|['’]s$", re.I)
        self._own_letter = re.compile(f"([{self.own_letters or ' '}])")
        self._letters = [(re.compile(pattern), letter) for pattern, letter in self.letters]
        self._endings = [(re.compile(pattern), ending) for pattern, ending in self.endings]

        snowball = getattr(bm25s.stopwords, f"STOPWORDS_{self.name.upper()}")
        dropped = {*snowball, *self.more_stop_words.split()}
        self._dropped = dropped | set(map(self.plain, dropped))
        self.stop_words = frozenset(self._dropped - {*self.topics.split(), *self.plain(self.topics).split()})
        topics = set(map(self.fold, self.topics.split()))
        self.fillers = frozenset(
            word
            for word in stopwordsiso.stopwords(self.code)
            if word.isalpha() and self.fold(word) not in topics
        )
        super().__init__()

    def unelided(self, text: str) -> str:
        return self._elided.sub("", text) if "'" in text or "’" in text else text

    def plain(self, text: str) -> str:
        text = self.unelided(text).casefold()
        if not text.isascii():
            parts = self._own_letter.split(unicodedata.normalize("NFC", text).translate(_LIGATURES))
            parts[::2] = (_ACCENTS.sub("", unicodedata.normalize("NFKD", part)) for part in parts[::2])
            text = unicodedata.normalize("NFC", "".join(parts)).replace("’", "'")
        for pattern, letter in self._letters:
            text = pattern.sub(letter, text)
        return text

    def with_marks(self, plain: str) -> list[str]:
        marked = {_ACCENTS.sub("", unicodedata.normalize("NFD", own)): own for own in self.own_letters}
        accented = (plain[:at] + marked[c] + plain[at + 1 :] for at, c in enumerate(plain) if c in marked)
        elided = (re.sub(f"^{word}(?=[aehiou]..)", f"{word}'", plain) for word in self.elisions.split())
        return [word for word in (*accented, *elided) if word != plain]

    def fold(self, token: str) -> str:
        if not token[0].isalnum() or len(token) > LONGEST_WORD:
            return BREAK
        word = unicodedata.normalize("NFC", self.unelided(bare(token).rstrip(".")))
        if acronym := _ACRONYM.fullmatch(word):
            return self.plain(acronym[1]).upper()
        key = plain = self.plain(word).replace(" ", "")
        if plain in self.stop_words:  # `maïs` is not `mais`
            return plain if word.isascii() or word.lower() in self.stop_words else word.lower()
        if plain.isalpha():
            key = self.without_ending(plain)
        return (plain if key in self.stop_words else key) or BREAK

    def without_ending(self, word: str) -> str:
        for pattern, ending in self._endings:
            word = pattern.sub(ending, word, count=1)
        return word

    def engine_tokens(self, text: str) -> list[str]:
        words = map(self.unelided, standard_words(text.lower()))
        return ["" if word in self._dropped else self._stem(word) for word in words]

    def _stem(self, word: str) -> str:
        """A word's key serves as its stem: Lucene's analyzers for these languages cut little more."""
        return word if (key := self._key(word)) == BREAK else key

    def lemma(self, word: str) -> str | None:
        return self._listed(self.unelided(word)) if word else None
