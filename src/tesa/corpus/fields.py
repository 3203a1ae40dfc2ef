"""A record with named fields, as a document."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from tesa.corpus.document import Document
from tesa.corpus.header import listed, matching
from tesa.corpus.markup import plain_text
from tesa.errors import OptionError

USUAL_NAMES = {
    "id": ("id", "identifier", "eid", "pmid"),
    "title": ("title", "article title", "document title", "name", "title primary", "primary title"),
    "abstract": ("abstract", "abstract note", "text", "description", "summary", "notes"),
    "keywords": ("keywords", "keyword", "author keywords", "tags"),
}
"""For each role, the best name first. Case and underscores do not matter, so `id` stands for `_id` too."""

_SURROGATE = re.compile("[\ud800-\udfff]")


class FieldError(ValueError):
    """A field has a value of the wrong type. The caller knows where the record stands."""


class Fields:
    """Finds the id, title, abstract and keywords in the records of one source."""

    def __init__(self, named: Mapping[str, str]) -> None:
        self._named = named
        self._missing = dict(named)
        self.example: tuple[str, ...] = ()
        """The keys of the first record."""
        self.used: dict[tuple[str, str], None] = {}
        """Each role of text, with a key that has filled it."""

    def document(self, record: Mapping[str, object], number: int | str, origin: str) -> Document:
        """A record with no id gets `number`, in an id space apart from the ids that other records state."""
        if isinstance(source := record.get("_source"), Mapping):
            record = self._unwrapped(record, source)
        keys = _usual_keys(tuple(record))
        self.example = self.example or tuple(record)
        if self._named:
            chosen = {name: self._named_value(record, role, name) for role, name in self._named.items()}
            record = {**record, **chosen}
            keys = keys | {role: [name] for role, name in self._named.items()}
        id = ""
        for key in keys["id"]:
            if id := _string(record[key], key).strip():
                break
        return Document(
            id or str(number),
            self._text(record, "title", keys),
            self._text(record, "abstract", keys),
            _keywords(record, keys["keywords"]) if keys["keywords"] else (),
            origin if id else f"{origin}#",
        )

    def check_found(self, source: str) -> None:
        """Refuse a field that the user named and that no record had."""
        if self.example:
            for role, name in self._missing.items():
                problem = f"no record of {source} has {name!r}; the first has {listed(self.example)}"
                raise OptionError(f"{role}_field", problem)

    def _unwrapped(self, hit: Mapping[str, object], source: Mapping[str, object]) -> Mapping[str, object]:
        """An Elasticsearch hit keeps its fields in `_source`. Its `_id` goes before an `id` there."""
        own_ids = matching(source, ["id"]) if "_id" in hit and "id" not in self._named else []
        return {key: value for key, value in source.items() if key not in own_ids} | dict(hit)

    def _text(self, record: Mapping[str, object], role: str, keys: Mapping[str, list[str]]) -> str:
        for key in keys[role]:
            if text := _text(record[key], key):
                self.used[role, key] = None
                return text
        return ""

    def _named_value(self, record: Mapping[str, object], role: str, name: str) -> object:
        try:
            value = _at_path(record, name)
        except KeyError:
            return None
        self._missing.pop(role, None)
        return value


def to_document(record: Mapping[str, object], number: int | str, origin: str) -> Document:
    """Read a record by the usual names."""
    return Fields({}).document(record, number, origin)


def split_keywords(text: str) -> tuple[str, ...]:
    """Split at semicolons, or at commas if there are none."""
    return tuple(filter(None, map(str.strip, text.split(";" if ";" in text else ","))))


@lru_cache(maxsize=64)
def _usual_keys(keys: tuple[str, ...]) -> dict[str, list[str]]:
    return {role: matching(keys, names) for role, names in USUAL_NAMES.items()}


def _at_path(value: Any, path: str) -> object:
    """A key, or keys joined by dots."""
    if not isinstance(value, Mapping):
        raise KeyError(path)
    for key in [path] if path in value else matching(value, [path]):
        return value[key]
    first, dot, rest = path.partition(".")
    if not dot:
        raise KeyError(path)
    return _at_path(_at_path(value, first), rest)


def _text(value: object, key: str) -> str:
    if isinstance(value, list | tuple):
        return plain_text(" ".join(_string(part, key) for part in value))
    return plain_text(_string(value, key))


def _keywords(record: Mapping[str, object], keys: Iterable[str]) -> tuple[str, ...]:
    for key in keys:
        if isinstance(value := record[key], list | tuple):
            # CKAN's tags are objects.
            names = (item.get("name") if isinstance(item, dict) else item for item in value)
            keywords = tuple(filter(None, (plain_text(_string(name, key)) for name in names)))
        else:
            keywords = split_keywords(plain_text(_string(value, key)))
        if keywords:
            return keywords
    return ()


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
