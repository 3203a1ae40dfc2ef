"""A thesaurus with its names folded into keys, and its links readable in both directions."""

from collections import defaultdict

from tesa.analysis.english import STOP_WORDS
from tesa.analysis.symbols import is_sought_as_written, literal_key, name_key
from tesa.analysis.words import is_word, term_key
from tesa.builder import constants
from tesa.thesauri.entry import Entry, Thesaurus
from tesa.thesauri.names import has_key


class KeyedThesaurus:
    """Entries go by their ids, and terms by their keys."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self.source = thesaurus.source
        self.general = thesaurus.source == "wordnet"
        """Whether it is of general English, so that the corpus must bear out what it says."""
        self.entries = {entry.id: entry for entry in thesaurus.entries}
        self.spellings: dict[str, list[str]] = defaultdict(list)
        self.dictionary: set[str] = set()
        """The keys of `spellings`, without WordNet's idioms."""
        self.names: dict[str, list[str]] = {}
        """For each entry, the terms that may be added for it."""
        self.priors: dict[str, dict[str, float]] = defaultdict(dict)
        """For each term, its entries, and how often it means each in general use."""
        self.weights = {
            (entry.id, name_key(name)): weight
            for entry in thesaurus.entries
            for name, weight in entry.weights
        }
        """For an entry and one of its terms, the factor that the file gives it."""
        self.literals: dict[str, str] = {}
        """The keys of the terms that a query must be searched for as written, by their literal keys."""
        self.narrower: dict[str, list[str]] = defaultdict(list)
        self.related: dict[str, set[str]] = defaultdict(set)
        for entry in thesaurus.entries:
            self._add(entry)

    def sense_name(self, id: str) -> str:
        entry = self.entries[id]
        return f"{(entry.names or entry.aliases)[0]} ({self.source}:{id})"

    def _add(self, entry: Entry) -> None:
        names = []
        for n, text in enumerate(entry.names + entry.aliases):
            key = term_key(text) if self.general else name_key(text)
            if not (any(map(is_word, key.split())) if self.general else has_key(text)):
                continue
            if not self.general and is_sought_as_written(text):
                self._add_literal(literal_key(text), key)
            self.spellings[key].append(text)
            if not (self.general and _is_idiom(text, key, entry)):
                self.dictionary.add(key)
            share = entry.shares[n] if entry.shares else 1.0
            if self.general and text.istitle() and " " not in text:
                share *= constants.PROPER_NAME_PRIOR
            self.priors[key].setdefault(entry.id, share)
            if n < len(entry.names) and key not in names and text not in entry.offensive:
                names.append(key)
        self.names[entry.id] = names
        for parent in entry.broader:
            self.narrower[parent].append(entry.id)
        for other in entry.related:
            self.related[entry.id].add(other)
            self.related[other].add(entry.id)

    def _add_literal(self, written: str, key: str) -> None:
        if has_key(written):  # `IS/IT` is not every `is it`
            self.literals.setdefault(written, key)


def _is_idiom(text: str, key: str, entry: Entry) -> bool:
    """Of WordNet's phrases that start with a stop word, only names and longer nouns are terms.

    So `Down syndrome` and `over-the-counter drug` are, and `at home` and `in the long run` are not.
    """
    first, *rest = key.split(" ")
    is_term = entry.id[-1] == "n" and (text[0].isupper() or sum(map(is_word, rest)) > 1)
    return first in STOP_WORDS and not is_term
