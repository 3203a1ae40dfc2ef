"""Where the records of the latest clicks rank, with and without tesa."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from tesa.audit.searching import PAGE, Searcher
from tesa.builder.clicks.edges import without_click_edges
from tesa.builder.clicks.learning import with_clicks
from tesa.builder.clicks.opened import record_numbers
from tesa.clicks.log import ClickLog
from tesa.errors import TesaError
from tesa.graph.graph import Graph, frozen_of
from tesa.index.analyzed import AnalyzedCorpus
from tesa.progress import Progress
from tesa.query.tree import Query

_HELD_OUT = 0.2  # of the clicks
_MOST_QUERIES = 1_000  # the commonest of those that are held out


def clicked_ranks(
    log: ClickLog, records: AnalyzedCorpus, searcher: Searcher, progress: Progress
) -> dict[str, Any]:
    """The ranks of the latest clicks in three searches. The graph's own clicks are set aside first."""
    if log.is_summed:
        raise TesaError("a summed table does not say which clicks are the latest")
    log = log.take(log.time.argsort(kind="stable"))
    rows = np.flatnonzero(record_numbers(log, records) >= 0)
    rows = rows[int(len(rows) * (1 - _HELD_OUT)) :]
    held = np.unique(np.stack([log.query[rows], log.record[rows], log.visitor[rows]], axis=1), axis=0)
    opened: dict[str, Counter[str]] = defaultdict(Counter)
    for query, record, _ in held.tolist():
        opened[log.queries[query]][log.ids[record]] += 1
    queries = sorted(opened, key=lambda query: -opened[query].total())[:_MOST_QUERIES]
    total = sum(opened[query].total() for query in queries)

    def ranked(search: str, tree: Callable[[str], Query]) -> dict[str, Any]:
        clicks = np.zeros(PAGE)
        for done, query in enumerate(queries):
            progress("Ranking the latest clicks", done, len(queries))
            [page] = searcher.catalog.pages([tree(query)], [], searcher.options.fields, PAGE)
            clicks[: len(page.records)] += [opened[query][record.id] for record in page.records]
        mrr = clicks @ (1 / np.arange(1, PAGE + 1)) / total
        return {"search": search, "by_rank": clicks.astype(int).tolist(), "mrr": round(float(mrr), 3)}

    untaught = without_click_edges(frozen_of(searcher.graph))
    taught = with_clicks(untaught, log.take(np.arange(rows[0])), records, progress)
    searches = {
        "plain": searcher.plain,
        "tesa, without clicks": replace(searcher, graph=Graph(untaught)).expanded,
        "tesa, with the earlier clicks": replace(searcher, graph=Graph(taught)).expanded,
    }
    return {"held_out": total, "searches": [ranked(*each) for each in searches.items()]}
