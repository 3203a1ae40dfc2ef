"""The plain and the expanded results of one query, side by side."""

import logging
import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from werkzeug.exceptions import ServiceUnavailable

from tesa.analysis.language import Language
from tesa.catalog.protocol import Browsable, Page, Record
from tesa.errors import OptionError, TesaError
from tesa.expander.expansion import Expansion, tree_of
from tesa.query.budget import fit
from tesa.query.plain import plain_query
from tesa.query.tree import Bool, Match, Query, leaves
from tesa.service.routes.excerpts import excerpt
from tesa.service.schema.models import SearchRequest

MOST_WILDCARDS = 4  # each is tried against every word of the catalogue

_MOST_TYPED = 32
_PUNCTUATION = "\"'“”‘’()[]{}.,;:!?"
_WEB_ADDRESS = re.compile(r"https?://\S+")


def check_record_url(pattern: str | None) -> None:
    if pattern is not None and not (_WEB_ADDRESS.fullmatch(pattern) and "{id}" in pattern):
        raise OptionError("record_url", "must be an address with {id}, such as https://example.org/data/{id}")


def search(
    catalog: Browsable,
    expansion: Expansion,
    fields: Sequence[str],
    asked: SearchRequest,
    record_url: str | None,
    language: Language,
) -> dict[str, Any]:
    typed = plain_query(expansion.query, asked.syntax or "default", asked.operator or "or", language)
    plain, expanded = fit(typed, fields)[0], tree_of(expansion)
    if sum(not leaf.is_text and leaf.text != "*" for leaf in leaves(typed)) > MOST_WILDCARDS:
        raise OptionError("q", f"may have at most {MOST_WILDCARDS} wildcards in a search")
    words = list({word.text.lower(): word for word in _words(plain, language)}.values())[:_MOST_TYPED]
    sent = {leaf.text: leaf for leaf in leaves(expanded) if leaf.name}
    added = [sent[term] for term, *_ in expansion.terms if term in sent]
    probes = list(leaves(fit(Bool(should=(*words, *added)), fields)[0]))
    reasons = [{"term": probe.text, "typed": probe not in added} for probe in probes]
    wider = expanded
    if asked.only_new:
        wider = Bool(must=(wider,), must_not=(plain,))
    try:
        before, after = catalog.pages([plain, wider], [plain, *probes], fields, asked.offset + asked.size)
    except TesaError as error:
        raise _refusal(error) from error
    return {
        "expansion": expansion.to_dict(asked.dialect),
        "plain": _results(before, reasons, asked, record_url, language, show_typed=True),
        "expanded": _results(after, reasons, asked, record_url, language, show_typed=False),
    }


def _words(query: Query, language: Language) -> Iterator[Match]:
    """The typed words, phrases and wildcards that can be why a record was found."""
    if isinstance(query, Bool):
        for child in query.must + query.should:
            yield from _words(child, language)
    elif isinstance(query, Match) and query.kind not in ("any", "all"):
        yield query
    elif isinstance(query, Match):
        yield from (Match(word.strip(_PUNCTUATION)) for word in query.text.split() if language.stems(word))


def _results(
    page: Page,
    reasons: list[dict[str, Any]],
    asked: SearchRequest,
    record_url: str | None,
    language: Language,
    *,
    show_typed: bool,
) -> dict[str, Any]:
    """Probe 0 is the plain query. An excerpt shows a typed word, or an added term, where it can."""

    def hit(record: Record) -> dict[str, Any]:
        matched = [reasons[probe - 1] for probe in record.matched if probe]
        shown = sorted(matched, key=lambda reason: reason["typed"] != show_typed)
        return {
            "id": record.id,
            "title": record.title,
            "abstract": excerpt(record.abstract, (reason["term"] for reason in shown), language),
            **({"text": record.abstract, "keywords": record.keywords} if asked.whole else {}),
            "url": _link(record, record_url),
            "score": round(record.score, 4),
            "matched": matched,
            "new": 0 not in record.matched,
        }

    return {"total": page.total, "hits": list(map(hit, page.records[asked.offset :]))}


def _link(record: Record, pattern: str | None) -> str | None:
    if pattern:
        return pattern.replace("{id}", quote(record.id, safe="", errors="replace"))
    return next(filter(_WEB_ADDRESS.fullmatch, (record.url, record.id)), None)


def _refusal(error: TesaError) -> Exception:
    """An engine's failure as an HTTP error that names no server. The log never quotes the query."""
    status, kind = getattr(error, "status", 0), getattr(error, "kind", "")
    if status == 400:
        return OptionError("q", f"the catalogue's engine cannot run this query on these fields ({kind})")
    cause = str(error) if kind == "no_answer" else f"{str(error).partition(' (')[0]} {kind}".rstrip()
    logging.getLogger("tesa").warning("search: %s", cause)
    state = "is busy" if status == 429 else "is unavailable"
    return ServiceUnavailable(f"the catalogue's search engine {state}; /expand still works", retry_after=5)
