"""Links that a word's own letters give: to its other inflections, and between a compound and its parts."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import permutations
from math import log

from tesa.analysis.decompounding import halves
from tesa.analysis.language import Language
from tesa.builder.thesauri.thesaurus_links import Link
from tesa.frozen.freeze import Node
from tesa.frozen.frozen import BROADER, NARROWER, SYNONYM

_MOST_INFLECTIONS = 4  # of one lemma are added; the commonest
_LEAST_FORM = 0.05  # of the typed form's documents; a rarer one costs a clause and finds little
_RELIABLE = 5  # documents make a vector worth believing
_SAME_WORD = 0.15  # two common forms with a lower cosine are two words: `Daten` and `Datum`
_HEAD, _MODIFIER = 1.0, 0.9  # `Straßenbäume` are `Bäume`, and less surely about `Straßen`
_RARE_COMPOUND = 0.8  # the factor of a compound in one record; one in `_COMMON` has 1
_COMMON = 20
_TO_PART = 0.4


class Inflections:
    """The words that a dictionary lists under one lemma, though their keys differ: `Haus` and `Häuser`."""

    def __init__(self, nodes: Mapping[str, Node], language: Language) -> None:
        forms: dict[str, list[str]] = defaultdict(list)
        for key in (
            sorted(nodes, key=lambda key: -nodes[key].document_frequency) if language.has_forms else ()
        ):
            if _is_plain_word(key, language) and (lemma := language.lemma(nodes[key].label)):
                forms[lemma].append(key)
        for word in language.fillers if forms else ():
            forms.pop(language.lemma(word) or "", None)  # `faisait` says no more than `fait`
        self.links: list[Link] = []
        self.lemmas: dict[str, Node] = {}
        """New nodes, for the lemmas that no text has."""
        for lemma, keys in forms.items():
            pairs = [(a, b) for a, b in permutations(keys, 2) if _is_worth_adding(nodes[a], nodes[b])]
            if (own := language.term_key(lemma)) not in nodes and _is_plain_word(own, language):
                self.lemmas.setdefault(own, Node(lemma, addable=False))
                pairs += [(own, key) for key in keys]
            self.links += [Link(a, b, SYNONYM, 1.0, "") for a, b in pairs if b in keys[:_MOST_INFLECTIONS]]


def _is_plain_word(key: str, language: Language) -> bool:
    return key.isalpha() and key.islower() and key not in language.filler_keys


def _is_worth_adding(a: Node, b: Node) -> bool:
    if b.document_frequency < _LEAST_FORM * a.document_frequency:
        return False
    if min(a.document_frequency, b.document_frequency) < _RELIABLE or a.vector is None or b.vector is None:
        return True
    return float(a.vector @ b.vector) >= _SAME_WORD


class Compounds:
    """The compounds among the words of the searched records, given as keys with their numbers of records."""

    def __init__(self, nodes: Mapping[str, Node], records: Mapping[str, int], language: Language) -> None:
        self._nodes, self._language = nodes, language
        self.links: list[Link] = []
        self.parts: dict[str, Node] = {}
        """New nodes, for the parts that no text has as a word."""
        for key, count in records.items() if language.joints else ():
            if key in nodes and _is_plain_word(key, language):
                share = _RARE_COMPOUND + (1 - _RARE_COMPOUND) * min(log(count) / log(_COMMON), 1)
                self._link(key, nodes[key].label.lower(), share)

    def _link(self, compound: str, word: str, share: float, *, is_inner: bool = False) -> None:
        """`word` is the compound, or a part of it whose own parts count only if the texts use both."""
        language = self._language
        parts = halves(word, language, self._documents) or ()
        if is_inner and not all(language.term_key(part) in self._nodes for part in parts):
            return
        for part, score in zip(parts, (_MODIFIER, _HEAD), strict=False):
            if _is_plain_word(key := language.term_key(part), language):
                if key not in self._nodes:
                    self.parts.setdefault(key, Node(self._label(part, key), addable=False))
                self.links.append(Link(key, compound, NARROWER, share * score, ""))
                self.links.append(Link(compound, key, BROADER, _TO_PART * score, ""))
                self._link(compound, part, share * score, is_inner=True)

    def _label(self, part: str, key: str) -> str:
        lemma = self._language.lemma(part.title() if self._language.capitalises_nouns else part) or part
        return lemma if self._language.term_key(lemma) == key else part

    def _documents(self, key: str) -> int:
        return max(self._nodes[key].document_frequency, 1) if key in self._nodes else 0
