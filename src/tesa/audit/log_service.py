"""The log that `tesa serve --log-queries` writes."""

import json
import re
from collections.abc import Iterable

from tesa.audit.log import Log
from tesa.corpus.lines import Line
from tesa.es_mappings.index_fields import NO_MAPPING
from tesa.query.fields import DEFAULT_FIELDS
from tesa.rewriter.places import places_in
from tesa.rewriter.search_fields import SearchFields
from tesa.rewriter.searches import searches_in

_REQUEST = re.compile(r"\b[A-Z]{3,7} (\S+) (\d{3}) \d+\.\d ms(?: (\{.*))?$")
_SERVER = re.compile(r"\[?\d{4}-\d\d-\d\d [\d:,]+(?: [+-]\d{4}\])? \[\d+\] \[?[A-Z]+\]? |Serving .* at http")
_SEARCHES = ("/expand", "/expand/batch", "/rewrite", "/search")


def is_its_line(line: str) -> bool:
    return bool(_SERVER.match(line) or _REQUEST.search(line))


def read(log: Log, lines: Iterable[Line]) -> None:
    log.form = "the service's log"
    unpaired: tuple[str, list[str]] | None = None
    for number, line in lines:
        request = _REQUEST.search(line.rstrip())
        if not request or not request[1].endswith(_SEARCHES):
            log.pass_over("a line that is no search", number)
        elif "/preview/" in request[1]:
            log.pass_over("a preview of unsaved rules", number)
        elif int(request[2]) >= 400:
            log.pass_over("a request that failed", number)
        elif not request[3]:
            log.pass_over("a search that was logged without --log-queries", number)
        elif not (queries := _queries(request[3])):
            log.pass_over("a request with no text to search for, or for a later page", number)
        elif unpaired and unpaired[1] == queries and _are_one_search(unpaired[0], request[1]):
            log.pass_over("the second of /expand and /search for one query", number)
            unpaired = None
        else:
            unpaired = request[1], queries
            for query in queries:
                log.add(number, query)


def _are_one_search(*routes: str) -> bool:
    """Whether the routes are `/expand` and `/search`, which the explorer both asks for one query."""
    return {route.rpartition("/")[2] for route in routes} == {"expand", "search"}


def _queries(parameters: str) -> list[str]:
    try:
        asked = json.loads(parameters)
        if asked.get("offset"):
            return []
        if "body" in asked:  # earlier versions logged the whole request
            fields = SearchFields(asked.get("fields") or DEFAULT_FIELDS, NO_MAPPING)
            searches = searches_in(places_in(asked["body"], ""), fields)[0]
            return list(dict.fromkeys(search.asked.text for search in searches))
        return [query for query in asked.get("queries") or [asked.get("q")] if isinstance(query, str)]
    except (ValueError, RecursionError, TypeError, AttributeError):
        return []
