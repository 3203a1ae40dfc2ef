"""Additions as DSL that follows the caller's clause: its fields, boosts, analyzer and way of scoring."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from tesa.query.additions import Additions
from tesa.query.tree import AtLeast, Best, Bonus, Bool, Match, Query
from tesa.rewriter.bodies import Json, objects
from tesa.rewriter.limits import Room
from tesa.rewriter.search_fields import Target
from tesa.rewriter.searches import Search

_BOOST = re.compile(r"(?:\^|, 'boost': |, 'tie_breaker': )[\d.e+-]+")


class Written(NamedTuple):
    finding: list[Json]
    ranking: list[Json]
    marks: list[Json]
    """Each term that may find records, by itself, for a highlighter."""
    terms: frozenset[str]
    is_cut: bool = False
    """Whether terms were left out for want of room."""


class Writer:
    """For one search. `exact` and `unknown` are those of an `Offer`."""

    def __init__(self, search: Search, exact: Mapping[str, Target], unknown: Collection[str]) -> None:
        self._search, self._exact, self._unknown = search, exact, unknown
        self._targets = list(search.targets.values())
        self._left_out: Collection[str] = ()

    def within(self, additions: Additions, room: Room, count: Callable[[list[Json]], int]) -> Written:
        """As many terms as `count` finds room for: those that find first, and the strongest of each kind."""
        added = (sorted(_added(nodes), key=lambda leaf: -leaf.priority) for nodes in additions)
        ranked = list(dict.fromkeys(_label(leaf) for each in added for leaf in each))

        def keeping(terms: int) -> Written:
            self._left_out = set(ranked[terms:])
            return self._write(additions)

        def size(written: Written) -> int:
            return count([*written.finding, *written.ranking])

        if len(self._targets) > room.most:
            return Written([], [], [], frozenset(), is_cut=True)
        if size(whole := keeping(len(ranked))) <= room.usual:
            return whole
        terms = bisect_right(range(1, len(ranked)), room.usual, key=lambda terms: size(keeping(terms)))
        if not (written := keeping(terms)).terms:
            fewest = (keeping(terms) for terms in range(terms + 1, len(ranked) + 1))
            first = next((each for each in fewest if each.terms), written)
            written = first if size(first) <= room.most else written
        return written._replace(is_cut=True)

    def _write(self, additions: Additions) -> Written:
        finding = [
            query for node in additions.finding if (query := self._node(node, self._targets, scores=True))
        ]
        ranking = [
            query for node in additions.ranking if (query := self._node(node, self._targets, scores=True))
        ]
        if finding and self._search.rest:
            rest = deepcopy(self._search.rest)
            finding = [{"bool": {"should": finding, "minimum_should_match": 1, "filter": [rest]}}]
        finders = (leaf for leaf in _added(additions.finding) if leaf.name)
        marks = (self._leaf(leaf, self._targets, scores=False) for leaf in finders)
        terms = frozenset(part["_name"] for part in _named([*finding, *ranking]))
        return Written(finding, ranking, list(filter(None, marks)), terms)

    def _node(self, node: Query, targets: Sequence[Target], *, scores: bool) -> Json | None:
        """None for what can match nothing on these fields."""

        def each(nodes: Sequence[Query], *, scores: bool = scores) -> list[Json]:
            return [query for inner in nodes if (query := self._node(inner, targets, scores=scores))]

        if isinstance(node, Match):
            return self._term([node], targets, scores=scores)
        if isinstance(node, Best):
            forms: dict[str, list[Match]] = {}
            for leaf in (option for option in node.options if isinstance(option, Match)):
                forms.setdefault(_label(leaf), []).append(leaf)
            terms = [query for own in forms.values() if (query := self._term(own, targets, scores=scores))]
            return _best(
                terms + each([option for option in node.options if not isinstance(option, Match)]), 0
            )
        if isinstance(node, AtLeast):
            condition = self._condition(node, targets)
            return condition and {"bool": {"filter": [condition]}}
        if isinstance(node, Bonus):  # a fixed score does not scale with the engine's
            return None
        conditions = (self._condition(inner, targets) for inner in node.must if isinstance(inner, AtLeast))
        parts = {
            "must": each([inner for inner in node.must if not isinstance(inner, AtLeast)]),
            "filter": list(filter(None, conditions)),
            "should": each(node.should),
        }
        if len(parts["must"] + parts["filter"]) < len(node.must) or not any(parts.values()):
            return None
        parts["must_not"] = each(node.must_not, scores=False)
        queries = [query for part in parts.values() for query in part]
        is_one = len(queries) == 1 and not parts["filter"]
        return queries[0] if is_one else {"bool": {name: p for name, p in parts.items() if p}}

    def _condition(self, node: AtLeast, targets: Sequence[Target]) -> Json | None:
        """Where the caller wants the required words in one field, they must be in one here too."""
        if self._search.across is None and len(targets) > 1:
            return _best([query for each in targets if (query := self._condition(node, [each]))], 0)
        options = [query for option in node.options if (query := self._node(option, targets, scores=False))]
        if len(options) <= node.least:
            whole = options[0] if len(options) == 1 else {"bool": {"must": options}}
            return whole if len(options) == node.least else None
        return {"bool": {"should": options, "minimum_should_match": node.least}}

    def _term(self, forms: list[Match], targets: Sequence[Target], *, scores: bool) -> Json | None:
        """A term is named once, on the query that holds all its forms."""
        query = _best([each for leaf in forms if (each := self._leaf(leaf, targets, scores=scores))], 0)
        if query and scores and forms[0].name:
            _body(query)["_name"] = forms[0].name
        return query

    def _leaf(self, leaf: Match, targets: Sequence[Target], *, scores: bool) -> Json | None:
        is_own_prefix = (
            scores and not leaf.is_text and self._search.asked.prefix
        )  # the caller's clause has it
        if leaf.is_value or is_own_prefix or ((scores or leaf.name) and _label(leaf) in self._left_out):
            return None
        is_typed = not (scores or leaf.name or leaf.is_form)
        if leaf.fields:
            targets = list(self._exact.values())
        elif leaf.is_form:
            targets = [target for target in targets if not target.stems]
        elif leaf.is_stop_word and self._search.across:  # only the caller's own fields can drop it
            known = {target.name: target for target in targets}
            targets = [known.get(name, Target(name)) for name in self._search.across]
        elif is_typed and self._search.across:
            own = {target.name for target in targets}
            targets = [*targets, *(Target(name) for name in self._search.across if name not in own)]
        groups: dict[tuple[str | None, bool | None], list[Target]] = {}
        for target in targets:
            key = target.analyzer, target.has_positions if leaf.kind == "phrase" else None
            groups.setdefault(key, []).append(target)
        tie_breaker = self._search.tie_breaker if scores and not leaf.counts_once else 0
        queries = [self._match(leaf, group, tie_breaker, scores=scores) for group in groups.values()]
        if is_typed and leaf.text in self._unknown:
            for body in (query["multi_match"] for query in queries if "multi_match" in query):
                body |= self._search.fuzziness if "type" not in body else {}
        return _best(queries, tie_breaker)

    def _match(self, leaf: Match, targets: list[Target], tie_breaker: float, *, scores: bool) -> Json:
        """On fields that share an analyzer and have positions, or lack them."""
        fields = [f"{t.name}^{t.boost:.6g}" if scores and t.boost != 1 else t.name for t in targets]
        # Lenient, so that a field with numbers or with no positions does not fail the search.
        body: Json = {"query": leaf.text, "fields": fields, "lenient": True}
        if targets[0].analyzer:
            body["analyzer"] = targets[0].analyzer
        if scores and leaf.boost != 1:
            body["boost"] = leaf.boost
        if leaf.is_stop_word:
            body["zero_terms_query"] = "all"
        if not leaf.is_text:
            return {"query_string": body}
        if leaf.kind == "phrase" and targets[0].has_positions is not False:
            # With no slop, an analyzer's synonyms of several words fail on a field with no positions.
            slop = max(leaf.slop, int(not targets[0].has_positions))
            body |= {"type": "phrase"} | ({"slop": slop} if slop else {})
        elif leaf.kind != "any":
            body["operator"] = "and"
            is_spread = not leaf.name and len(fields) > 1 and len(leaf.text.split()) > 1
            body |= {"type": "cross_fields"} if is_spread and self._search.across is not None else {}
        if tie_breaker and len(fields) > 1:
            body["tie_breaker"] = tie_breaker
        return {"multi_match": body}


def name_apart(queries: list[Json], taken: dict[str, list[str]]) -> None:
    """An engine keeps one query for each name, so the second with a name is called `name (2)`."""
    for body in _named(queries):
        others = taken.setdefault(body["_name"], [])
        if (text := _BOOST.sub("", repr(body))) not in others:
            others.append(text)
        if number := others.index(text):
            body["_name"] += f" ({number + 1})"


def _added(nodes: Sequence[Query]) -> Iterator[Match]:
    """The leaves that score."""
    for node in nodes:
        if isinstance(node, Match):
            yield node
        elif isinstance(node, Best | Bool):
            yield from _added(node.options if isinstance(node, Best) else node.must + node.should)


def _label(leaf: Match) -> str:
    return leaf.name or leaf.text


def _best(queries: list[Json], tie_breaker: float) -> Json | None:
    if len(queries) < 2:
        return queries[0] if queries else None
    return {"dis_max": {"queries": queries} | ({"tie_breaker": tie_breaker} if tie_breaker else {})}


def _body(query: Json) -> Json:
    body: Json = next(iter(query.values()))
    return body


def _scoring_parts(body: Json) -> list[Json]:
    return [inner for name in ("must", "should", "queries") for inner in objects(body.get(name))]


def _named(queries: list[Json]) -> Iterator[Any]:
    for body in map(_body, queries):
        yield from [body] if "_name" in body else _named(_scoring_parts(body))
