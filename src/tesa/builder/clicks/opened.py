"""Which records the visitors of each query opened, corrected for position."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from tesa.builder.clicks import constants
from tesa.clicks.log import ANONYMOUS, ClickLog, once_each
from tesa.clicks.privacy import PublicQueries
from tesa.errors import TesaError
from tesa.index.analyzed import AnalyzedCorpus
from tesa.storage import Array


class Opened(NamedTuple):
    clicks: ClickLog
    """Those that teach, in the order of their queries. Its queries and records are numbered as below."""
    rates: sparse.csr_array
    """Queries × records: corrected clicks for each visitor of the query, if it had several."""
    shares: sparse.csr_array
    """The same without the noise. A row has length 1, or less where few visitors clicked."""
    evidence: Array
    """How much each query counts; 0 for one that teaches nothing."""


def record_numbers(log: ClickLog, records: AnalyzedCorpus) -> Array:
    """For each row, the number of its record; -1 where it has none, or its id is unknown."""
    known = {id: n for n, id in enumerate(records.ids)}
    numbers: Array = np.array([*(known.get(id, -1) for id in log.ids), -1], np.int32)[log.record]
    is_unknown = (log.record >= 0) & (numbers < 0)
    if (unknown := log.count[is_unknown].sum()) > constants.MOST_UNKNOWN * log.count[log.record >= 0].sum():
        raise TesaError(
            f"nearly all clicks ({unknown:,}) are on ids that no record has: the log's are like "
            f"{log.ids[log.record[is_unknown][0]][:80]!r}, and the records' like {records.ids[0][:80]!r}. "
            "Name the records that visitors search with --catalog, and the field that the site logs with "
            "--id-field"
        )
    return numbers


def opened(log: ClickLog, numbers: Array, public: PublicQueries, records: int) -> Opened:
    """The corrected clicks of each public query. A visitor counts once for a query and a record."""
    queries, shape = public.number[log.query], (public.holds.shape[0], records)
    rows = np.flatnonzero(queries >= 0)
    asked = rows[once_each(queries[rows], log.visitor[rows], log.count[rows])]
    searchers = np.bincount(queries[asked], log.count[asked], shape[0])

    rows = rows[numbers[rows] >= 0]
    rows = rows[np.argsort(-log.position[rows], kind="stable")]  # so that a visitor's highest position counts
    cells, pair = np.unique(queries[rows].astype(np.int64) * records + numbers[rows], return_inverse=True)
    once = once_each(pair, log.visitor[rows], log.count[rows])
    once = once[~_is_robot(log.visitor[rows[once]])]
    rows, pair, (query, record) = rows[once], pair[once], np.divmod(cells, records)
    clicks = log.take(rows)
    clicks.query[:], clicks.record[:] = query[pair], record[pair]

    openers = np.bincount(pair, clicks.count, len(cells))
    rates = np.bincount(pair, clicks.count * clicks.worth, len(cells)) / searchers[query]
    # A record's first visitor is not counted: a lone click is noise, or steering.
    sure = np.minimum(rates, 1) * (1 - 1 / np.maximum(openers, 1))
    sure[sure < constants.LEAST_OF_BEST * _highest(query, sure, shape[0])[query]] = 0
    sure /= np.maximum(np.sqrt(np.bincount(query, sure**2, shape[0])), constants.FULL_RATE)[query]
    kept, is_shared = sure > 0, (searchers[query] > 1) & (rates > 0)
    return Opened(
        clicks.take(kept[pair]),
        sparse.csr_array((rates[is_shared], (query[is_shared], record[is_shared])), shape),
        sparse.csr_array((sure[kept], (query[kept], record[kept])), shape),
        np.sqrt(_highest(query, openers * kept, shape[0]) / constants.USUAL_OPENERS),
    )


def _is_robot(visitors: Array) -> Array:
    """For each click, whether its visitor opened far more records than others did."""
    clicks = np.bincount(visitors, minlength=1)
    most = max(constants.ROBOT[0], constants.ROBOT[1] * np.median(clicks[clicks > 0]) if len(visitors) else 0)
    found: Array = (clicks[visitors] > most) & (visitors != ANONYMOUS)
    return found


def _highest(groups: Array, values: Array, size: int) -> Array:
    highest = np.zeros(size)
    np.maximum.at(highest, groups, values)
    return highest
