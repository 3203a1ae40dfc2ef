"""The OpenAPI description, made from the routes and their models."""

from collections.abc import Sequence
from importlib.metadata import version

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from tesa.expander.widening import FROM_CLAUSE
from tesa.service.schema import answers
from tesa.service.schema.models import RewriteRequest
from tesa.service.web.route import Json, Route

_REFERENCE = "#/components/schemas/{model}"
_KEYS = {
    "key": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
    "bearer": {"type": "http", "scheme": "bearer"},
}
_EDIT_KEY = {"type": "apiKey", "in": "header", "name": "X-Edit-Key"}


def describe(routes: Sequence[Route], prefix: str, *, has_key: bool) -> Json:
    used: list[type[BaseModel]] = [answers.Error, answers.Health, answers.Readiness]
    used += [model for route in routes for model in (route.request, route.answer)]
    _, described = models_json_schema([(model, "validation") for model in used], ref_template=_REFERENCE)
    schemas = described["$defs"]
    paths = {
        route.path: {method.lower(): _operation(route, method, schemas, has_key) for method in route.methods}
        for route in routes
    }
    metrics = {"description": "Prometheus text.", "content": {"text/plain": {"schema": {"type": "string"}}}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "tesa", "version": version("tesa")},
        "servers": [{"url": prefix or "/"}],
        "security": [{name: []} for name in _KEYS if has_key],
        "paths": paths
        | {
            "/healthz": _check("healthz", "Whether the process answers.", answers.Health),
            "/readyz": _check("readyz", "Whether a graph is loaded, and which.", answers.Readiness),
            "/metrics": {"get": {"operationId": "metrics", "responses": {"200": metrics, **_errors("401")}}},
        },
        "components": {"schemas": schemas, "securitySchemes": _KEYS | {"edit": _EDIT_KEY}},
    }


def _operation(route: Route, method: str, schemas: Json, has_key: bool) -> Json:
    name = route.handler.__name__
    responses = {"200": _json("The answer.", route.answer), **_errors("400", "401", "414", "431", "503")}
    responses |= _errors(*route.errors)
    operation: Json = {"operationId": f"{method.lower()}_{name}", "summary": route.handler.__doc__}
    if route.guard:
        responses |= _errors("403")
        operation["security"] = [{"edit": [], key: []} for key in _KEYS] if has_key else [{"edit": []}]
    if route.request is RewriteRequest:
        options = _parameters(schemas[route.request.__name__])
        operation["parameters"] = [each for each in options if each["name"] not in ("body", *FROM_CLAUSE)]
        body = _json("The search request.", route.answer) | {"required": True}
        return operation | {"requestBody": body, "responses": responses | _errors("408", "413")}
    if method == "POST":
        body = _json("The parameters.", route.request) | {"required": True}
        return operation | {"requestBody": body, "responses": responses | _errors("408", "413")}
    if route.repeatable:
        responses["304"] = {"description": "The ETag in If-None-Match is current."}
    return operation | {"parameters": _parameters(schemas[route.request.__name__]), "responses": responses}


def _parameters(model: Json) -> list[Json]:
    """A URL has no null, and writes a list with commas."""
    parameters = []
    for name, described in model["properties"].items():
        schema = described.get("anyOf", [described])[0]
        parameter = {"name": name, "in": "query", "required": name in model.get("required", ())}
        if "description" in described:
            parameter["description"] = described["description"]
        parameters.append(parameter | {"schema": schema, "style": "form", "explode": False})
    return parameters


def _check(name: str, summary: str, model: type[BaseModel]) -> Json:
    responses = {"200": _json("It is.", model)}
    return {"get": {"operationId": name, "summary": summary, "security": [], "responses": responses}}


def _errors(*statuses: str) -> Json:
    meanings = {
        "400": "A parameter is missing, unknown or bad.",
        "401": "The API key is missing or wrong.",
        "403": "Editing is off, or the edit key is missing or wrong.",
        "404": "The service has no catalogue.",
        "408": "The body did not arrive in time.",
        "409": "The rules file has changed since that revision, or has a bad line.",
        "413": "The body is too large.",
        "414": "The URL is too long.",
        "431": "The headers are too large.",
        "503": "Too many requests wait, or the catalogue's engine or the rules file is unavailable.",
    }
    return {status: _json(meanings[status], answers.Error) for status in statuses}


def _json(description: str, model: type[BaseModel]) -> Json:
    schema = {"$ref": _REFERENCE.format(model=model.__name__)}
    return {"description": description, "content": {"application/json": {"schema": schema}}}
