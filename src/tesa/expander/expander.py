"""From a query to its expansion."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tesa.errors import OptionError
from tesa.expander.choosing import Chooser
from tesa.expander.composing import Composer
from tesa.expander.context import Context
from tesa.expander.expansion import Concept, Expansion
from tesa.expander.options import Options
from tesa.expander.reading import Mention, mentions
from tesa.expander.spelling import Speller
from tesa.expander.tuning import Tuning
from tesa.graph.graph import Graph, frozen_of
from tesa.query.budget import fit
from tesa.query.parser import Clause, Group, Text, parse

MAX_QUERY_LENGTH = 8000


class Expander:
    """Expands queries with one graph. It is safe to share between threads.

    Keyword arguments are those of `Options`, and set the defaults for `expand`.
    """

    def __init__(self, graph: Graph, **options: Any) -> None:
        self._frozen = frozen_of(graph)
        self._options = Options(**options)
        self._speller = Speller(self._frozen)
        self._tuning = Tuning()

    def expand(self, query: str, **options: Any) -> Expansion:
        """Keyword arguments are those of `Options`. An unknown word is kept, and nothing is added for it."""
        _check(query)
        frozen, tuning = self._frozen, self._tuning
        chosen = replace(self._options, **options) if options else self._options
        parsed = parse(query, chosen.syntax)
        concepts = [
            self._corrected(query, concept)
            for clause in _clauses(parsed, excluded=False)
            if isinstance(clause.content, Text)
            for concept in mentions(frozen, query, clause.content)
        ]
        excluded = [
            query[content.start : content.end] if isinstance(content, Text) else content.text
            for content, _ in _clauses(parsed, excluded=True)
            if not isinstance(content, Group)
        ]
        context = Context(frozen, concepts, tuning)
        choices = Chooser(frozen, query, context, excluded, chosen, tuning).choose()
        tree = Composer(query, concepts, self._weights(context), choices, chosen, tuning).compose(parsed)
        fitted, lost = fit(tree, chosen.fields)
        unsent = {leaf.text for leaf in lost}
        return Expansion(
            query,
            [
                Concept(
                    text := query[c.start : c.end],
                    c.start,
                    c.end,
                    frozen.labels[c.node] if c.node >= 0 else text,
                )
                for c in concepts
            ],
            [choice.addition for choice in choices if choice.addition.term not in unsent],
            bool(lost),
            fitted,
            chosen.fields,
        )

    def _corrected(self, query: str, concept: Mention) -> Mention:
        """A misspelt word is read as the word that was meant. What was typed is still sent."""
        word = concept.words[0]
        if " " in concept.key or (node := self._speller.correct(word, query[word.start : word.end])) < 0:
            return concept
        key = self._frozen.keys[node]
        return concept._replace(key=key, node=node, words=[word._replace(key=key, node=node)])

    def _weights(self, context: Context) -> list[tuple[float, float]]:
        """Each concept's boost, at most 1, and how informative it is."""
        frozen, tuning = self._frozen, self._tuning
        found = []
        for concept in context.concepts:
            nodes = [word.node for word in concept.words if word.node >= 0 and frozen.frequency[word.node]]
            focus = sum(float(frozen.focus[node]) for node in nodes) / len(nodes) if nodes else 0.5
            boost = focus**tuning.focus_power * (tuning.filler_weight if concept.is_filler else 1)
            found.append((boost, boost * sum(map(context.rarity, nodes)) if nodes else boost * 10))
        top = max((boost for boost, _ in found), default=1) or 1
        return [(max(round(boost / top, 2), 0.05), information) for boost, information in found]


def _check(query: str) -> None:
    if not isinstance(query, str) or not query.strip():
        raise OptionError("q", "must be some text")
    if len(query) > MAX_QUERY_LENGTH:
        raise OptionError("q", f"must be at most {MAX_QUERY_LENGTH:,} characters, not {len(query):,}")
    try:
        query.encode()
    except UnicodeEncodeError:
        raise OptionError("q", "is not valid Unicode") from None


def _clauses(group: Group, *, excluded: bool, within: bool = False) -> Iterator[Clause]:
    """The clauses that are searched for, or those that are excluded, brackets opened."""
    parts = [(clause, within) for clauses in group.alternatives for clause in clauses]
    for clause, negated in parts + [(clause, True) for clause in group.excluded]:
        if isinstance(clause.content, Group):
            yield from _clauses(clause.content, excluded=excluded, within=negated)
        elif negated == excluded:
            yield clause
