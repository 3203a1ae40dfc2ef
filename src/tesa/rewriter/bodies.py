"""Taking in a request's body, as JSON or as Python objects."""

import json
import math
from collections.abc import Mapping
from typing import Any

from tesa.errors import OptionError

Json = dict[str, Any]

DEEPEST_BODY = 200
"""Objects and arrays inside one another. No engine takes a query that deep."""


def read_body(data: bytes) -> Json:
    """By the standard library, which keeps every digit of a long id in `search_after`."""
    try:
        body = json.loads(data, parse_float=_finite, parse_constant=_finite)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise OptionError("body", f"is not valid JSON: {error}") from None
    return copied(body)


def copied(body: object) -> Json:
    """No part of the copy is shared: not with the body, nor with another part."""
    if not isinstance(body, Mapping):
        raise OptionError("body", 'must be a search request, such as {"query": {"match": ...}}')
    return {key: _copied(value, 2) for key, value in body.items()}


def _copied(value: Any, depth: int) -> Any:
    if not isinstance(value, Mapping | list | tuple):
        return value
    if depth > DEEPEST_BODY:
        raise _too_deep()
    if isinstance(value, Mapping):
        return {key: _copied(inner, depth + 1) for key, inner in value.items()}
    return [_copied(inner, depth + 1) for inner in value]


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number[:20]} is not a finite number")
    return value


def _too_deep() -> OptionError:
    return OptionError("body", f"must be at most {DEEPEST_BODY} levels deep")
