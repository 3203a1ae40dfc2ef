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
# Tools write these in their user's language.
_OTHERS = "(?:all )?others?|autres|sonstige|andere|otros|outros|altri|overige"
_NOTHING = r"(?:not|nicht|non?|não|niet) \w+|none|blank|empty(?: \w+)?|vide|leer|leeg|vuoto|vazio|en blanco"
_TOTAL = (
    "(?:grand |sub ?|eind)?(?:totals?|totale|totaal)(?: général| general| geral| complessivo)?"
    "|(?:ins)?gesamt(?:ergebnis|summe)?|sum|summe"
)
_PLACEHOLDER = re.compile(rf"(?:[(<]|__)(?:{_NOTHING}|{_OTHERS})(?:[)>]|__)", re.IGNORECASE)
_SUM = re.compile(rf"(?=[A-Z])(?i:{_TOTAL}|{_OTHERS}):?")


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
