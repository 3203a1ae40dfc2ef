"""A report as tables of text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tesa.evaluation.pairs.report import PairsReport, SetReport
from tesa.evaluation.pairs.statistics import THRESHOLDS

_UNKNOWN = {"zero": "scores 0", "median": "gets the median of the measure's other scores"}


class Table(NamedTuple):
    caption: str
    rows: Sequence[Sequence[str]]
    """The headings first."""

    def markdown(self) -> str:
        rows = [self.rows[0], ["---"] * len(self.rows[0]), *self.rows[1:]]
        lines = ("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows)
        return "\n".join([self.caption, "", *lines])


def figure(value: float | None, form: str = ".3f") -> str:
    return "-" if value is None else format(value, form)


def summary(report: PairsReport) -> Table:
    rows = [
        (
            each.name,
            f"{each.pairs:,}",
            name,
            *map(figure, (result.rho, result.recall, result.coverage, result.rho_covered)),
            figure(result.non_zeros, ",.0f"),
        )
        for each in report.sets
        for name, result in each.results.items()
    ]
    return Table(
        f"Spearman's ρ over all pairs. A pair with an unknown term {_UNKNOWN[report.unknown]}.",
        [("set", "pairs", "measure", "ρ", "recall", "pairs covered", "ρ on those", "non-zeros"), *rows],
    )


def details(each: SetReport) -> Iterator[Table]:
    results = each.results
    if each.differences:
        rows = [
            [d.first, d.second, f"{d.difference:.3f}", "{:.3f} to {:.3f}".format(*d.interval)]
            for d in each.differences
        ]
        heading = ["better", "worse", "difference", "Zou's 95% interval"]
        yield Table(f"{each.name}: differences in ρ.", [heading, *rows])
    if swept := {name: result.by_size for name, result in results.items() if result.by_size}:
        rows = [[name, *map(figure, points.values())] for name, points in swept.items()]
        sizes = (f"{size:,}" for size in next(iter(swept.values())))
        yield Table(f"{each.name}: ρ against M.", [["M", *sizes], *rows])
    if points := next(iter(results.values())).by_agreement:
        rows = [[name, *(figure(p.rho) for p in result.by_agreement)] for name, result in results.items()]
        limits, pairs = (f"{p.limit:.4g}" for p in points), (str(p.pairs) for p in points)
        caption = f"{each.name}: ρ against the limit on the raters' standard deviation."
        yield Table(caption, [["limit", *limits], ["pairs", *pairs], *rows])
    rows = [
        [name, *(f"{p.accuracy:.2f}/{figure(p.precision, '.2f')}" for p in result.roc)]
        for name, result in results.items()
    ]
    yield Table(
        f"{each.name}: accuracy/precision. The {each.related:,} pairs rated {each.related_from:g} or more "
        "count as related.",
        [["score over", *(f"{threshold:g}" for threshold in THRESHOLDS)], *rows],
    )
