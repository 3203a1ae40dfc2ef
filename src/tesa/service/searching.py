"""The plain and the expanded results of one query, side by side."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

from werkzeug.exceptions import ServiceUnavailable

from tesa.analysis.engine import stems
from tesa.catalog.protocol import Browsable, Page
from tesa.errors import OptionError, TesaError
from tesa.expander.expansion import Expansion, tree_of
from tesa.query.budget import fit
from tesa.query.parser import Clause, Group, Text, parse
from tesa.query.tree import Bool, Match, Query, leaves

ABSTRACT_LENGTH = 300
MOST_WILDCARDS = 4  # each is tried against every word of the catalogue

_MOST_TYPED = 32
_PUNCTUATION = "\"'“”‘’()[]{}.,;:!?"


def search(
    catalog: Browsable, expansion: Expansion, fields: Sequence[str], size: int, syntax: str, operator: str
) -> dict[str, Any]:
    typed = _as_typed(expansion.query, parse(expansion.query, syntax), operator == "and")
    plain, expanded = fit(typed, fields)[0], tree_of(expansion)
    if sum(leaf.kind == "wildcard" for leaf in leaves(typed)) > MOST_WILDCARDS:
        raise OptionError("q", f"may have at most {MOST_WILDCARDS} wildcards in a search")
    words = list({word.text.lower(): word for word in _words(plain)}.values())[:_MOST_TYPED]
    sent = {leaf.text: leaf for leaf in leaves(expanded)}
    added = [sent[term] for term, *_ in expansion.terms if term in sent]
    probes = list(leaves(fit(Bool(should=(*words, *added)), fields)[0]))
    reasons = [{"term": probe.text, "typed": probe not in added} for probe in probes]
    try:
        pages = catalog.pages([plain, expanded], [plain, *probes], fields, size)
    except TesaError as error:
        raise _refusal(error) from error
    before, after = (_results(page, reasons) for page in pages)
    return {"expansion": expansion.to_dict(), "plain": before, "expanded": after}


def _as_typed(query: str, group: Group, conjunctive: bool) -> Bool:
    """The query with its operators, and with nothing added or reweighted."""

    def part(clause: Clause, whole: bool, within: bool) -> Query:
        if isinstance(clause.content, Text):
            return Match(query[clause.content.start : clause.content.end], "all" if whole else "any")
        return (
            _as_typed(query, clause.content, within) if isinstance(clause.content, Group) else clause.content
        )

    alternatives = []
    for clauses in group.alternatives:
        must: list[Query] = []
        should: list[Query] = []
        for clause in clauses:
            required = clause.required or conjunctive
            child = part(clause, required, conjunctive)
            # Stop words alone match nothing, so they cannot be required, except as a field's value.
            needed = required and not (isinstance(child, Match) and not (child.fields or stems(child.text)))
            (must if needed else should).append(child)
        if clauses:
            alternatives.append(Bool(tuple(must), tuple(should)))
    return Bool((), tuple(alternatives), tuple(part(clause, True, False) for clause in group.excluded))


def _words(query: Query) -> Iterator[Match]:
    """The typed words, phrases and wildcards that can be why a record was found."""
    if isinstance(query, Bool):
        for child in query.must + query.should:
            yield from _words(child)
    elif isinstance(query, Match) and query.kind in ("phrase", "wildcard"):
        yield query
    elif isinstance(query, Match):
        yield from (Match(word.strip(_PUNCTUATION)) for word in query.text.split() if stems(word))


def _results(page: Page, reasons: list[dict[str, Any]]) -> dict[str, Any]:
    """Probe 0 is the plain query."""
    hits = [
        {
            "id": record.id,
            "title": record.title,
            "abstract": _shortened(record.abstract),
            "score": round(record.score, 4),
            "matched": [reasons[probe - 1] for probe in record.matched if probe],
            "new": 0 not in record.matched,
        }
        for record in page.records
    ]
    return {"total": page.total, "hits": hits}


def _shortened(text: str) -> str:
    if len(text) <= ABSTRACT_LENGTH:
        return text
    return text[:ABSTRACT_LENGTH].rsplit(" ", 1)[0][: ABSTRACT_LENGTH - 1] + "…"


def _refusal(error: TesaError) -> Exception:
    """The answer never names the server. The log leaves out its own words, which may quote the query."""
    status, kind = getattr(error, "status", 0), getattr(error, "kind", "")
    if status == 400:
        return OptionError("q", f"the catalogue's engine cannot run this query on these fields ({kind})")
    cause = str(error) if kind == "no_answer" else f"{str(error).partition(' (')[0]} {kind}".rstrip()
    logging.getLogger("tesa").warning("search: %s", cause)
    state = "is busy" if status == 429 else "is unavailable"
    return ServiceUnavailable(f"the catalogue's search engine {state}; /expand still works", retry_after=5)
