"""What the searches add up to, as JSON has it. A query counts as often as it was asked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tesa.audit.searching import PAGE, Added, Search

Json = dict[str, Any]

_MOST_ADDITIONS = 100
_GROWTHS = {
    "no more": 1,
    "up to 1.2 times": 1.2,
    "up to 2 times": 2,
    "up to 5 times": 5,
    "over 5 times": float("inf"),
}


def findings(searches: Sequence[Search]) -> Json:
    """The report's figures and lists. `searches` has the most frequent first, and so has each list."""
    empty = [search for search in searches if not search.plain_hits]
    rescued = [search for search in empty if search.expanded_hits]
    found = [search for search in searches if search.plain_hits]
    return {
        "summary": {
            "searches": _total(searches),
            "queries": len(searches),
            "plain_empty": _total(empty),
            "rescued": _total(rescued),
            "rescued_by_synonym": _total([search for search in rescued if _has_synonym(search)]),
            "still_empty": _total(empty) - _total(rescued),
            "plain_hits": _spread(searches, lambda search: search.plain_hits),
            "expanded_hits": _spread(searches, lambda search: search.expanded_hits),
        },
        "rescued": [
            _counts(search) | {"by": [_added(added) for added in search.added if added.new_hits]}
            for search in rescued
        ],
        "still_empty": [_counts(search) for search in empty if not search.expanded_hits],
        "growth": {name: _total([each for each in found if _growth(each) == name]) for name in _GROWTHS},
        "new_on_page": [_total([each for each in found if each.new_on_page == n]) for n in range(PAGE + 1)],
        "unknown_words": _unknown_words(searches),
        "additions": _additions(searches),
        "queries": [
            _counts(search) | {"new_on_page": search.new_on_page, "terms": list(map(_added, search.added))}
            for search in searches
        ],
    }


def comparison(before: Sequence[Search], now: Sequence[Search]) -> Json:
    """The queries whose terms, count or first page differ. Those that lost all their hits come first."""
    earlier = {search.query: search for search in before}
    changes: list[Json] = []
    for new in now:
        if (old := earlier.get(new.query)) is None:
            continue
        had, has = ({added.term: added.relation for added in search.added} for search in (old, new))
        if (had, old.expanded_hits, old.page) != (has, new.expanded_hits, new.page):
            changes.append(
                {
                    "query": new.query,
                    "count": new.count_,
                    "hits_before": old.expanded_hits,
                    "hits": new.expanded_hits,
                    "new_on_page": len(set(new.page) - set(old.page)),
                    "gained": [term for term in has if has[term] != had.get(term)],
                    "lost": [term for term in had if term not in has],
                }
            )
    emptied = [change for change in changes if change["hits_before"] and not change["hits"]]
    changes.sort(key=lambda change: not (change["hits_before"] and not change["hits"]))
    return {
        "changed": sum(change["count"] for change in changes),
        "emptied": sum(change["count"] for change in emptied),
        "filled": sum(change["count"] for change in changes if change["hits"] and not change["hits_before"]),
        "queries": changes,
    }


def _total(searches: Sequence[Search]) -> int:
    return sum(search.count_ for search in searches)


def _has_synonym(search: Search) -> bool:
    return any(added.new_hits and added.relation == "synonym" for added in search.added)


def _growth(search: Search) -> str:
    return next(name for name, most in _GROWTHS.items() if search.expanded_hits <= most * search.plain_hits)


def _spread(searches: Sequence[Search], hits: Callable[[Search], int]) -> Json:
    weights = [search.count_ for search in searches]
    median, high = np.percentile(list(map(hits, searches)), [50, 90], weights=weights, method="inverted_cdf")
    return {"median": int(median), "p90": int(high)}


def _counts(search: Search) -> Json:
    return {
        "query": search.query,
        "count": search.count_,
        "plain_hits": search.plain_hits,
        "expanded_hits": search.expanded_hits,
    }


def _added(added: Added) -> Json:
    return {
        "term": added.term,
        "from": added.origin,
        "relation": added.relation,
        "weight": added.weight,
        "new_hits": added.new_hits,
        "new_on_page": added.new_on_page,
    }


def _unknown_words(searches: Sequence[Search]) -> list[Json]:
    words: dict[str, Json] = {}
    for search in searches:
        for word, reading in search.unknown:
            first = {"word": word, "searches": 0, "read_as": reading, "query": search.query}
            words.setdefault(word, first)["searches"] += search.count_
    return sorted(words.values(), key=lambda entry: -entry["searches"])


def _additions(searches: Sequence[Search]) -> list[Json]:
    """The added terms that change much, for many people, on little evidence. They are ranked by:

    searches × (share of the hits that it brought + share of the first page) × (1 − weight)
    """
    effect: dict[tuple[str, str], float] = defaultdict(float)
    asked: Counter[tuple[str, str]] = Counter()
    first: dict[tuple[str, str], Json] = {}
    for search in searches:
        for added in search.added:
            if share := added.new_hits / max(search.expanded_hits, 1) + added.new_on_page / PAGE:
                link = added.origin, added.term
                effect[link] += search.count_ * share * (1 - added.weight)
                asked[link] += search.count_
                first.setdefault(link, _added(added) | {"query": search.query, "example": added.example})
    ranked = sorted(effect, key=lambda link: -effect[link])[:_MOST_ADDITIONS]
    return [first[link] | {"searches": asked[link]} for link in ranked]
