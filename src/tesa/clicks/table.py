"""A click log as a table: a row for each click, or an analytics tool's sums."""

import re
from contextlib import suppress
from operator import itemgetter

from tesa.clicks.log import LogWriter
from tesa.corpus.analytics import COUNT_NAMES, QUERY_NAMES, is_summary, whole_count
from tesa.corpus.files import CorpusFile
from tesa.corpus.header import Schema, listed, matching
from tesa.corpus.table import Table
from tesa.errors import TesaError

_USERS = ("user", "user id", "user name", "customer id", "member id")
_DEVICES = (
    *("visitor", "visitor id", "id visitor", "client", "client id", "user pseudo id", "user token"),
    *("anonymous id", "distinct id", "device id"),
)
_SESSIONS = ("session", "session id", "visit id", "id visit")
NAMES = {
    "visitor": (*_DEVICES, *_USERS, *_SESSIONS),
    "query": QUERY_NAMES,
    "id": (
        *("object id", "record id", "doc id", "document id", "item id", "product id", "result id"),
        *("clicked id", "id", "record", "document", "doc"),
    ),
    "position": ("position", "rank", "ordinal", "click position", "average position", "avg position"),
    "count": ("visitors", "users", "total users", "unique clicks", "sessions", "clicks", *COUNT_NAMES),
    "time": ("timestamp", "time", "datetime", "event timestamp", "date"),
    "clicked": ("clicked", "is clicked", "was clicked", "is click", "click", "clicks"),
    "event": ("event type", "event name", "event", "action name", "action type", "action"),
}
OPENS = re.compile(r"^(?!not?[\W_]|un).*(?:click|select|open|download|watch|add_to_cart|purchase)", re.I)
"""The names of events that open a record."""
NOT_OPENED = "of events that open no record"
_NO = re.compile(r"|0(?:[.,]0+)?|f|false|n|no|null|\\n|none|nan", re.I)


def read_table(file: CorpusFile, writer: LogWriter) -> None:
    table = Table(file, Schema(NAMES, [["query"]]))
    columns = table.columns
    for roles, wanted in (({"query"}, "query"), ({"id"}, "id"), ({"visitor", "count"}, "session` or `count")):
        if roles.isdisjoint(columns):
            raise TesaError(
                f"{file.path}: a table of clicks needs a column `{wanted}`, as in the header "
                f"`session,query,id,position`; it has {listed(table.names) or 'none'}"
            )
    wanted_cells = itemgetter(*(columns.get(role, -1) for role in NAMES))
    id_columns = [
        (kind, table.names.index(name))
        for kind, names in enumerate((_SESSIONS, _DEVICES, _USERS), 1)
        for name in reversed(matching(table.names, names))  # of one kind, the last that is filled counts
    ]
    is_summed = "visitor" not in columns
    for _, cells in table:
        _, query, id, position, count, time, clicked, event = wanted_cells([*cells, ""])
        is_unclicked = "clicked" in columns and _NO.fullmatch(clicked)
        if is_summary(query, is_summed):
            writer.passed_over["that sum up others"] += 1
        elif id and (is_unclicked or ("event" in columns and not OPENS.match(event))):
            writer.passed_over[NOT_OPENED] += 1
        elif not is_summed:
            writer.add(
                [(kind, cells[at]) for kind, at in id_columns], query, id, position_of(position), 1, time
            )
        elif clicks := whole_count(count):
            writer.add((), query, id, position_of(position), clicks)
        else:
            writer.passed_over["with no count"] += 1
    writer.is_summed |= is_summed


def position_of(value: object) -> float:
    """A click's position from a cell, or 1 if the cell has none.

    >>> position_of("2,5"), position_of(3), position_of(""), position_of("nan")
    (2.5, 3.0, 1, 1)
    """
    if value not in ("", None):
        with suppress(ValueError):
            if 0 <= (position := float(str(value).replace(",", "."))) < 1e6:
                return position
    return 1
