"""Field names with boosts, as in `title^2`."""

import re
from collections.abc import Collection, Sequence
from fnmatch import filter as matching

from tesa.errors import OptionError

DEFAULT_FIELDS = ("title", "abstract")
MOST_FIELDS = 32

_FIELD = re.compile(r"[\w@*][\w@*.:\- ]{0,199}(?:\^(?:\d{1,4}(?:\.\d{0,6})?|\.\d{1,6}))?")


def checked(option: str, fields: str | Sequence[str]) -> tuple[str, ...]:
    """The fields of a list, or of a string with commas."""
    fields = fields.split(",") if isinstance(fields, str) else fields
    if len(fields) > MOST_FIELDS:
        raise OptionError(option, f"at most {MOST_FIELDS} fields are allowed, not {len(fields)}")
    for field in fields:
        if not isinstance(field, str) or not _FIELD.fullmatch(field.strip()):
            raise OptionError(
                option, f"{field!r} is not a field name with an optional boost, such as title^2"
            )
    return tuple(field.strip() for field in fields)


def is_field(name: str) -> bool:
    """Whether the option `fields` takes it."""
    return _FIELD.fullmatch(name) is not None


def names_any(pattern: str, names: Collection[str]) -> bool:
    """
    >>> names_any("title.*", ["title.exact"]), names_any("titel", ["title"])
    (True, False)
    """
    return bool(matching(names, pattern)) if "*" in pattern else pattern in names


def name_and_boost(field: str) -> tuple[str, float]:
    """
    >>> name_and_boost("title^2"), name_and_boost("abstract")
    (('title', 2.0), ('abstract', 1.0))
    """
    name, _, boost = field.partition("^")
    return name, float(boost or 1)
