"""Arrays, and the file that holds them."""

from tesa.storage.arrays import (
    Array,
    gather,
    intersection,
    largest,
    named,
    offsets_of,
    packed,
    section,
    unpacked,
)
from tesa.storage.file import StrPath, read, replacing, write
from tesa.storage.strings import Strings

__all__ = [
    "Array",
    "StrPath",
    "Strings",
    "gather",
    "intersection",
    "largest",
    "named",
    "offsets_of",
    "packed",
    "read",
    "replacing",
    "section",
    "unpacked",
    "write",
]
