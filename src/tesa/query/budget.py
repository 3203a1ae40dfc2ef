"""Keeping a query under the number of clauses that every engine accepts."""

import re
from collections.abc import Sequence

from tesa.query.tree import Best, Bonus, Bool, Match, Query, leaves

CLAUSE_BUDGET = 1000
"""Lucene's limit is 1,024 leaf clauses; the rest is left for the caller's own filters."""

_PATTERN_FIELDS = 8  # how many fields a pattern such as `title.*` is taken to cover

# At least as many as an engine's tokenizer finds: Chinese characters and emoji are a token each.
_TOKEN = re.compile(
    r"[0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0391-\u03c9\u0410-\u044f]{1,250}|[^\x00-\x7f]"
)


def fit(query: Query, fields: Sequence[str]) -> tuple[Query, list[Match]]:
    """The query within the budget, and the leaves that were dropped or cut short to get it there."""
    found = list(leaves(query))
    if sum(len(leaf.text) * _width(leaf.fields or fields) for leaf in found) <= CLAUSE_BUDGET:
        return query, []
    left = CLAUSE_BUDGET
    changes: dict[int, Match | None] = {}
    lost = []
    for leaf in sorted(found, key=lambda leaf: -leaf.priority):
        width, tokens = _width(leaf.fields or fields), list(_TOKEN.finditer(leaf.text))
        cost = max(len(tokens), 1) * width
        if cost > left or lost:
            room = left // width if cost > CLAUSE_BUDGET // 2 and not lost else 0
            changes[id(leaf)] = leaf._replace(text=leaf.text[: tokens[room - 1].end()]) if room else None
            lost.append(leaf)
        left -= cost
    return (_changed(query, changes) or Bool()) if lost else query, lost


def _width(fields: Sequence[str]) -> int:
    return sum(_PATTERN_FIELDS if "*" in field else 1 for field in fields)


def _changed(query: Query, changes: dict[int, Match | None]) -> Query | None:
    def each(children: tuple[Query, ...]) -> tuple[Query, ...]:
        return tuple(kept for child in children if (kept := _changed(child, changes)) is not None)

    if isinstance(query, Match):
        return changes.get(id(query), query)
    if isinstance(query, Bonus):
        return None if id(query.condition) in changes else query
    if isinstance(query, Best):
        return Best(options) if (options := each(query.options)) else None
    parts = [each(part) for part in query]
    return Bool(*parts) if any(parts) else None
