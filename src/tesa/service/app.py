"""Putting the service together, as an app of its own or as a blueprint."""

import os
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, TypedDict, Unpack

from flask import Blueprint, Flask, Request, Response
from werkzeug.exceptions import HTTPException

from tesa.errors import OptionError
from tesa.graph.graph import Graph, frozen_of, load
from tesa.query.fields import DEFAULT_FIELDS, checked
from tesa.rewriter.mapping import MappingSource, read_mapping
from tesa.service.editions.edition import Setup
from tesa.service.editions.reloading import Files, Reloader
from tesa.service.routes.asking import api_routes
from tesa.service.routes.editing import editing_routes
from tesa.service.routes.rewriting import rewrite_route, rewriting
from tesa.service.web.access import Access, EditKey
from tesa.service.web.answer_cache import AnswerCache, cache_megabytes
from tesa.service.web.failures import response_to
from tesa.service.web.metrics import CONTENT_TYPE, Metrics
from tesa.service.web.openapi import describe
from tesa.service.web.page import page_file
from tesa.service.web.views import Responder, Views, answering, json_response
from tesa.storage import StrPath

if TYPE_CHECKING:
    from tesa.catalog.protocol import Browsable
    from tesa.index.protocol import Index

_OTHER_ROUTES = ("/healthz", "/readyz", "/metrics", "/openapi.json", "/", "/static", "unknown")


class ServiceOptions(TypedDict, total=False):
    """See docs/service.md. None stands for the default."""

    rules: StrPath | None
    settings: StrPath | None
    index: StrPath | None
    """Of the corpus, for live expansion."""
    catalog: StrPath | Sequence[StrPath] | None
    """What `/search` searches: files, an embedded index or a URL."""
    title_field: str | None
    abstract_field: str | None
    """Where the catalogue has the text that a hit shows."""
    fields: Sequence[str] | None
    """To search, where a request names none."""
    mapping: MappingSource | None
    """Of the index that rewritten requests go to: its URL, or its description as a dict or a file."""
    record_url: str | None
    """The address of a record's own page, with `{id}` in it."""
    api_key: str | None
    edit_key: str | None
    """Lets those who have it save to the rules file."""
    cors_origins: Collection[str] | None
    log_queries: bool
    """Whether the lines of the logger `tesa.access` hold what was asked."""
    cache_mb: float | None
    """Megabytes of recent answers that each process keeps; 0 keeps none."""


def create_app(graph: Graph | StrPath, **options: Unpack[ServiceOptions]) -> Flask:
    """A WSGI app. Given a path, it picks up changes to the graph, the rules and the settings."""
    service = Service(graph, options)
    app = Flask(__name__, static_folder=None)
    app.register_blueprint(service.blueprint)
    app.extensions["tesa"] = [service]

    @app.errorhandler(HTTPException)
    def unrouted(error: HTTPException) -> Response:
        return service.views.view("unknown", lambda request: response_to(error))()

    return app


def create_blueprint(graph: Graph | StrPath, **options: Unpack[ServiceOptions]) -> Blueprint:
    """The routes of `create_app`, to register in another Flask app under any prefix."""
    return Service(graph, options).blueprint


class Service:
    """What an app or a blueprint is made from."""

    def __init__(self, graph: Graph | StrPath, options: ServiceOptions) -> None:
        if unknown := options.keys() - ServiceOptions.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        self._access = Access(options.get("api_key"), options.get("cors_origins") or ())
        cache = AnswerCache(cache_megabytes(options.get("cache_mb")))
        catalog, fields = _catalog(graph, options)
        fields = checked("fields", options.get("fields") or fields)
        has_own_fields = bool(options.get("fields")) or fields != DEFAULT_FIELDS
        mapping = None if (source := options.get("mapping")) is None else read_mapping(source)
        setup = Setup(_live_index(options.get("index")), fields, bool(catalog), has_own_fields, mapping)
        self.editions = Reloader(Files(graph, options.get("rules"), options.get("settings")), setup)
        self._routes = api_routes(setup, catalog, options.get("record_url"))
        edit_key = EditKey(options.get("edit_key"), options.get("api_key"))
        self._routes += editing_routes(self._routes, self.editions, options.get("rules"), edit_key)
        self._routes.append(rewrite := rewrite_route(is_live=setup.live_index is not None))
        self._metrics = Metrics([*(route.path for route in self._routes), *_OTHER_ROUTES])
        self.views = Views(self._access, self._metrics, log_queries=options.get("log_queries", False))

        self.blueprint = Blueprint("tesa", __name__)
        for route in self._routes:
            responder = rewriting if route is rewrite else answering
            self._add(route.path, responder(route, self.editions, cache), route.methods)
        self._add("/metrics", self._measurements)
        self._add("/openapi.json", self._description)
        self._add("/healthz", lambda request: json_response({"status": "ok"}), public=True)
        self._add("/readyz", self._readiness, public=True)
        self._add("/", page_file, public=True)
        self._add("/static/<path:name>", page_file, public=True)

    def _add(
        self, rule: str, respond: Responder, methods: Sequence[str] = ("GET",), public: bool = False
    ) -> None:
        route = rule.partition("/<")[0]
        endpoint = route.strip("/").replace("/", "_").replace(".", "_") or "page"
        view = self.views.view(route, respond, public=public)
        self.blueprint.add_url_rule(rule, endpoint, view, methods=[*methods, "OPTIONS"])

    def _readiness(self, request: Request) -> Response:
        version = self.editions.live.edition.version
        return json_response({"status": "ready", "version": version, "stale": self.editions.stale})

    def _measurements(self, request: Request) -> Response:
        gauges = [
            ("tesa_graph_terms", "Terms in the graph.", len(self.editions.live.edition.graph)),
            ("tesa_graph_stale", "1 while the newest files are refused.", int(self.editions.stale)),
        ]
        return Response(self._metrics.text(gauges), content_type=CONTENT_TYPE)

    def _description(self, request: Request) -> Response:
        prefix = request.script_root + request.path.removesuffix("/openapi.json")
        return json_response(describe(self._routes, prefix, has_key=self._access.has_key))


def _catalog(graph: Graph | StrPath, options: ServiceOptions) -> "tuple[Browsable | None, Sequence[str]]":
    title, abstract = options.get("title_field"), options.get("abstract_field")
    if not (target := options.get("catalog")):
        if title or abstract:
            raise OptionError("title_field" if title else "abstract_field", "applies only with a catalogue")
        return None, DEFAULT_FIELDS
    from tesa.catalog.opening import open_catalog
    from tesa.corpus.fields import usual_keys
    from tesa.index.elastic.address import is_url

    frozen = frozen_of(graph if isinstance(graph, Graph) else load(graph))
    learned = frozen.meta.get("catalog", frozen.meta["corpus"])
    first = target if isinstance(target, str | os.PathLike) else target[0]
    if is_url(first) and "mapping" in learned and not (title or abstract):
        title, *others = learned.get("fields") or DEFAULT_FIELDS  # a build from a server lists titles first
        abstract = next((name for name in others if not usual_keys((name,))["title"]), None)
    fields = checked("fields", options.get("fields") or ())
    return open_catalog(target, title, abstract, fields, frozen.language)


def _live_index(target: StrPath | None) -> "Index | StrPath | None":
    """An embedded index is opened once, for all editions."""
    if not isinstance(target, str | os.PathLike):
        return target
    from tesa.index.elastic.address import is_url
    from tesa.index.embedded import EmbeddedIndex

    return target if is_url(target) else EmbeddedIndex.open(target)
