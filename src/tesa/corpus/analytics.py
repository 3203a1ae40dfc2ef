"""The cells of a query or click log, as analytics tools export them."""

import re

QUERY_NAMES = (
    *("user_query", "query", "query text", "search term", "search terms", "search query", "search phrase"),
    *("queries", "top queries", "q", "search", "keyword", "term"),
)
COUNT_NAMES = ("count", "searches", "total unique searches", "event count", "frequency", "freq", "total", "n")

# A count is whole, so a mark before three digits sets off thousands, in any country's notation.
_COUNT = re.compile(r"(\d{1,12}|(?!0)\d{1,3}(?:[.,'’\s]\d{3}){1,3})(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"\d(?:\.\d+)?[eE]\+?0?\d")
_PLACEHOLDER = re.compile(r"\((?:not set|not provided|others?|none|empty|blank)\)", re.IGNORECASE)
_SUM = re.compile(r"(?=[A-Z])(?i:(?:grand |sub ?)?totals?|sum|(?:all )?others?):?")


def whole_count(cell: str) -> int | None:
    """The number in a cell, if it is a whole one.

    >>> [whole_count(cell) for cell in ("1200", "1.200", "1,200.00", "1 200", "1.2")]
    [1200, 1200, 1200, 1200, None]
    """
    if _SCIENTIFIC.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    found = _COUNT.fullmatch(cell)
    return int(re.sub(r"\D", "", found[1])) if found else None


def is_summary(query: str, has_counts: bool) -> bool:
    """Whether the tool wrote this in place of a query: `(not set)`, or `Total` in a table of counts."""
    return bool(_PLACEHOLDER.fullmatch(query) or (has_counts and _SUM.fullmatch(query)))
