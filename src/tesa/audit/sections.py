"""A report in words and tables. The terminal and the page show the same."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tesa.audit.searching import PAGE

Json = Mapping[str, Any]

_TERMS_SHOWN = 3


class Section(NamedTuple):
    title: str
    note: str
    header: tuple[str, ...]
    rows: list[tuple[str | int, ...]]
    """A cell under `query` is a query of the log."""


class Plot(NamedTuple):
    title: str
    bars: dict[str, int]
    """Searches, by label."""


def heading(report: Json) -> list[str]:
    log, summary = report["log"], report["summary"]
    plain, expanded = summary["plain_hits"], summary["expanded_hits"]
    return [
        f"{log['source']}, read as {log['read_as']}.",
        *(
            f"Passed over, for {each['cause']}: {each['count']:,} (the first: {each['first']})."
            for each in log["passed_over"]
        ),
        f"Searches: {summary['searches']:,}. Distinct queries: {summary['queries']:,}. "
        f"Graph: {report['graph']}. Fields: {', '.join(report['fields'])}.",
        f"Searches with no hits: {_share(summary['plain_empty'], report)} plain, "
        f"{_share(summary['still_empty'], report)} expanded.",
        f"Median hits: {plain['median']:,} plain, {expanded['median']:,} expanded. "
        f"90th percentile: {plain['p90']:,} and {expanded['p90']:,}.",
    ]


def plots(report: Json) -> list[Plot]:
    summary, new = report["summary"], report["new_on_page"]
    return [
        Plot(
            "Searches that had no hits",
            {
                "rescued by a synonym or spelling": summary["rescued_by_synonym"],
                "rescued by looser terms alone": summary["rescued"] - summary["rescued_by_synonym"],
                "still empty": summary["still_empty"],
            },
        ),
        Plot("Searches that had hits: how many they have now", report["growth"]),
        Plot(
            f"Searches that had hits: new records among the first {PAGE}",
            {"none": new[0], "1 or 2": sum(new[1:3]), "3 to 5": sum(new[3:6]), "6 or more": sum(new[6:])},
        ),
    ]


def sections(report: Json) -> list[Section]:
    found = [query for query in report["queries"] if query["plain_hits"]]
    grown = [query for query in found if query["expanded_hits"] > query["plain_hits"]]
    grown.sort(key=lambda query: -query["count"] * (1 - query["plain_hits"] / query["expanded_hits"]))
    moved = sorted((q for q in found if q["new_on_page"]), key=lambda q: -q["count"] * q["new_on_page"])
    return [
        *([_against(report)] if report["against"] else []),
        *([_clicks(report["clicks"])] if report["clicks"] else []),
        Section(
            "Suggested rules",
            "To accept one, put it in the rules file. To refuse it for good, put it there after a #.",
            ("rule", "searches", "query", "hits", "with it", "why"),
            _rows(report["suggested_rules"], "rule searches query hits hits_with_rule reason"),
        ),
        Section(
            "Rescued",
            "Plain search finds nothing. A record that a related term found may not be what was wanted.",
            ("query", "searches", "hits", "found by"),
            [
                (q["query"], q["count"], q["expanded_hits"], _by(q["by"], "new_hits"))
                for q in report["rescued"]
            ],
        ),
        Section(
            "Still empty",
            "The catalogue lacks the subject, or has it under a name that a synonym rule can give.",
            ("query", "searches"),
            _rows(report["still_empty"], "query count"),
        ),
        Section(
            "Counts that grow most",
            "By the searches, times the share of the hits that are new.",
            ("query", "searches", "plain", "expanded", "found by"),
            [
                (q["query"], q["count"], q["plain_hits"], q["expanded_hits"], _by(q["terms"], "new_hits"))
                for q in grown
            ],
        ),
        Section(
            "First pages that change most",
            f"The records among the first {PAGE} that plain search does not have there.",
            ("query", "searches", "new", "they have"),
            [(q["query"], q["count"], q["new_on_page"], _by(q["terms"], "new_on_page")) for q in moved],
        ),
        Section(
            "Words that the graph does not know",
            "Check each reading. A rule or a thesaurus teaches the others.",
            ("word", "searches", "read as", "query"),
            _rows(report["unknown_words"], "word searches read_as query"),
        ),
        Section(
            "Additions worth a look",
            "They change much, in frequent searches, and have a low weight.",
            ("query", "term", "relation", "searches", "new hits", "on page 1", "such as"),
            _rows(report["additions"], "query term relation searches new_hits new_on_page example"),
        ),
    ]


def _clicks(clicks: Json) -> Section:
    total = clicks["held_out"]
    return Section(
        "Where the clicked records rank",
        f"Not measured: {clicks['problem']}."
        if "problem" in clicks
        else f"The latest {total:,} clicks were held out. This favours the ranking that was logged, "
        "as visitors could click only what it showed them.",
        ("search", "first", "in the first 3", f"in the first {PAGE}", "mean reciprocal rank"),
        [
            (
                each["search"],
                *(f"{sum(each['by_rank'][:n]) / total:.1%}" for n in (1, 3, PAGE)),
                f"{each['mrr']:.3f}",
            )
            for each in clicks["searches"]
        ],
    )


def _against(report: Json) -> Section:
    against = report["against"]
    return Section(
        f"Changes from {against['name']}",
        f"Searches that differ: {_share(against['changed'], report)}. Now empty: {against['emptied']:,}. "
        f"No longer empty: {against['filled']:,}.",
        ("query", "searches", "hits before", "now", "new on page 1", "terms gained", "terms lost"),
        [
            (*row, _some(change["gained"]), _some(change["lost"]))
            for change in against["queries"]
            for row in _rows([change], "query count hits_before hits new_on_page")
        ],
    )


def _rows(entries: Iterable[Json], keys: str) -> list[tuple[str | int, ...]]:
    return [tuple("" if entry[key] is None else entry[key] for key in keys.split()) for entry in entries]


def _share(searches: int, report: Json) -> str:
    return f"{searches:,} ({searches / report['summary']['searches']:.1%})"


def _by(terms: Sequence[Json], key: str) -> str:
    ranked = sorted((t for t in terms if t[key]), key=lambda t: (t["relation"] != "synonym", -t[key]))
    return _some([f"{term['term']} ({term['relation']}, {term[key]:,})" for term in ranked])


def _some(texts: Sequence[str]) -> str:
    more = len(texts) - _TERMS_SHOWN
    return ", ".join(texts[:_TERMS_SHOWN]) + (f" and {more} more" if more > 0 else "")
