"""From a query to its expansion."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tesa.errors import OptionError
from tesa.expander.composer import Composer
from tesa.expander.concepts import Reader
from tesa.expander.encoded import encode, usable_encodings
from tesa.expander.evidence.feedback import Feedback
from tesa.expander.expansion import Concept, Expansion
from tesa.expander.filters import Filters
from tesa.expander.inflections import Inflector
from tesa.expander.options import Options
from tesa.expander.pipeline import choose
from tesa.expander.prefix import last_word
from tesa.expander.query_model import QueryModel
from tesa.expander.related_searches import RelatedSearch, related_searches
from tesa.expander.tuning import Tuning, read_tuning
from tesa.expander.typed_weights import typed_weights
from tesa.expander.widening import rewrite
from tesa.graph.frozen import NARROWER, SYNONYM
from tesa.graph.graph import Graph, frozen_of
from tesa.query.budget import CLAUSE_BUDGET, fit
from tesa.query.parser import Text, contents, parse
from tesa.query.tree import Match
from tesa.storage import StrPath

if TYPE_CHECKING:
    from tesa.index.protocol import Index

MAX_QUERY_LENGTH = 8000


class Expander:
    """Expands queries with one graph. It is safe to share between threads.

    With an `index`, open or by its target, expansion is live. Where the index fails or takes more than
    `timeout` seconds, the graph answers alone.
    `settings` is what `tesa eval search --tune` saved, or a mapping of the same.
    Other keyword arguments are those of `Options`, and set the defaults for `expand`.
    """

    def __init__(
        self,
        graph: Graph,
        index: "Index | StrPath | None" = None,
        *,
        settings: StrPath | Mapping[str, Any] | None = None,
        timeout: float = 1.0,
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

    def expand(self, query: str, **options: Any) -> Expansion:
        """Keyword arguments are those of `Options`. An unknown word is kept, and nothing is added for it."""
        chosen = replace(self._options, **options) if options else self._options
        return self._expand(query, chosen, CLAUSE_BUDGET)[0]

    def rewrite(self, body: Mapping[str, Any], **options: Any) -> dict[str, Any]:
        """A copy of an Elasticsearch or OpenSearch request, with its text clauses widened.

        It finds whatever `body` finds. Each clause gives its own fields, operator and `minimum_should_match`.
        With `fields`, only the clauses that search one of them are widened.
        """
        return rewrite(body, self._frozen, self._expand, self._options, options)

    def _expand(self, query: str, chosen: Options, budget: int) -> tuple[Expansion, list[Match]]:
        """With the leaves that were dropped to stay within `budget` clauses."""
        _check(query)
        parsed = parse(query, chosen.syntax)
        parts = list(contents(parsed))
        texts = [part for part, is_excluded in parts if not is_excluded and isinstance(part, Text)]
        literals = [part for part, is_excluded in parts if not is_excluded and isinstance(part, Match)]
        excluded = [
            Match(query[part.start : part.end]) if isinstance(part, Text) else part
            for part, is_excluded in parts
            if is_excluded
        ]
        model, texts = self._model(query, texts, chosen)
        encoded = encode(self._encodings, model, texts) if self._encodings and chosen.encoder else None
        filters = Filters(model, excluded, chosen)
        choices, unblocked, mode, notice = choose(
            model, encoded, filters, chosen, self._tuning, self._feedback
        )
        typed = typed_weights(model, encoded, choices, self._tuning, reweight=chosen.reweight)
        whole, choices = Composer(model, choices, unblocked, typed, chosen).compose(parsed, literals)
        tree, lost = fit(whole, chosen.fields, budget)
        unsent = {leaf.text for leaf in lost}
        expansion = Expansion(
            query,
            [
                Concept(query[c.start : c.end], c.start, c.end, name)
                for c, name in zip(model.concepts, model.names, strict=True)
            ],
            [choice.addition for choice in choices if choice.addition.term not in unsent],
            bool(lost),
            mode,
            "; ".join(filter(None, [notice, self._notice if chosen.encoder else None])) or None,
            corrected if (corrected := model.mended(0, len(query))) != query else None,
            tree,
            chosen.fields,
            self._inflector.other_numbers(
                model, {c.addition.term: c.addition.weight for c in choices if not c.exact}
            ),
        )
        return expansion, lost

    def related_searches(self, query: str, limit: int = 5) -> list[RelatedSearch]:
        """Other things to search for, best first. Each finds records, if the graph has a catalogue."""
        if not (isinstance(limit, int) and limit >= 0):
            raise OptionError("limit", f"must be a whole number that is not negative, not {limit!r}")
        widest = self.expand(query, strength="broad", operator="or", relations=None, limit=None, min_weight=0)
        return related_searches(self._frozen, widest)[:limit]

    def _model(self, query: str, texts: list[Text], options: Options) -> tuple[QueryModel, list[Text]]:
        """With the stretches that it read, which leave out an unfinished last word."""
        stretches = [self._reader.mentions(query, text) for text in texts]
        prefix = None
        if options.prefix and texts:
            prefix = last_word(self._frozen, query, texts[-1], stretches[-1])
            if prefix and not prefix.is_whole:
                texts = [*texts[:-1], Text(texts[-1].start, prefix.start)]
                stretches[-1] = self._reader.mentions(query, texts[-1])
        # Where every concept is required, related terms find nothing new, so narrower ones may match too.
        widest = NARROWER if options.operator == "and" and options.strength != "synonyms" else SYNONYM
        return QueryModel(self._frozen, query, stretches, prefix, widest), texts


def _check(query: str) -> None:
    if not isinstance(query, str) or not query.strip():
        raise OptionError("query", "must be some text")
    if len(query) > MAX_QUERY_LENGTH:
        raise OptionError("query", f"must be at most {MAX_QUERY_LENGTH:,} characters, not {len(query):,}")
    try:
        query.encode()
    except UnicodeEncodeError:
        raise OptionError("query", "is not valid Unicode") from None
