"""Taking in a body, as JSON or as Python objects, and finding the search requests in it."""

import json
import math
from collections.abc import Iterator, Mapping
from typing import Any

from tesa.errors import OptionError

Json = dict[str, Any]
Body = Json | list[Json]
"""A list holds the lines of an `_msearch` body."""

DEEPEST_BODY = 200
"""Objects and arrays inside one another. No engine takes a query that deep."""


def read_body(data: bytes | str) -> Body:
    """One JSON value, or one on each line."""
    try:
        return copied(_parsed(data))
    except ValueError as error:
        if getattr(error, "msg", "") != "Extra data":
            raise _invalid(error) from None
    return read_lines(data)


def read_lines(data: bytes | str) -> list[Json]:
    """NDJSON. An empty line before a request is a header with nothing in it."""
    lines = (data if isinstance(data, bytes) else data.encode(errors="surrogatepass")).rstrip().split(b"\n")
    if len(lines) % 2 and not lines[0].strip():  # engines pass over one empty line at the top
        del lines[0]
    values = []
    for number, line in enumerate(lines, 1):
        try:
            values.append(_parsed(line) if line.strip() else {})
        except ValueError as error:
            raise _invalid(error, f" in line {number}") from None
    return objects(copied(values))


def as_objects(body: object) -> Body:
    """A copy, with JSON text read: that of the body itself, or of a client's `{"body": ...}`."""
    if isinstance(body, str | bytes):
        return read_body(body)
    copy = copied(body)
    if isinstance(copy, dict) and isinstance(copy.get("body"), str | bytes):
        copy["body"] = read_body(copy["body"])
    return copy


def in_form_of(given: Any, body: Any) -> Any:
    """What `as_objects` gave, as text again where it was given so."""
    if isinstance(given, str | bytes):
        return as_lines(body).encode() if isinstance(given, bytes) else as_lines(body)
    if isinstance(given, Mapping) and "body" in given:
        return body | {"body": in_form_of(given["body"], body["body"])}
    return body


def as_lines(body: Body) -> str:
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in objects(body))


def copied(body: object) -> Body:
    """No part of the copy is shared: not with the body, nor with another part."""
    parts = body if isinstance(body, list | tuple) else [body]
    if not parts or not all(isinstance(part, Mapping) for part in parts):
        raise OptionError("body", 'must be a search request, such as {"query": {"match": ...}}')
    copy: Body = _copied(body, 1)
    return copy


def requests_in(body: Any, path: str = "") -> Iterator[tuple[str, Json]]:
    """Each request with its path: the body itself, a line of an `_msearch`, or a client's argument."""
    if isinstance(body, list):
        for n, line in enumerate(body):
            yield from requests_in(line, f"{path}[{n}]")
    elif isinstance(body, dict):
        name = next((name for name in ("body", "searches") if isinstance(body.get(name), dict | list)), None)
        yield from requests_in(body[name], joined(path, name)) if name else [(path, body)]


def joined(path: str, step: str) -> str:
    return f"{path}.{step}" if path else step


def objects(value: Any) -> list[Json]:
    """Engines take one object in place of a list of them."""
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _parsed(data: bytes | str) -> Any:
    """By the standard library, which keeps every digit of a long id in `search_after`."""
    try:
        return json.loads(data, parse_float=_finite, parse_constant=_finite)
    except RecursionError:
        raise _too_deep() from None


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


def _invalid(error: ValueError, where: str = "") -> OptionError:
    if isinstance(error, OptionError):
        return error
    return OptionError("body", f"is not valid JSON{where}: {error}")


def _too_deep() -> OptionError:
    return OptionError("body", f"must be at most {DEEPEST_BODY} levels deep")
