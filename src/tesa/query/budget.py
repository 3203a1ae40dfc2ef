"""Keeping a query under the number of clauses that every engine accepts."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from tesa.query.fields import name_and_boost
from tesa.query.tree import TYPED, AtLeast, Best, Bonus, Bool, Match, Query, leaves

CLAUSE_BUDGET = 1000
"""The rest of an engine's limit is left for the caller's own filters."""
_ENGINE_LIMIT = 1024  # Lucene's, in leaf clauses

_PATTERN_FIELDS = 8  # how many fields a pattern such as `title.*` is taken to cover
# How many the patterns may cover at worst. By default an engine makes two fields of each string.
_WIDEST_PATTERNS, _WIDEST_INDEX = 40, 100

_LONGEST_TOKEN = 250  # characters
# At least as many as an engine's tokenizer finds: Chinese characters and emoji are a token each.
_TOKEN = re.compile(
    r"[0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0391-\u03c9\u0410-\u044f]"
    rf"{{1,{_LONGEST_TOKEN}}}|[^\x00-\x7f]"
)
_SURE_TOKEN = re.compile(r"[\u3400-\u9fff]|\w+(?:[.,:'’]\w+)*")  # no more than it finds


def fit(query: Query, fields: Sequence[str], budget: int = CLAUSE_BUDGET) -> tuple[Query, list[Match]]:
    """The query within the budget, and the leaves that were dropped or cut short to get it there.

    Additions go first, weakest first. What was typed is cut only if an engine would refuse it whole.
    """
    if fits(query, fields, budget):
        return query, []
    added = [leaf for leaf in _ranked(query) if leaf.priority < TYPED]

    def keeping(count: int) -> Query:
        return without_leaves(query, added[count:])

    if fits(typed := keeping(0), fields, budget):
        count = bisect_right(range(1, len(added)), budget, key=lambda n: most_clauses(keeping(n), fields))
        return keeping(count), added[count:]
    if _fewest_clauses(typed, fields) <= _ENGINE_LIMIT:
        return typed, added
    typed, lost = _cut(typed, fields, budget)
    return typed, lost + added


def fits(query: Query, fields: Sequence[str], budget: int = CLAUSE_BUDGET) -> bool:
    return most_clauses(query, fields) <= budget


def most_clauses(query: Query, fields: Sequence[str]) -> int:
    """The most clauses that the query can need, even on an index with many fields."""
    return max(size(query, fields), _widest_size(query, fields))


def _fewest_clauses(query: Query, fields: Sequence[str]) -> int:
    """The fewest clauses that the query can need: each pattern is one field, and a phrase one clause."""
    return sum(
        (len(_SURE_TOKEN.findall(leaf.text)) if leaf.kind in ("any", "all") else 1)
        * len(leaf.fields or fields)
        for leaf in leaves(query)
        if not leaf.is_value
    )


def _widest_size(query: Query, fields: Sequence[str]) -> int:
    """The DSL's clauses on a wide index, or 0 with no pattern. To an engine a phrase is one clause."""
    if not (patterns := [name_and_boost(field)[0] for field in fields if "*" in field]):
        return 0
    width = len(fields) - len(patterns) + (_WIDEST_INDEX if "*" in patterns else _WIDEST_PATTERNS)
    return sum(
        (1 if leaf.kind == "phrase" else _words(leaf)) * (_width(leaf.fields) or width)
        for leaf in leaves(query)
    )


def _ranked(query: Query) -> list[Match]:
    return sorted({id(leaf): leaf for leaf in leaves(query)}.values(), key=lambda leaf: -leaf.priority)


def _cut(query: Query, fields: Sequence[str], budget: int) -> tuple[Query, list[Match]]:
    """Without its least informative words, and perhaps with only the start of a long one."""
    ranked = _ranked(query)

    def keeping(count: int, characters: int = 0) -> Query:
        """With the `count` best leaves, and the start of the next."""
        changes: dict[int, Match | None] = dict.fromkeys(map(id, ranked[count:]))
        if characters:
            changes[id(ranked[count])] = ranked[count]._replace(text=ranked[count].text[:characters])
        return _changed(query, changes) or Bool()

    count = bisect_right(list(accumulate(size(leaf, fields) for leaf in ranked[:-1])), budget)
    if size(keeping(count), fields) > budget:  # the tree has clauses beside its leaves, or repeats some
        count = bisect_right(range(1, count), budget, key=lambda n: size(keeping(n), fields))
    ends = [0]
    if _words(ranked[count]) > 1 and size(ranked[count], fields) > budget // 2:  # keep a quotation in part
        ends += [token.end() for token in _TOKEN.finditer(ranked[count].text)]
    room = bisect_right(ends, budget, lo=1, key=lambda end: size(keeping(count, end), fields))
    return keeping(count, ends[room - 1]), ranked[count:]


def size(query: Query, fields: Sequence[str]) -> int:
    """No fewer clauses than either the DSL or Lucene's syntax needs."""
    return _size((query,), _width(fields))


def _size(queries: Iterable[Query], width: int) -> int:
    total = 0
    for query in queries:
        if isinstance(query, Match):
            total += _words(query) * (_width(query.fields) if query.fields else width)
        elif isinstance(query, Best):  # Lucene's syntax writes the first option twice
            options = query.options
            total += _size(options if len(options) < 2 else (options[0], *options), width)
        elif isinstance(query, Bool):
            must, should, must_not = query
            matches_all = bool(should if must else must_not and not should)
            total += _size(must + should + must_not, width) + matches_all
        elif isinstance(query, Bonus):
            total += _size((query.condition,), width)
        else:
            total += sum(_size(group, width) for group in query.spelled_out())
    return total


def _words(leaf: Match) -> int:
    text = leaf.text
    if (
        (text.isalnum() and text.isascii() and len(text) <= _LONGEST_TOKEN)
        or leaf.is_value
        or not leaf.is_text
    ):
        return 1
    return len(_TOKEN.findall(text)) or 1


def _width(fields: Sequence[str]) -> int:
    return sum([_PATTERN_FIELDS if "*" in field else 1 for field in fields])


def without_leaves(query: Query, unwanted: Iterable[Match]) -> Query:
    return _changed(query, dict.fromkeys(map(id, unwanted))) or Bool()


def _changed(query: Query, changes: dict[int, Match | None]) -> Query | None:
    def each(children: tuple[Query, ...]) -> tuple[Query, ...]:
        return tuple(kept for child in children if (kept := _changed(child, changes)) is not None)

    if isinstance(query, Match):
        return changes.get(id(query), query)
    if isinstance(query, Bonus):
        return None if id(query.condition) in changes else query
    if isinstance(query, Best):
        return Best(options) if (options := each(query.options)) else None
    if isinstance(query, AtLeast):  # an option that is dropped is taken to match
        options = each(query.options)
        least = query.least - (len(query.options) - len(options))
        return AtLeast(least, options) if least > 0 else None
    left = Bool(*map(each, query))
    if len(left.must) < len(query.must) and any(leaf.priority < TYPED for leaf in leaves(Bool(query.must))):
        return None  # the rest was only a condition for an addition
    if (query.must or query.should) and not (left.must or left.should):
        return None  # the exclusions alone would match nearly everything
    return left if any(left) else None
