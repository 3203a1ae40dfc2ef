"""Reading and writing a graph's file, in every format version. See docs/graph-format.md."""

import numpy as np

from tesa import storage
from tesa.analysis.languages import ENGLISH, stored_language
from tesa.errors import TesaError
from tesa.frozen.definitions import definition_arrays
from tesa.frozen.frozen import FORMAT_VERSION, KINDS, Frozen
from tesa.storage import Array, Strings, StrPath, named, section


def read_graph(path: StrPath) -> Frozen:
    """Read a graph of any version, as today's arrays. Its `meta` tells which version it was."""
    meta, arrays = storage.read(path, "graph", FORMAT_VERSION)
    meta.setdefault("format_version", 2 if "kinds" in arrays else 1)
    if meta["format_version"] == 1:
        arrays["kinds"] = _listed_kinds(Strings(section(arrays, "keys")))
        arrays["ambiguous"] = np.zeros(len(arrays["addable"]), bool)
        arrays |= named("definitions", definition_arrays((), {}))
    try:
        return Frozen(meta | stored_language(meta).stored, arrays)
    except TesaError as error:
        raise TesaError(f"{path}: {error}") from None


def _listed_kinds(keys: Strings) -> Array:
    kinds = np.zeros(len(keys), np.uint8)
    for key, kind in ENGLISH.listed_kinds.items():
        if (node := keys.find(key)) >= 0:
            kinds[node] = KINDS.index(kind)
    return kinds


def write_graph(path: StrPath, frozen: Frozen) -> None:
    meta = {**frozen.meta, "format_version": FORMAT_VERSION}
    storage.write(path, "graph", FORMAT_VERSION, meta, frozen.arrays)
