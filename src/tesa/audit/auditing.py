"""From a log, a graph and a catalogue to a report."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from tesa.audit.clicked_ranks import clicked_ranks
from tesa.audit.findings import comparison, findings
from tesa.audit.log import Log
from tesa.audit.searching import Search, Searcher
from tesa.audit.suggestions import suggest
from tesa.catalog.opening import open_catalog
from tesa.clicks.log import ClickLog
from tesa.corpus import Report
from tesa.errors import OptionError, TesaError
from tesa.expander.options import Options
from tesa.graph.graph import Graph, frozen_of, load
from tesa.index.targets import load_corpus
from tesa.progress import Progress, silent
from tesa.query.fields import name_and_boost

_REFUSED = "a query that cannot be searched"


def audit(
    log: Log,
    graph_file: str,
    catalog: Sequence[str],
    *,
    clicks: ClickLog | None = None,
    rules: str | None = None,
    settings: str | None = None,
    against: str | None = None,
    against_rules: str | None = None,
    top: int | None = None,
    title_field: str | None = None,
    abstract_field: str | None = None,
    id_field: str | None = None,
    progress: Progress = silent,
    **options: Any,
) -> dict[str, Any]:
    """The report, as JSON has it. Each argument is a flag of `tesa audit`."""
    chosen, graph = Options(**options), load(graph_file, rules=rules)
    other = _other(graph_file, rules, against, against_rules)
    progress("Opening the catalogue", 0, None)
    opened, usual_fields = open_catalog(
        catalog, title_field, abstract_field, ["*"], frozen_of(graph).language, id_field
    )
    if "fields" not in options:
        chosen = replace(
            chosen, fields=[name for name in usual_fields if not opened.lacks(name)] or ["title"]
        )
    for name, _ in map(name_and_boost, chosen.fields):
        if opened.lacks(name):  # an engine takes it in silence, and finds nothing
            raise OptionError("fields", f"the catalogue has no field {name!r}")
    searcher = Searcher(graph, opened, chosen, settings)
    asked = log.counts.most_common()
    for query, _ in asked[top:] if top else ():
        log.pass_over("a query beyond --top", repr(query))
    searches = _search_all(searcher, asked[:top], log, progress)
    if not searches:
        raise TesaError(f"no query can be searched; the first: {log.passed_over[_REFUSED].first}")
    progress("Trying rules", 0, None)
    suggested = suggest(searches, clicks, searcher, graph_file, rules)
    compared = ranks = None
    if clicks:
        named = {"title_field": title_field, "abstract_field": abstract_field, "id_field": id_field}
        try:
            records = load_corpus(catalog, Report(), progress, searcher.language, **cast(Any, named))
            ranks = clicked_ranks(clicks, records, searcher, progress)
        except TesaError as error:  # the rest of the report holds without it
            ranks = {"held_out": 0, "searches": [], "problem": str(error)}
    if other:
        counted = [(search.query, search.count_) for search in searches]
        before = _search_all(replace(searcher, graph=other[1]), counted, log, progress)
        compared = {"name": other[0], **comparison(before, searches)}
    return {
        "log": {
            "source": log.source,
            "read_as": log.form,
            "passed_over": [
                {"cause": cause, "count": count, "first": first}
                for cause, (count, first) in log.passed_over.items()
            ],
        },
        "graph": _name(graph_file, rules),
        "fields": list(chosen.fields),
        "suggested_rules": [each._asdict() for each in suggested],
        "against": compared,
        "clicks": ranks,
        **findings(searches),
    }


def _search_all(
    searcher: Searcher, asked: Sequence[tuple[str, int]], log: Log, progress: Progress
) -> list[Search]:
    searches = []
    for done, (query, count) in enumerate(asked):
        progress("Searching", done, len(asked))
        try:
            searches.append(searcher.search(query, count))
        except TesaError as error:
            if getattr(error, "status", None) != 400 and getattr(error, "option", None) != "query":
                raise
            log.pass_over(_REFUSED, f"{query[:80]!r}, {error}")
    return searches


def _other(
    graph_file: str, rules: str | None, against: str | None, against_rules: str | None
) -> tuple[str, Graph] | None:
    """The name and the graph of the other side. It shares whatever `against` does not replace."""
    if against is None and against_rules is None:
        return None
    if against is not None and _is_graph(against):
        graph_file = against
    elif against is not None:
        if against_rules is not None:
            raise OptionError("against_rules", "cannot be combined with a rules file as --against")
        against_rules = against
    rules = against_rules or rules
    return _name(graph_file, rules), load(graph_file, rules=rules)


def _is_graph(path: str) -> bool:
    """Whether a file is binary, and so a graph and not rules."""
    with Path(path).open("rb") as file:
        return b"\0" in file.read(4096)


def _name(graph_file: str, rules: str | None) -> str:
    return f"{graph_file} with {rules}" if rules else graph_file
