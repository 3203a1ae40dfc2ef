"""Which of a clause's fields hold the records' text, and so may be searched for added terms."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from tesa.es_mappings.index_fields import STEMMING_ANALYZERS, Field, IndexFields, analyzer_named
from tesa.query.fields import MOST_FIELDS, name_and_boost

# With no mapping, a sub-field may hold whole values or prefixes. These names are for analysed words.
_WORD_SUFFIXES = {*STEMMING_ANALYZERS, "en", "fr", "de", "es", "pt", "it", "nl", "stem", "stemmed", "text"}
_WORD_SUFFIXES |= {"analyzed", "analysed", "plain", "std", "standard", "folded", "delimited", "unstemmed"}
_VALUE_SUFFIXES = (".keyword", ".raw")
_CACHED_PATTERNS = 256

_REASONS = {
    "value": "it looks up a whole value",
    "fragments": "it matches the beginnings or parts of words",
    "other": "its field is not an ordinary text field",
    "unknown": "its sub-field may hold whole values or prefixes; give the mapping, or name it in fields",
}
NO_SEARCH_FIELD = "it is on no search field"


class Target(NamedTuple):
    """A field to search for added terms."""

    name: str
    boost: float = 1.0
    analyzer: str | None = None
    """The clause's own."""
    stems: bool = False
    has_positions: bool | None = None
    """None where the mapping does not tell."""


