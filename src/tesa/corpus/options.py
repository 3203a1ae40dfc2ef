"""The options that say how files are read."""

from typing import TypedDict

from tesa.errors import OptionError


class ReadOptions(TypedDict, total=False):
    """See docs/formats.md. None stands for the default."""

    format: str | None
    """The name of a format, in place of the one that a file's name and content suggest."""
    encoding: str | None
    """Of text files, UTF-8 by default. XML and Excel files declare their own."""
    title_field: str | None
    abstract_field: str | None
    id_field: str | None
    """Columns of a table, or keys of JSON objects and dicts, in place of the usual ones."""
    skip_bad: bool
    """Count a bad record and go on."""
    full_text: bool
    """Take the body of a JATS article as well as its abstract."""


FIELD_OPTIONS = ("title_field", "abstract_field", "id_field")


def encoding_of(options: ReadOptions) -> str:
    encoding = options.get("encoding") or "utf-8"
    try:
        b" ".decode(encoding, errors="replace")
    except (LookupError, ValueError) as error:
        raise OptionError("encoding", f"{encoding!r} is not a text encoding") from error
    return encoding


def named_fields(options: ReadOptions) -> dict[str, str]:
    """
    >>> named_fields({"title_field": "Heading", "id_field": None, "skip_bad": True})
    {'title': 'Heading'}
    """
    return {
        option.removesuffix("_field"): str(name) for option in FIELD_OPTIONS if (name := options.get(option))
    }
