"""A record with named fields, as a document: a row of a table, a JSON object, a dict or an index's hit."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from tesa.corpus.document import Document, Withdrawal
from tesa.corpus.header import listed, matching
from tesa.corpus.markup import plain_text
from tesa.corpus.privacy import MARKS, mark_of
from tesa.errors import OptionError

USUAL_NAMES = {
    "id": ("id", "identifier", "eid", "pmid", "global id"),
    "title": ("title", "titles", "article title", "document title", "name", "title primary", "primary title"),
    "abstract": (
        "abstract",
        "abstract note",
        "text",
        "description",
        "descriptions",
        "summary",
        "notes",
        "body",
    ),
    "keywords": ("keywords", "keyword", "author keywords", "domain tags", "tags", "subjects", "subject"),
}
"""For each role, the best name first. Case and underscores do not matter, so `id` stands for `_id` too."""

WRAPPERS = ("attributes", "properties", "metadata", "resource", "classification", "fields")
"""Objects in a record that hold its own fields. Any other, such as `publisher`, describes something else."""

# Where an object stands for a text, as CKAN's tags and DataCite's titles do.
_TEXT_KEYS = ("@value", "notation", "name", "title", "subject", "term", "prefLabel", "description", "@id")
_URL_NAMES = ("landingPage", "landing page", "permalink", "link", "url")
_SURROGATE = re.compile("[\ud800-\udfff]")


class FieldError(ValueError):
    """A field has a value of the wrong type. The caller knows where the record stands."""


class Fields:
    """Finds the id, title, abstract and keywords in the records of one source."""

    def __init__(self, named: Mapping[str, str]) -> None:
        self._named = named
        self._missing = dict(named)
        self._languages = [*(name.rpartition(".")[2] for name in named.values() if "." in name), "en"]
        self.example: tuple[str, ...] = ()
        """The keys of the first record."""
        self.used: dict[tuple[str, str], None] = {}
        """Each role of text, with a key that has filled it."""

    def document(self, record: Mapping[str, object], number: int | str, origin: str) -> Document | Withdrawal:
        """A record with no id gets `number`, in an id space apart from the ids that other records state."""
        record, keys = self._keyed(record)
        self.example = self.example or tuple(record)
        id = next((id for key in keys["id"] for id in _strings(record[key], key)), "")
        id, origin = (id, origin) if id else (str(number), f"{origin}#")
        for key in keys["marks"]:
            if mark := mark_of(key, record[key]):
                return Withdrawal(id, origin, mark)
        title, abstract = self._text(record, "title", keys), self._text(record, "abstract", keys)
        return Document(id, title, abstract, self._keywords(record, keys["keywords"]), origin, _url(record))

    def roles(self, value: object) -> set[str]:
        """The roles for which a value, if it is a record, has a field that is not empty."""
        record, keys = self._keyed(value if isinstance(value, Mapping) else {})
        return {role for role in USUAL_NAMES if any(record[key] for key in keys[role])}

    def check_found(self, source: str) -> None:
        """Refuse a field that the user named and that no record had."""
        if self.example:
            for role, name in self._missing.items():
                problem = f"no record of {source} has {name!r}; the first has {listed(self.example)}"
                raise OptionError(f"{role}_field", problem)

    def _keyed(self, record: Mapping[str, object]) -> tuple[Mapping[str, object], dict[str, list[str]]]:
        """The record with its wrapped and named fields under their paths, and the keys for each role."""
        if isinstance(source := record.get("_source"), Mapping):
            # The `_id` of an Elasticsearch hit goes before an `id` in its `_source`.
            own_ids = matching(source, ["id"]) if "_id" in record and "id" not in self._named else []
            record = {key: value for key, value in source.items() if key not in own_ids} | dict(record)
        for wrapper in filter(record.__contains__, WRAPPERS):
            if isinstance(inner := record[wrapper], dict) and inner:
                record = {**record, **{f"{wrapper}.{key}": value for key, value in inner.items()}}
        keys = usual_keys(tuple(record))
        if self._named:
            chosen = {name: self._named_value(record, role, name) for role, name in self._named.items()}
            return {**record, **chosen}, keys | {role: [name] for role, name in self._named.items()}
        return record, keys

    def _text(self, record: Mapping[str, object], role: str, keys: Mapping[str, list[str]]) -> str:
        for key in keys[role]:
            # Several values are joined so that no phrase runs from one into the next.
            if text := plain_text(
                " ; ".join(_strings(record[key], key)), "\n\n" if role == "abstract" else " "
            ):
                self.used[role, key] = None
                return text
        return ""

    def _keywords(self, record: Mapping[str, object], keys: Iterable[str]) -> tuple[str, ...]:
        """Of translated keywords, those in the language of a path such as `title.fr`, or English, or all."""
        for key in keys:
            if isinstance(value := record[key], dict) and not _text_of(value):
                value = next((value[code] for code in self._languages if code in value), [*value.values()])
            texts = tuple(filter(None, map(plain_text, _strings(value, key))))
            if keywords := split_keywords(texts[0]) if texts and isinstance(value, str) else texts:
                return keywords
        return ()

    def _named_value(self, record: Mapping[str, object], role: str, name: str) -> object:
        try:
            value = _at_path(record, name)
        except KeyError:
            return None
        self._missing.pop(role, None)
        return value


@lru_cache(maxsize=256)
def usual_keys(keys: tuple[str, ...]) -> dict[str, list[str]]:
    """For each role, and for the `marks` of a record that is not public, the keys that have a usual name.

    >>> usual_keys(("name", "metadata.title", "license.title"))["title"]
    ['metadata.title', 'name']
    """
    paths: dict[str, list[str]] = {}
    for key in sorted(map(str, keys), key=lambda key: (key.count("."), key)):
        wrapper, _, name = key.partition(".")
        paths.setdefault(name if name and wrapper in WRAPPERS else key, []).append(key)
    roles = USUAL_NAMES | {"marks": tuple(MARKS)}
    return {role: [key for name in matching(paths, roles[role]) for key in paths[name]] for role in roles}


def split_keywords(text: str) -> tuple[str, ...]:
    """Split at semicolons, or at commas if there are none."""
    return tuple(filter(None, map(str.strip, text.split(";" if ";" in text else ","))))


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


@lru_cache(maxsize=256)
def _url_keys(keys: tuple[str, ...]) -> list[str]:
    return matching(keys, _URL_NAMES)


def _url(record: Mapping[str, object]) -> str:
    texts = (value for key in _url_keys(tuple(record)) if isinstance(value := record[key], str))
    return next((text.strip() for text in texts if text.startswith(("http://", "https://"))), "")


def _strings(value: object, field: str) -> list[str]:
    """The texts of a value or of a list of values, without the empty ones."""
    if isinstance(value, str):
        # JSON can spell half of a surrogate pair, and UTF-8 cannot.
        text = (value if value.isascii() else _SURROGATE.sub("\ufffd", value)).strip()
        return [text] if text else []
    # NaN is how pandas writes a missing value.
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return []
    if isinstance(value, int | float) and not isinstance(value, bool):
        return [str(value)]
    if isinstance(value, list | tuple):
        items = (_text_of(item) if isinstance(item, dict) else item for item in value)
        return [text for item in items for text in _strings(item, field)]
    if isinstance(value, dict) and (inner := _text_of(value)):
        return _strings(inner, field)
    advice = f"; name a path such as {field}.{next(iter(value))}" if isinstance(value, dict) and value else ""
    raise FieldError(f'"{field}" must hold text, not a {type(value).__name__}{advice}')


def _text_of(value: Mapping[str, object]) -> object:
    return next(filter(None, map(value.get, _TEXT_KEYS)), None)
