"""`POST /rewrite`, whose body is the caller's own search request, or the lines of an `_msearch`."""

import json

from flask import Request, Response

from tesa.expander.widening import RewriteReport
from tesa.rewriter.bodies import as_lines
from tesa.service.editions.edition import Edition
from tesa.service.editions.reloading import Reloader
from tesa.service.schema import answers
from tesa.service.schema.models import RewriteRequest
from tesa.service.web.admission import admitted
from tesa.service.web.answer_cache import AnswerCache
from tesa.service.web.parsing import NDJSON, parse
from tesa.service.web.route import Json, Route
from tesa.service.web.views import VERSION_HEADER, Responder, encoded


def rewrite(edition: Edition, asked: RewriteRequest) -> Json:
    """Widen the search text of a search request, or of each request in an `_msearch` body."""
    return _report(edition, asked).to_dict()


def rewrite_route(*, is_live: bool) -> Route:
    return Route("/rewrite", ("POST",), RewriteRequest, answers.SearchBody, rewrite, not is_live)


def rewriting(route: Route, editions: Reloader, cache: AnswerCache) -> Responder:
    def respond(request: Request) -> Response:
        asked, edition = parse(RewriteRequest, request), editions.live.edition
        as_ndjson = request.mimetype == NDJSON and not asked.explain
        key = repr((edition.version, route.path, as_ndjson, *vars(asked).values()))
        is_kept = route.repeatable and cache.is_on
        if is_kept and (kept := cache.get(key)):
            request.environ["tesa.cached"] = True
        else:
            kept = _answer(edition, asked, as_ndjson)
            if is_kept:
                cache.keep(key, kept)
        facts, _, data = kept.partition(b"\n")
        request.environ["tesa.widened"], searched = json.loads(facts)
        # The log gets the search text alone, as the rest of a request may name tenants and people.
        request.environ["tesa.asked"] = asked.options() | {"queries": searched}
        content_type = NDJSON if as_ndjson else "application/json"
        return Response(data, headers=[(VERSION_HEADER, edition.version)], content_type=content_type)

    return respond


def _report(edition: Edition, asked: RewriteRequest) -> RewriteReport:
    return edition.expander.explain(asked.body, **asked.options())


def _answer(edition: Edition, asked: RewriteRequest, as_ndjson: bool) -> bytes:
    """The answer's body, after one line of facts for the metrics and the log. The cache keeps both."""
    with admitted(asked):
        report = _report(edition, asked)
    facts = json.dumps([any(clause.expansion for clause in report.clauses), report.searched])
    if as_ndjson:
        return f"{facts}\n{as_lines(report.body)}".encode()
    return f"{facts}\n".encode() + encoded(report.to_dict() if asked.explain else report.body)
