"""Elastic Serverless manages shards, replicas and the like itself, and refuses a request that sets them."""

import re

from tesa.es_mappings.corpus import Json
from tesa.index.elastic.connection import Connection, EngineError

_REFUSAL = re.compile(r"Settings? \[([^\]]+)\] (?:are|is) not available when running in serverless mode")
_TUNING = {"number_of_shards", "number_of_replicas", "auto_expand_replicas", "gc_deletes"}


def put_settings(connection: Connection, path: str, body: Json, *, retry: bool = True) -> None:
    """Send a body with `settings`, and again without what the server keeps to itself."""
    try:
        connection.request("PUT", path, body, retry=retry)
    except EngineError as error:
        if error.kind == "mapper_parsing_exception" and "_source" in body["mappings"]:
            mappings = {name: value for name, value in body["mappings"].items() if name != "_source"}
            return put_settings(connection, path, body | {"mappings": mappings}, retry=retry)
        named = _REFUSAL.search(str(error))
        refused = {name.strip().removeprefix("index.") for name in named[1].split(",")} if named else set()
        if not refused or not refused <= _TUNING:
            raise
        settings = {name: value for name, value in body["settings"].items() if name not in refused}
        connection.request("PUT", path, body | {"settings": settings}, retry=retry)
