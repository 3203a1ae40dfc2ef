"""Putting what was typed and what was chosen into one query tree."""

import re
from bisect import bisect_right
from collections import defaultdict

from tesa.analysis.english import ENGINE_STOP_WORDS
from tesa.expander.choosing import Choice
from tesa.expander.options import Options
from tesa.expander.reading import Mention
from tesa.expander.tuning import Tuning
from tesa.query.parser import Clause, Group, Text
from tesa.query.tree import Best, Bonus, Bool, Match, Query

_CHUNK = re.compile(r"\S+")
_TYPED = 1.0  # additions' priorities are their weights, which are below this


class Composer:
    """Lives for one query. Typed text is cut only at spaces, so any analyzer finds in it what it would have."""

    def __init__(
        self,
        query: str,
        concepts: list[Mention],
        weights: list[tuple[float, float]],
        choices: list[Choice],
        options: Options,
        tuning: Tuning,
    ) -> None:
        """`weights` holds each concept's boost, and how informative it is."""
        self._query, self._concepts, self._weights = query, concepts, weights
        self._options, self._tuning = options, tuning
        self._added: dict[int, list[Match]] = defaultdict(list)
        for choice in choices:
            self._added[choice.stands_for].append(self._match(choice))

    def compose(self, parsed: Group) -> Bool:
        tree = self._group(parsed, self._options.operator == "and")
        extra: list[Query] = [*self._added[-1]]
        spans = [self._query[c.start : c.end] for c in self._concepts if not c.is_filler]
        if self._added[-1] or len(self._added) > 1:
            extra.append(Bonus(Match(" ".join(spans), "all", priority=_TYPED), self._tuning.bonus))
        return tree._replace(should=(*tree.should, *extra))

    def _match(self, choice: Choice) -> Match:
        term, weight = choice.addition[:2]
        fields = tuple(self._options.exact_fields) if choice.exact else ()
        return Match(term, "any" if choice.loose or term.isalnum() else "phrase", weight, fields, weight)

    def _group(self, group: Group, conjunctive: bool) -> Bool:
        alternatives = [self._sequence(clauses, conjunctive) for clauses in group.alternatives]
        excluded = tuple(self._verbatim(clause) for clause in group.excluded)
        if len(alternatives) == 1:
            return alternatives[0]._replace(must_not=excluded)
        if conjunctive or any(alternative.must for alternative in alternatives):
            return Bool((Bool(should=tuple(alternatives)),) if alternatives else (), (), excluded)
        return Bool((), tuple(part for alternative in alternatives for part in alternative.should), excluded)

    def _sequence(self, clauses: list[Clause], conjunctive: bool) -> Bool:
        must: list[Query] = []
        should: list[Query] = []
        for content, required in clauses:
            required = required or conjunctive
            if isinstance(content, Text):
                needed, optional = self._text(content, required)
                (must if required else should).extend(needed)
                should += optional
            else:
                part = self._group(content, conjunctive) if isinstance(content, Group) else content
                if any(part):
                    (must if required else should).append(part)
        return Bool(tuple(must), tuple(should))

    def _verbatim(self, clause: Clause) -> Query:
        """What is excluded is not expanded."""
        content = clause.content
        if isinstance(content, Text):
            return Match(self._query[content.start : content.end], "all")
        if isinstance(content, Match):
            return content
        alternatives = []
        for clauses in content.alternatives:
            must = tuple(self._verbatim(inner) for inner in clauses if inner.required)
            alternatives.append(
                Bool(must, tuple(self._verbatim(inner) for inner in clauses if not inner.required))
            )
        return Bool((), tuple(alternatives), tuple(map(self._verbatim, content.excluded)))

    def _text(self, text: Text, required: bool) -> tuple[list[Query], list[Query]]:
        """A clause for each concept, and the clauses that only help the ranking."""
        chunks = [match.span() for match in _CHUNK.finditer(self._query, text.start, text.end)]
        starts = [start for start, _ in chunks]
        units: list[tuple[int, int, list[int]]] = []  # first chunk, last chunk, concepts
        for n, concept in enumerate(self._concepts):
            if text.start <= concept.start < text.end:
                first, last = (bisect_right(starts, at) - 1 for at in (concept.start, concept.end - 1))
                if units and units[-1][1] == first:
                    units[-1] = units[-1][0], last, [*units[-1][2], n]
                else:
                    units.append((first, last, [n]))

        main: list[Query] = []
        optional: list[Query] = []
        for first, last, members in units:
            clause = self._unit(self._query[chunks[first][0] : chunks[last][1]], members, required)
            (optional if all(self._concepts[n].is_filler for n in members) else main).append(clause)
            optional += [phrase for n in members if (phrase := self._phrase(n))]

        covered = {n for first, last, _ in units for n in range(first, last + 1)}
        rest = [self._query[start:end] for n, (start, end) in enumerate(chunks) if n not in covered]
        if not units:
            return ([], [Match(" ".join(rest))]) if rest else ([], [])
        for word in rest:
            is_label = word.lower() not in ENGINE_STOP_WORDS and (len(word) == 1 or not word.isalpha())
            boost = 1.0 if is_label else self._tuning.stop_weight
            optional.append(Match(word, boost=boost, priority=_TYPED + boost / 100))
        return main, optional

    def _unit(self, text: str, members: list[int], required: bool) -> Query:
        boost, information = max(self._weights[n] for n in members)
        typed = Match(text, "all" if required else "any", boost, priority=_TYPED + 0.1 + information)
        others = [
            match._replace(
                boost=round(match.boost * boost, 4),
                kind="all" if required and match.kind == "any" else match.kind,
            )
            for n in members
            if len(members) == 1 or not required
            for match in self._added.get(n, ())
        ]
        return Best((typed, *others)) if others else typed

    def _phrase(self, n: int) -> Match | None:
        concept = self._concepts[n]
        if " " not in concept.key:
            return None
        boost = round(self._tuning.phrase_weight * self._weights[n][0], 4)
        return Match(self._query[concept.start : concept.end], "phrase", boost, priority=boost)
