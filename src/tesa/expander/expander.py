"""From a query to its expansion."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from tesa.analysis.words import words
from tesa.errors import OptionError
from tesa.expander.admitting import Choice, Gate
from tesa.expander.composing import Composer
from tesa.expander.context import Context
from tesa.expander.expansion import Concept, Expansion
from tesa.expander.options import STRENGTHS, Options
from tesa.expander.reading import Reader
from tesa.expander.related import Related, related
from tesa.expander.stand_ins import stand_ins
from tesa.expander.tuning import Tuning
from tesa.expander.voting import Voter, Votes
from tesa.graph.frozen import VECTOR_SCALE
from tesa.graph.graph import Graph, frozen_of
from tesa.query.budget import fit
from tesa.query.parser import Clause, Group, Text, parse

if TYPE_CHECKING:
    from tesa.index.protocol import Index

MAX_QUERY_LENGTH = 8000


class Expander:
    """Expands queries with one graph. It is safe to share between threads.

    With an `index`, expansion is live; where the index fails or takes more than `timeout` seconds, the
    graph answers alone. Other keyword arguments are those of `Options`, and set the defaults for `expand`.
    """

    def __init__(
        self, graph: Graph, index: "Index | None" = None, *, timeout: float = 1.0, **options: Any
    ) -> None:
        self._frozen = frozen_of(graph)
        self._options = Options(**options)
        self._reader, self._voter = Reader(self._frozen), Voter(self._frozen)
        self._tuning = Tuning()
        self._feedback = None
        if index is not None:
            from tesa.expander.live import Feedback

            self._feedback = Feedback(self._frozen, index, timeout)

    def expand(self, query: str, **options: Any) -> Expansion:
        """Keyword arguments are those of `Options`. An unknown word is kept, and nothing is added for it."""
        _check(query)
        chosen = replace(self._options, **options) if options else self._options
        parsed = parse(query, chosen.syntax)
        texts = [
            clause.content for clause in _clauses(parsed, excluded=False) if isinstance(clause.content, Text)
        ]
        concepts = [concept for text in texts for concept in self._reader.mentions(query, text)]
        excluded = [
            query[content.start : content.end] if isinstance(content, Text) else content.text
            for content, _ in _clauses(parsed, excluded=True)
            if not isinstance(content, Group)
        ]
        context = Context(self._frozen, query, concepts, self._tuning)
        choices, reinforced, mode, notice = self._choose(context, excluded, chosen)
        choices = [choice for choice in choices if choice.addition.weight >= max(chosen.min_weight, 1e-4)]
        choices = sorted(choices, key=lambda choice: -choice.addition.weight)[: chosen.limit]
        tree, lost = fit(Composer(context, choices, reinforced, chosen).compose(parsed), chosen.fields)
        unsent = {leaf.text for leaf in lost}
        return Expansion(
            query,
            [
                Concept(query[c.start : c.end], c.start, c.end, name)
                for c, name in zip(concepts, context.names, strict=True)
            ],
            [choice.addition for choice in choices if choice.addition.term not in unsent],
            bool(lost),
            mode,
            notice,
            tree,
            chosen.fields,
        )

    def _choose(
        self, context: Context, excluded: list[str], options: Options
    ) -> tuple[list[Choice], Mapping[str, float], str, str | None]:
        tuning, strength = context.tuning, STRENGTHS[options.strength]
        gate = Gate(context, excluded, options)
        choices = list(stand_ins(context, gate, options))
        if not context.seeds or not strength:
            return choices, {}, "graph", None
        ballots = self._voter.ballots(context)
        votes = self._voter.count(context, ballots)
        size = round(tuning.related_terms * strength) if options.limit is None else options.limit
        weight = strength * tuning.related_weight
        if self._feedback is None:
            found = related(context, gate, ballots, votes, size, weight, {})
            return choices + found.choices, found.reinforced, "graph", None

        from tesa.expander.live import UnavailableError

        gate2 = Gate(context, excluded, options)
        list(stand_ins(context, gate2, options))
        found = related(context, gate, ballots, votes, size, weight, {})
        first: Counter[str] = Counter()
        for concept in context.concepts:
            for word in concept.words:
                first[word.key] += 1 if concept.expandable else tuning.filler_weight
                if word.node >= 0:
                    first[word.key] += found.reinforced.get(self._frozen.stems[word.node], 0)
        for choice in choices + found.choices:
            for key in words(choice.addition.term):
                first[key] += choice.addition.weight * (0.5 if choice.span else 1)
        try:
            nodes, shares = self._feedback.shares(first, tuning)
        except UnavailableError as error:
            return choices + found.choices, found.reinforced, "graph", f"{error}, so the graph answered alone"
        cosines = self._frozen.vectors[nodes] @ context.vector / VECTOR_SCALE
        live = self._voter.usable(
            Votes(nodes, shares**tuning.live_flat * cosines.clip(min=0.05) ** (tuning.live_own - 1), cosines)
        )
        both, first_at, places = np.unique(
            np.concatenate([votes.nodes, nodes]), return_index=True, return_inverse=True
        )
        scores = np.bincount(
            places, np.concatenate([votes.scores * (1 - tuning.live_share), live.scores * tuning.live_share])
        )
        votes = Votes(both, scores, np.concatenate([votes.cosines, cosines])[first_at])
        found = related(
            context,
            gate2,
            ballots,
            votes,
            round(size * tuning.live_terms),
            weight * tuning.live_weight,
            dict(zip(nodes.tolist(), shares.tolist())),
        )
        return choices + found.choices, found.reinforced, "live", None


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
