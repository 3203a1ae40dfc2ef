"""What an evaluation found, and its form as JSON."""

from typing import Any, NamedTuple

from tesa.evaluation.search.collection import Collection
from tesa.evaluation.search.comparing import Comparison, Outcome
from tesa.evaluation.search.losses import Loss
from tesa.evaluation.search.metrics import NDCG
from tesa.evaluation.search.tuning import FOLDS, Tuned
from tesa.expander.expansion import addition_dict
from tesa.expander.options import Options
from tesa.expander.tuning import Tuning


class SearchReport(NamedTuple):
    collection: Collection
    engine: str | None
    """The server's URL without its credentials; None for a search in memory."""
    mode: str
    options: Options
    settings: Tuning
    """Those of the comparison. Tuning does not change them, since it has seen the same queries."""
    comparison: Comparison
    tuned: Tuned | None

    def to_dict(self) -> dict[str, Any]:
        collection, outcomes = self.collection, self.comparison.outcomes
        return {
            "collection": {
                "name": collection.name,
                "split": collection.split,
                "documents": len(collection.documents),
                "queries": len(collection.topics),
                "skipped_queries": collection.skipped,
                "missing_documents": collection.missing,
                "notes": list(collection.notes),
            },
            "engine": self.engine,
            "mode": self.mode,
            "fields": list(self.options.fields),
            "strength": self.options.strength,
            "match": self.options.match,
            "operator": self.options.operator,
            "minimum_should_match": self.options.minimum_should_match,
            "settings": self.settings._asdict(),
            "metrics": {name: _summary(outcome) for name, outcome in outcomes.items()},
            "hits": {name: hits.summary() for name, hits in self.comparison.hits.items()},
            "losses": [_loss(loss) for loss in self.comparison.losses],
            "tuning": None if self.tuned is None else _tuning(self.tuned),
            "queries": [
                {
                    "id": topic.id,
                    "query": topic.text,
                    "plain": {name: float(outcome.plain[n]) for name, outcome in outcomes.items()},
                    "expanded": {name: float(outcome.expanded[n]) for name, outcome in outcomes.items()},
                    **{f"{name}_hits": hits.counts.item(n) for name, hits in self.comparison.hits.items()},
                }
                for n, topic in enumerate(collection.topics)
            ],
        }


def _summary(outcome: Outcome) -> dict[str, Any]:
    difference = outcome.difference
    return {
        "plain": float(outcome.plain.mean()),
        "expanded": float(outcome.expanded.mean()),
        "gain": outcome.gain,
        "difference": difference.mean,
        "interval": difference.interval,
        "p": difference.p,
        "won": outcome.won,
        "lost": outcome.lost,
        "tied": outcome.tied,
    }


def _loss(loss: Loss) -> dict[str, Any]:
    return {
        "id": loss.topic.id,
        "query": loss.topic.text,
        "plain": loss.plain,
        "expanded": loss.expanded,
        "terms": list(map(addition_dict, loss.blamed)),
        "without_these_terms": loss.without_blamed,
        "without_any_term": loss.without_any,
    }


def _tuning(tuned: Tuned) -> dict[str, Any]:
    return {
        "metric": NDCG.name,
        "tried": tuned.tried,
        "folds": FOLDS,
        "default": tuned.default,
        "held_out": tuned.held_out,
        "kept_defaults": tuned.kept_defaults,
        "settings": tuned.settings._asdict(),
    }
