"""Reading the option `mapping`."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tesa.errors import OptionError
from tesa.es_mappings.index_fields import IndexFields
from tesa.index.elastic.address import is_url
from tesa.storage import StrPath

MappingSource = StrPath | Mapping[str, Any] | IndexFields


def read_mapping(source: MappingSource) -> IndexFields:
    """From an index's URL, or from its description as a dict or a JSON file."""
    if isinstance(source, IndexFields):
        return source
    description = source if isinstance(source, Mapping) else _fetched(source)
    try:
        index = IndexFields.of(description)
    except (AttributeError, KeyError, TypeError):
        index = None
    if not (index and index.fields):
        raise OptionError("mapping", "describes no fields; give what GET /INDEX answers, or the index's URL")
    return index


def _fetched(source: StrPath) -> Any:
    if is_url(source):
        from tesa.index.elastic.connection import Connection

        connection = Connection(source, {}, patient=False)
        return connection.request("GET", connection.address.path)
    try:
        return json.loads(Path(source).read_bytes())
    except OSError as error:
        raise OptionError("mapping", f"cannot read {source}: {error.strerror}") from None
    except ValueError as error:
        raise OptionError("mapping", f"{source} is not valid JSON: {error}") from None
