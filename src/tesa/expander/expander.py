"""From a query to its expansion."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tesa.errors import OptionError
from tesa.expander.choosing.choosing import choose
from tesa.expander.expansion import Concept, Expansion
from tesa.expander.options import Options
from tesa.expander.reading.inflections import Inflector
from tesa.expander.reading.reader import Reader
from tesa.expander.related.encoded import usable_encodings
from tesa.expander.related.evidence.feedback import Feedback
from tesa.expander.related.ranking import related_terms
from tesa.expander.related.topic import topic_of
from tesa.expander.related_searches import RelatedSearch, related_searches
from tesa.expander.synonyms.finding import find_synonyms
from tesa.expander.tuning import Tuning, read_tuning
from tesa.expander.widening import RewriteReport, Widener
from tesa.expander.writing.composer import write
from tesa.graph.graph import Graph, frozen_of
from tesa.query.budget import fit
from tesa.query.tree import TYPED
from tesa.rewriter.mapping import MappingSource
from tesa.storage import StrPath

if TYPE_CHECKING:
    from tesa.index.protocol import Index

MAX_QUERY_LENGTH = 8000


class Expander:
    """Expands queries with one graph. It is safe to share between threads.

    With an `index`, open or by its target, expansion is live. Where the index fails or takes more than
    `timeout` seconds, the graph answers alone.
    `settings` is what `tesa eval search --tune` saved, or a mapping of the same.
    `mapping` describes the searched index: its URL, or what `GET /INDEX` answers, as a dict or a file.
    Other keyword arguments are those of `Options`, and set the defaults for `expand`.
    """

    def __init__(
        self,
        graph: Graph,
        index: "Index | StrPath | None" = None,
        *,
        settings: StrPath | Mapping[str, Any] | None = None,
        timeout: float = 1.0,
        mapping: MappingSource | None = None,
        **options: Any,
    ) -> None:
        if not timeout > 0:
            raise OptionError("timeout", f"must be a number of seconds above 0, not {timeout!r}")
        self._frozen = frozen_of(graph)
        self._options = Options(**options)
        self._tuning = Tuning() if settings is None else read_tuning(settings)
        self._reader = Reader(self._frozen)
        self._inflector = Inflector(self._frozen)
        self._encodings, self._notice = usable_encodings(self._frozen)
        self._feedback = None if index is None else Feedback(self._frozen, index, timeout)
        fields = self._options.fields if "fields" in options else None
        self._widener = Widener(self._frozen, fields, mapping)
        self._options = replace(self._options, fields=fields or self._widener.indexed_fields)

    def expand(self, query: str, **options: Any) -> Expansion:
        """Keyword arguments are those of `Options`. An unknown word is kept, and nothing is added for it."""
        chosen = replace(self._options, **options) if options else self._options
        expansion = self._expand(query, self._widener.with_exact_fields(chosen))
        return replace(expansion, _fields_stem=True) if self._widener.all_stem(chosen.fields) else expansion

    def rewrite(self, body: Any, **options: Any) -> Any:
        """A copy of an Elasticsearch or OpenSearch request, with terms added beside its search text.

        `body` may also be a bare query, a client's `{"index": ..., "body": ...}`, or an `_msearch` body as a
        list or as NDJSON. Only clauses on the search fields are widened, which the option `fields` names.
        """
        return self.explain(body, **options).body

    def explain(self, body: Any, **options: Any) -> RewriteReport:
        """What `rewrite` gives, with each text clause's expansion or the reason for none."""
        return self._widener.explain(body, self._expand, self._options, options)

    def _expand(self, query: str, chosen: Options) -> Expansion:
        _check(query)
        tuning = self._tuning.under(chosen)
        reading = self._reader.read(query, chosen)
        topic = topic_of(reading, find_synonyms(reading, chosen))
        related = related_terms(topic, tuning, self._encodings if chosen.encoder else None, self._feedback)
        selected = choose(related, self._inflector, chosen, tuning)
        written = write(reading, selected, chosen)
        tree, lost = fit(written.tree, chosen.fields)
        unsent = {leaf.text for leaf in lost if leaf.name} & {c.addition.term for c in selected.choices}
        return Expansion(
            query,
            [
                Concept(query[c.start : c.end], c.start, c.end, name)
                for c, name in zip(reading.concepts, reading.names, strict=True)
            ],
            [choice.addition for choice in selected.choices if choice.addition.term not in unsent],
            bool(unsent) or any(leaf.priority >= TYPED for leaf in lost),
            "live" if "live" in related.evidence else "graph",
            "; ".join(filter(None, [related.notice, self._notice if chosen.encoder else None])) or None,
            reading.corrected,
            selected.stand_in and selected.stand_in.term,
            written._replace(tree=tree),
            chosen.fields,
        )

    def related_searches(self, query: str, limit: int = 5) -> list[RelatedSearch]:
        """Other things to search for, best first. Each finds records, if the graph has a catalogue."""
        if not (isinstance(limit, int) and limit >= 0):
            raise OptionError("limit", f"must be a whole number that is not negative, not {limit!r}")
        widest = self.expand(query, strength="broad", operator="or", relations=None, limit=None, min_weight=0)
        return related_searches(self._frozen, widest)[:limit]


def _check(query: str) -> None:
    if not isinstance(query, str) or not query.strip():
        raise OptionError("query", "must be some text")
    if len(query) > MAX_QUERY_LENGTH:
        raise OptionError("query", f"must be at most {MAX_QUERY_LENGTH:,} characters, not {len(query):,}")
    try:
        query.encode()
    except UnicodeEncodeError:
        raise OptionError("query", "is not valid Unicode") from None
