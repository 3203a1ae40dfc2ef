"""Several catalogues in one service. Each is an app of its own, under its name."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

from flask import Flask, Response
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from tesa.errors import TesaError
from tesa.service.app import Service, create_app
from tesa.service.web.answer_cache import cache_megabytes
from tesa.service.web.failures import response_to
from tesa.service.web.views import json_response

OWN_OPTIONS = (
    "rules",
    "settings",
    "index",
    "catalog",
    "fields",
    "mapping",
    "title_field",
    "abstract_field",
    "record_url",
)
"""What each catalogue sets for itself, beside its `graph`."""
_PATHS, _LISTS = ("graph", "rules", "settings", "index", "catalog", "mapping"), ("catalog", "fields")
_PAGE = """<!doctype html><html lang="en"><title>tesa</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="{first}/static/icon.svg"><link rel="stylesheet" href="{first}/static/page.css">
<main><section class="card welcome"><h1>Catalogues</h1><p class="chips">{links}</p></section></main></html>"""
_NAME = re.compile(r"(?!(?:healthz|readyz)$)[A-Za-z0-9][A-Za-z0-9_-]*")


def catalogues_app(path: Path, shared: Mapping[str, Any]) -> Flask:
    """From a TOML file with a table for each name. `shared` has the options that hold for all."""
    try:
        tables = tomllib.loads(path.read_text("utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise TesaError(f"{path}: not a TOML file: {error}") from error
    if not tables:
        raise TesaError(f"{path}: it names no catalogue")
    shared = {**shared, "cache_mb": cache_megabytes(shared.get("cache_mb")) / len(tables)}
    apps = {}
    for name, table in tables.items():
        try:
            own = _options(name, table, path.parent)
            edit_key = shared.get("edit_key") if "rules" in own else None
            apps[name] = create_app(own.pop("graph"), **{**shared, **own, "edit_key": edit_key})
        except TesaError as error:
            raise TesaError(f"{path}, [{name}]: {error}") from error
    return _mounted(apps)


def _options(name: str, table: object, folder: Path) -> dict[str, Any]:
    if not _NAME.fullmatch(name):
        raise TesaError("a name has only letters, digits, - and _, and is not healthz or readyz")
    if not isinstance(table, dict) or "graph" not in table:
        raise TesaError('each catalogue is a table with a graph, as in graph = "health.tesa"')
    options: dict[str, Any] = {}
    for key, value in table.items():
        if key not in ("graph", *OWN_OPTIONS):
            raise TesaError(f"{key!r} is not one of graph, {', '.join(OWN_OPTIONS)}")
        items = value if key in _LISTS and isinstance(value, list) else [value]
        if not all(isinstance(item, str) and item for item in items):
            raise TesaError(f"{key} must be text" + ", or a list of texts" * (key in _LISTS))
        if key in _PATHS:
            items = [item if "://" in item else str(folder / item) for item in items]
        options[key] = items if key in _LISTS else items[0]
    return options


def _mounted(apps: Mapping[str, Flask]) -> Flask:
    services: dict[str, Service] = {name: app.extensions["tesa"][0] for name, app in apps.items()}
    for name, service in services.items():
        service.views.log_prefix = f"/{name}"

    def readiness() -> Response:
        versions = {name: service.editions.live.edition.version for name, service in services.items()}
        stale = any(service.editions.stale for service in services.values())
        return json_response({"status": "ready", "versions": versions, "stale": stale})

    links = "".join(f'<a class="chip" href="{name}/">{name}</a>' for name in apps)
    page = _PAGE.format(first=next(iter(apps)), links=links)
    unknown = NotFound("each route starts with a catalogue's name; / lists them")
    root = Flask(__name__, static_folder=None)
    root.extensions["tesa"] = list(services.values())
    root.add_url_rule("/", "page", lambda: page)
    root.add_url_rule("/healthz", "healthz", lambda: json_response({"status": "ok"}))
    root.add_url_rule("/readyz", "readyz", readiness)
    root.register_error_handler(HTTPException, response_to)
    root.register_error_handler(NotFound, lambda error: response_to(unknown))
    mounts: dict[str, WSGIApplication] = {f"/{name}": app for name, app in apps.items()}
    root.wsgi_app = DispatcherMiddleware(root.wsgi_app, mounts)  # type: ignore[method-assign]
    return root
