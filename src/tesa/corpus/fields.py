"""A record with named fields, as a document."""

import math
import re
from collections.abc import Mapping

from tesa.corpus.document import Document
from tesa.corpus.markup import plain_text

_SURROGATE = re.compile("[\ud800-\udfff]")


class FieldError(ValueError):
    """A field has a value of the wrong type. The caller knows where the record stands."""


def to_document(record: Mapping[str, object], number: int, origin: str) -> Document:
    """Read `id`, `title`, `abstract` and `keywords`, or BEIR's `_id`, `title` and `text`.

    A record with no id gets `number`, in an id space apart from the ids that other records state.
    """
    id = _string(record.get("id"), "id") or _string(record.get("_id"), "_id")
    return Document(
        id or str(number),
        _text(record, "title"),
        _text(record, "abstract") or _text(record, "text"),
        _keywords(record.get("keywords")),
        origin if id else f"{origin}#",
    )


def _text(record: Mapping[str, object], field: str) -> str:
    value = record.get(field)
    if isinstance(value, list | tuple):
        value = " ".join(_string(part, field) for part in value)
    return plain_text(_string(value, field))


def _keywords(value: object) -> tuple[str, ...]:
    if value is None:
        return ()
    if isinstance(value, list | tuple):
        keywords = [plain_text(_string(item, "keywords")) for item in value]
    else:
        text = plain_text(_string(value, "keywords"))
        keywords = [keyword.strip() for keyword in text.split(";" if ";" in text else ",")]
    return tuple(filter(None, keywords))


def _string(value: object, field: str) -> str:
    if isinstance(value, str):
        return value if value.isascii() else _encodable(value)
    # NaN is how pandas writes a missing value.
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    raise FieldError(f'"{field}" must hold text, not a {type(value).__name__}')


def _encodable(text: str) -> str:
    """Replace halves of surrogate pairs, which JSON can spell and UTF-8 cannot."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text
