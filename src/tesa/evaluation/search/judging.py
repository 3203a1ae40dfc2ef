"""Running a collection's queries, plain or expanded, and scoring what they find."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH
from tesa.catalog.protocol import Catalog, Hit
from tesa.errors import TesaError
from tesa.evaluation.search.collection import Topic
from tesa.evaluation.search.metrics import Metric
from tesa.expander import Expander, Expansion
from tesa.expander.expansion import tree_of
from tesa.progress import Progress, silent
from tesa.query.budget import fit
from tesa.query.fields import DEFAULT_FIELDS
from tesa.query.minimum import required_count
from tesa.query.tree import AtLeast, Bool, Match, Query
from tesa.storage import Array

LIVE_TIMEOUT = 600.0
"""For the expander: an evaluation waits for its index, since an answer from the graph would spoil it."""

_QUERIES_AT_ONCE = 64


def measured(found: Sequence[Sequence[Hit]], topics: Sequence[Topic], metrics: Sequence[Metric]) -> Array:
    """Topics × metrics."""
    rankings = ([hit.id for hit in hits] for hits in found)
    return np.array(
        [
            [metric.of(ranking, topic.relevant) for metric in metrics]
            for ranking, topic in zip(rankings, topics, strict=True)
        ]
    )


@dataclass(frozen=True)
class Judge:
    """Scores come as topics × metrics."""

    catalog: Catalog
    topics: Sequence[Topic]
    fields: Sequence[str] = DEFAULT_FIELDS
    operator: str = "or"
    minimum_should_match: int | str | None = None
    """Like `operator`, it holds for both searches."""
    language: Language = ENGLISH

    def plain(self, metrics: Sequence[Metric], progress: Progress = silent) -> Array:
        return self._scores(list(map(self.plain_query, self.topics)), metrics, "Plain search", progress)

    def expanded(self, expander: Expander, metrics: Sequence[Metric], progress: Progress = silent) -> Array:
        queries: list[Query] = []
        for topic in self.topics:
            progress("Expanding", len(queries), len(self.topics))
            queries.append(tree_of(self.expand(expander, topic)))
        return self._scores(queries, metrics, "Expanded search", progress)

    def hits(self, expander: Expander) -> Array:
        """How many records each topic finds: a row for plain search, and one for expanded search."""
        expanded = [tree_of(self.expand(expander, topic)) for topic in self.topics]
        both = list(map(self.plain_query, self.topics)), expanded
        return np.array([self.catalog.count(queries, self.fields) for queries in both])

    def plain_query(self, topic: Topic) -> Query:
        query: Query = Match(topic.text, "all" if self.operator == "and" else "any")
        if self.minimum_should_match is not None and (
            words := tuple(map(Match, self.language.engine_words(topic.text)))
        ):
            query = Bool((query, AtLeast(required_count(self.minimum_should_match, len(words)), words)))
        return fit(query, self.fields)[0]

    def expand(self, expander: Expander, topic: Topic) -> Expansion:
        expansion = expander.expand(
            topic.text,
            fields=self.fields,
            syntax="plain",
            operator=self.operator,
            minimum_should_match=self.minimum_should_match,
        )
        # `mode` alone does not tell: a query with no known word never asks the index.
        if expansion.notice:
            raise TesaError(f"query {topic.id!r} was not expanded live: {expansion.notice}")
        return expansion

    def _scores(
        self, queries: Sequence[Query], metrics: Sequence[Metric], stage: str, progress: Progress
    ) -> Array:
        depth, parts = max(metric.depth for metric in metrics), []
        for start in range(0, len(queries), _QUERIES_AT_ONCE):
            progress(stage, start, len(queries))
            batch = slice(start, start + _QUERIES_AT_ONCE)
            found = self.catalog.search(queries[batch], self.fields, depth)
            parts.append(measured(found, self.topics[batch], metrics))
        return np.concatenate(parts)
