"""A thesaurus as one compressed array of bytes, which a graph or the cache can keep."""

from typing import Any

from tesa.storage import Array, packed, unpacked
from tesa.thesauri.entry import Entry, Thesaurus


def pack_thesaurus(thesaurus: Thesaurus) -> Array:
    return packed(thesaurus._asdict())


def unpack_thesaurus(array: Array) -> Thesaurus:
    content = unpacked(array)
    return Thesaurus(**content | {"entries": [Entry(*_tuples(row)) for row in content["entries"]]})


def _tuples(items: list[Any]) -> tuple[Any, ...]:
    return tuple([_tuples(item) if type(item) is list else item for item in items])
