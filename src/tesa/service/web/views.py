"""What happens around every answer: the key, ETags, CORS, errors, metrics and the access log."""

import json
import logging
from collections.abc import Callable
from time import perf_counter
from typing import cast

import orjson
from flask import Request, Response
from flask import request as current_request
from werkzeug.local import LocalProxy

from tesa.service.editions.edition import Edition
from tesa.service.editions.reloading import Reloader
from tesa.service.schema.models import Parameters
from tesa.service.web.access import Access
from tesa.service.web.admission import admitted
from tesa.service.web.answer_cache import AnswerCache
from tesa.service.web.failures import response_to
from tesa.service.web.metrics import Metrics
from tesa.service.web.parsing import parse
from tesa.service.web.route import Route

Responder = Callable[[Request], Response]

VERSION_HEADER = "X-Graph-Version"

_log = logging.getLogger("tesa.access")


def json_response(body: object, *headers: tuple[str, str]) -> Response:
    return Response(encoded(body), headers=headers, content_type="application/json")


def encoded(body: object) -> bytes:
    try:
        return orjson.dumps(body, option=orjson.OPT_APPEND_NEWLINE)
    except orjson.JSONEncodeError:  # a catalogue's text may hold half of a surrogate pair
        return json.dumps(body).encode() + b"\n"


def answering(route: Route, editions: Reloader, cache: AnswerCache) -> Responder:
    def fresh(edition: Edition, asked: Parameters) -> bytes:
        with admitted(asked):
            return encoded(route.handler(edition, asked))

    def answer(edition: Edition, asked: Parameters, request: Request) -> bytes:
        """The version is in the key, so a reload leaves the old answers unused until they are pushed out."""
        if not (route.repeatable and cache.is_on):
            return fresh(edition, asked)
        key = repr((edition.version, route.path, route.depends_on(asked), *vars(asked).values()))
        if (data := cache.get(key)) is None:
            cache.keep(key, data := fresh(edition, asked))
        else:
            request.environ["tesa.cached"] = True
        return data

    def respond(request: Request) -> Response:
        if route.guard:
            route.guard(request)
        asked = request.environ["tesa.asked"] = parse(route.request, request)
        edition = editions.live.edition
        headers = [(VERSION_HEADER, edition.version)]
        if request.method != "POST" and route.repeatable:
            tag = f'"{edition.version}"'
            headers += [("ETag", tag), ("Cache-Control", "no-cache")]
            if tag in request.environ.get("HTTP_IF_NONE_MATCH", ""):
                return Response(status=304, headers=headers)
        return Response(answer(edition, asked, request), headers=headers, content_type="application/json")

    return respond


class Views:
    """Wraps each route. Flask's hooks would cost more, and would reach into an app that embeds this one."""

    def __init__(self, access: Access, metrics: Metrics, *, log_queries: bool) -> None:
        self._access, self._metrics, self._log_queries = access, metrics, log_queries
        self.log_prefix = ""
        """Goes before each route in the log, where a service has several catalogues."""

    def view(self, route: str, respond: Responder, *, public: bool = False) -> Callable[..., Response]:
        """A Flask view for a responder. It passes the real request, as Flask's proxy is slower."""
        request = cast("LocalProxy[Request]", current_request)._get_current_object
        return lambda **_: self.answer(request(), route, respond, public=public)

    def answer(self, request: Request, route: str, respond: Responder, *, public: bool = False) -> Response:
        start = perf_counter()
        try:
            if refusal := request.environ.get("tesa.refusal"):  # by `Handover`
                response = response_to(refusal)
            elif request.method == "OPTIONS" and request.url_rule:  # a preflight carries no key
                allowed = ", ".join(sorted(request.url_rule.methods or ()))
                response = Response(status=204, headers={"Allow": allowed})
            else:
                if not public:
                    self._access.check_key(request)
                response = respond(request)
        except Exception as error:
            response = response_to(error)
        self._access.allow_origin(request, response)
        seconds = perf_counter() - start
        self._metrics.count(route, response.status_code, seconds, cached="tesa.cached" in request.environ)
        if "tesa.widened" in request.environ:
            self._metrics.count_rewrite(widened=request.environ["tesa.widened"])
        if _log.isEnabledFor(logging.INFO):
            self._write_log(request, route, response.status_code, seconds)
        return response

    def _write_log(self, request: Request, route: str, status: int, seconds: float) -> None:
        """Log one request. Its raw URL is left out, as a caller may have put a secret there."""
        asked = request.environ.get("tesa.asked") if self._log_queries else None
        if isinstance(asked, Parameters):
            asked = asked.model_dump(by_alias=True, exclude_unset=True)
        detail = "" if asked is None else f" {encoded(asked).decode().rstrip()}"
        _log.info(
            "%s %s %d %.1f ms%s", request.method, self.log_prefix + route, status, seconds * 1000, detail
        )
