"""A report as lines and table rows, for a terminal."""

from textwrap import shorten

from tesa.evaluation.search.comparing import Outcome
from tesa.evaluation.search.losses import Loss
from tesa.evaluation.search.metrics import NDCG
from tesa.evaluation.search.report import SearchReport
from tesa.evaluation.search.tuning import FOLDS, Tuned

_QUERY_WIDTH = 80
_TERMS_SHOWN = 5


def heading(report: SearchReport) -> list[str]:
    collection = report.collection
    place = f"on {report.engine}" if report.engine else "in memory"
    lines = [
        f"{collection.name} ({collection.split}): {len(collection.topics):,} queries, "
        f"{len(collection.documents):,} documents, searched {place}; {report.mode} expansion."
    ]
    if collection.skipped:
        lines.append(
            f"Queries left out for having no relevant document: {collection.skipped:,} "
            f"(the first: {collection.first_skipped[:_QUERY_WIDTH]!r})."
        )
    if collection.missing:
        lines.append(
            f"Relevant documents that the corpus lacks, counted as not found: {collection.missing:,} "
            f"(the first: {collection.first_missing[:_QUERY_WIDTH]!r})."
        )
    return [*lines, *collection.notes]


def table(report: SearchReport) -> list[tuple[str, ...]]:
    header = ("", "plain", "expanded", "gain", "difference (95%)", "p", "won", "lost", "tied")
    return [header, *((name, *_cells(outcome)) for name, outcome in report.comparison.outcomes.items())]


def hits(report: SearchReport) -> list[tuple[str, ...]]:
    plain, expanded = (counts.summary() for counts in report.comparison.hits.values())
    names = {"median": "median", "p90": "90th percentile", "no_hits": "queries with none"}
    rows = [(label, f"{plain[key]:,.0f}", f"{expanded[key]:,.0f}") for key, label in names.items()]
    return [("hits", "plain", "expanded"), *rows]


def _cells(outcome: Outcome) -> tuple[str, ...]:
    _, interval, p = outcome.difference
    return (
        f"{outcome.plain.mean():.3f}",
        f"{outcome.expanded.mean():.3f}",
        "-" if outcome.gain is None else f"{outcome.gain:+.1%}",
        "-" if interval is None else f"{interval[0]:+.3f} to {interval[1]:+.3f}",
        "-" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}",
        *(f"{count:,}" for count in (outcome.won, outcome.lost, outcome.tied)),
    )


def losses(worst: list[Loss]) -> list[str]:
    lines = [f"Worst losses, by {NDCG.name}:"]
    for loss in worst:
        query = shorten(loss.topic.text, _QUERY_WIDTH, placeholder=" ...")
        name = "" if loss.topic.id == loss.topic.text else f"{loss.topic.id}: "
        lines.append(f"  {loss.plain:.3f} -> {loss.expanded:.3f}  {name}{query}")
        if loss.blamed:
            terms = "; ".join(f"{term.term} (from {term.from_[0]})" for term in loss.blamed[:_TERMS_SHOWN])
            if unshown := loss.blamed[_TERMS_SHOWN:]:
                terms += f"; and {len(unshown)} more"
            lines.append(f"           {loss.without_blamed:.3f}  without {terms}")
        if loss.without_blamed < loss.plain:
            cause = ": reweighting the typed words did harm" if loss.without_any < loss.plain else ""
            lines.append(f"           {loss.without_any:.3f}  without any added term{cause}")
    return lines


def tuning(tuned: Tuned, path: str) -> list[str]:
    settings = ", ".join(f"{name} {value:g}" for name, value in tuned.settings._asdict().items())
    verdict = "Tuning did not beat the defaults, so they are kept. " if tuned.kept_defaults else ""
    return [
        f"Tuning, over {tuned.tried} settings in {FOLDS} folds: {NDCG.name} is {tuned.held_out:.4f} "
        f"held out, and {tuned.default:.4f} with the defaults.",
        f"{verdict}Wrote {path}: {settings}.",
    ]