class SearchFields:
    """The search fields, and what is known of their index."""

    def __init__(self, fields: Sequence[str], index: IndexFields) -> None:
        self.index = index
        self._boosts = dict(map(name_and_boost, fields))
        self.names = tuple(self._boosts)
        self._copied: dict[str, list[str]] = defaultdict(list)
        self._variants: dict[str, list[str]] = defaultdict(list)
        for name, field in index.fields.items():
            self._variants[field.source or name].append(name)
            for catch_all in field.copy_to:
                self._copied[catch_all].append(name)
        self._cached_targets = lru_cache(_CACHED_PATTERNS)(self._targets)
        self._standing_for = lru_cache(len(index.fields) + _CACHED_PATTERNS)(self._stands_for)
        self.width = lru_cache(_CACHED_PATTERNS)(self._width)

    def targets(self, fields: Mapping[str, float], analyzer: object = None) -> dict[str, Target] | str:
        """Where a clause on these fields may have additions, or else the reason for none.

        Of more than `MOST_FIELDS` fields, those with the highest boosts are taken.
        """
        return self._cached_targets(tuple(fields.items()), None if analyzer is None else str(analyzer))

    def _targets(
        self, fields: tuple[tuple[str, float], ...], analyzer: str | None
    ) -> dict[str, Target] | str:
        matches = analyzer_named(analyzer or "standard", self.index.analyzers).kind
        if matches in ("value", "fragments"):
            return _REASONS[matches]
        targets: dict[str, Target] = {}
        reason = NO_SEARCH_FIELD
        for pattern, boost in fields or map(name_and_boost, self.index.default_fields):
            for name, kind in self._covered_by(pattern):
                if kind != "words":
                    reason = _REASONS[kind]
                elif name not in targets or boost > targets[name].boost:
                    targets[name] = self.target(name)._replace(boost=boost, analyzer=analyzer)
        best = {target.name for target in nlargest(MOST_FIELDS, targets.values(), lambda each: each.boost)}
        return {name: target for name, target in targets.items() if name in best} or reason

    def target(self, name: str) -> Target:
        field = self._field(name)
        return Target(name, 1.0, None, field.stems, field.has_positions) if field else Target(name)

    def exact(self, targets: Mapping[str, Target], named: Sequence[str]) -> dict[str, Target]:
        """The fields with the targets' text that do not stem: of those `named`, or else from the mapping."""
        boosts = {self._owner(name) or name: target.boost for name, target in targets.items()}
        others = set(self._boosts) - set(boosts)
        exact = {
            name: self.target(name)._replace(boost=boost * boosts.get(owner or "", min(boosts.values())))
            for name, boost in map(name_and_boost, named)
            if (owner := self._owner(name)) not in others
        }
        for target in () if named else targets.values():
            field = self.index.fields.get(target.name)
            variants = (target.name, *self._variants.get(field.source or target.name, ())) if field else ()
            if name := next((name for name in variants if self._is_exact(name)), None):
                exact.setdefault(name, self.target(name)._replace(boost=target.boost))
        return exact

    def may_hold_words(self, name: str) -> bool:
        """Whether a field could be a search field. With no mapping, its name is read as an analyzer's is."""
        field = self._field(name) or analyzer_named(name, {})
        return field.kind in ("words", "unknown") and not name.endswith(_VALUE_SUFFIXES)

    def _width(self, pattern: str) -> int | None:
        """How many fields a pattern covers. None where the mapping does not tell."""
        return sum(_matches(name, pattern) for name in self.index.fields) if self.index.fields else None

    def _covered_by(self, pattern: str) -> list[tuple[str, str]]:
        """The fields with search text that a clause's name or pattern stands for, each with its kind."""
        if "*" not in pattern:
            return self._standing_for(pattern)
        names = [name for name in self.index.fields if _matches(name, pattern)]
        if covered := [each for name in names for each in self._standing_for(name)]:
            return covered
        suffix = pattern.rpartition(".")[2]
        guesses = [*self._boosts, *(f"{name}.{suffix}" for name in self._boosts if "." in pattern)]
        names = [name for name in guesses if _matches(name, pattern) and name not in self.index.fields]
        if any(_matches(pattern, own) for own in self._boosts):
            names = [pattern]
        return [each for name in names for each in self._standing_for(name)]

    def _stands_for(self, name: str) -> list[tuple[str, str]]:
        kind = self._kind(name)
        if self._owner(name):
            return [(name, kind)]
        field = self.index.fields.get(name)
        sources = self._copied.get(field.source or name, []) if field else []
        own = [source for source in sources if self._owner(source)]
        if not own or len(own) == len(sources) or kind not in ("words", "unknown"):
            return [(name, kind)] if own else []
        # The field has copies of other fields too, such as an owner's name, which no added term may match.
        worded = ([each for each in self._variants[source] if self._kind(each) == "words"] for source in own)
        return [(variants[0], "words") for variants in worded if variants]

    def _owner(self, name: str) -> str | None:
        """The search field that a field is, or is a sub-field, a part or an alias of."""
        field = self.index.fields.get(name)
        steps = name.split(".")
        names = [name, *(".".join(steps[:n]) for n in range(len(steps) - 1, 0, -1))]
        names += [field.source] if field and field.source else []
        return next((own for each in names for own in self._boosts if _matches(each, own)), None)

    def _kind(self, name: str) -> str:
        if (field := self._field(name)) and field.kind != "unknown":
            return field.kind
        if name.endswith(_VALUE_SUFFIXES):
            return "value"
        is_named = any(_matches(name, own) for own in self._boosts)
        return (
            "words" if is_named or "." not in name or name.rpartition(".")[2] in _WORD_SUFFIXES else "unknown"
        )

    def _field(self, name: str) -> Field | None:
        """An alias is read as the field that it stands for."""
        field = self.index.fields.get(name)
        if field and field.source and not name.startswith(f"{field.source}."):
            return self.index.fields.get(field.source)
        return field

    def _is_exact(self, name: str) -> bool:
        return bool((field := self._field(name)) and field.kind == "words" and field.is_exact)


def _matches(name: str, pattern: str) -> bool:
    """As engines read a pattern: only `*` is special.

    >>> _matches("title.english", "t*.*h"), _matches("title", "title.*"), _matches("a", "a*a")
    (True, False, False)
    """
    if "*" not in pattern:
        return name == pattern
    first, *middle, last = pattern.split("*")
    at = len(first)
    for part in middle:
        if (found := name.find(part, at)) < 0:
            return False
        at = found + len(part)
    return name.startswith(first) and name.endswith(last) and at + len(last) <= len(name)
