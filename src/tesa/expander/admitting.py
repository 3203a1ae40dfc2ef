"""Which terms may join a query."""

from copy import copy
from fnmatch import fnmatchcase
from typing import NamedTuple

from tesa.analysis.engine import stems
from tesa.analysis.words import is_label
from tesa.expander.context import Context
from tesa.expander.expansion import Addition
from tesa.expander.options import Options
from tesa.graph.frozen import RELATIONS, SCALE
from tesa.graph.graph import relation_codes
from tesa.query.tree import Match

_ROMAN = {"i": "1", "II": "2", "ii": "2", "III": "3", "iii": "3", "IV": "4"}


class Choice(NamedTuple):
    addition: Addition
    boost: float
    """The weight, corrected for what an engine makes of a rare word or of a phrase's several words."""
    span: tuple[int, int] | None = None
    """The part of the query that it stands in for; None for a related term."""
    exact: bool = False
    """It goes to the exact fields only."""


class Gate:
    """Lives for one query, and admits each term once."""

    def __init__(self, context: Context, excluded: list[Match], options: Options) -> None:
        frozen = self._frozen = context.frozen
        self._options = options
        self.relations = relation_codes(options.relations)
        self._taken: set[str] = set()
        self._excluded = [f" {stem} " for m in excluded if m.kind != "wildcard" and (stem := stems(m.text))]
        self._patterns = [match.text.lower() for match in excluded if match.kind == "wildcard"]
        keys = [frozen.keys[concept.node] for concept in context.concepts if concept.node >= 0]
        self._labelled = [split for key in keys if " " in key and (split := _words_and_labels(key))[1]]
        if blocked := frozen.blocked:
            nodes = {
                -1,
                *(seed.node for seed in context.seeds),
                *(concept.node for concept in context.concepts),
            }
            self._taken.update(stem for node in nodes for stem in blocked.get(node, ()))

    def admits(self, node: int, stem: str, *, ruled: bool = False) -> bool:
        fragile = self._frozen.exact_only.item(node)
        if fragile and not self._options.exact_fields:
            return False
        if self._labelled and not ruled:
            words, labels = _words_and_labels(self._frozen.keys[node])
            if labels and any(words & typed and labels != theirs for typed, theirs in self._labelled):
                return False
        return self.admits_stems(stem, self._frozen.labels[node] if fragile else "")

    def admits_stems(self, stem: str, name: str = "") -> bool:
        """A term that is sent unstemmed is told from others by its `name`."""
        if stem in self._taken or (name and name in self._taken):
            return False
        if self._excluded and any(excluded in f" {stem} " for excluded in self._excluded):
            return False
        if self._patterns and any(fnmatchcase(w, p) for w in stem.split() for p in self._patterns):
            return False
        self._taken.add(name or stem)
        return True

    def choice(
        self,
        node: int,
        weight: float,
        relation: int,
        names: tuple[str, ...],
        sources: dict[str, float],
        correction: float,
    ) -> Choice:
        addition = Addition(self._frozen.labels[node], _rounded(weight), RELATIONS[relation], names, sources)
        return Choice(
            addition, _rounded(weight * correction) or 1e-4, None, self._frozen.exact_only.item(node)
        )

    def keep_whole(self, stand_ins: list[Choice]) -> None:
        """A phrase that stands in stays a phrase: its words may not come in one by one."""
        for choice in stand_ins:
            if " " in choice.addition.term:
                self._taken.update(stems(choice.addition.term).split())

    def copy(self) -> "Gate":
        twin = copy(self)
        twin._taken = set(self._taken)
        return twin


def _rounded(weight: float) -> float:
    """To four decimals, several times faster than `round`."""
    return int(weight * SCALE + 0.5) / SCALE


def _words_and_labels(key: str) -> tuple[set[str], set[str]]:
    """`type 2 diabetes` is no addition to `type 1 diabetes`: they share words, and differ in their labels."""
    words = {_ROMAN.get(word, word) for word in key.split(" ")}
    labels = set(filter(is_label, words))
    return words - labels, labels
