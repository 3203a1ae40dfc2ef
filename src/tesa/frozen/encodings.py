"""What a graph that was built with an encoder holds of it: the model, and all that the model encoded.

The two are one section of the file, so the vectors never meet another model. The section numbers its terms
by itself, and so outlasts any change to the graph's nodes.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tesa.encoder.model import Encoder, Model
from tesa.encoder.nearest import VectorTable
from tesa.storage import Array, Strings, gather, section


class Rows(NamedTuple):
    """A sparse matrix."""

    starts: Array
    columns: Array
    values: Array

    def row(self, number: int) -> Array:
        """Its columns, in order."""
        return self.columns[self.starts.item(number) : self.starts.item(number + 1)]

    def lengths(self, rows: Array) -> Array:
        lengths: Array = self.starts[rows + 1] - self.starts[rows]
        return lengths

    def cells(self, rows: Array, weights: Array) -> tuple[Array, Array]:
        """The columns of these rows' cells, and their values times their rows' weights."""
        at, starts = gather(self.starts, rows)
        return self.columns[at], self.values[at] * weights.repeat(np.diff(starts))


class Encodings:
    def __init__(self, arrays: Mapping[str, Array], node_keys: Strings) -> None:
        self.model = Model.from_arrays(section(arrays, "model"))
        self.terms = VectorTable(section(arrays, "terms"))
        self.records = VectorTable(section(arrays, "records"))
        self.definitions = VectorTable(section(arrays, "definitions"))
        self.glosses = Strings(section(arrays, "glosses"))
        self.record_terms = Rows(**section(arrays, "record_terms"))
        """Each term's share of each record."""
        self.term_records = Rows(**section(arrays, "term_records"))
        """Each term's BM25 score in each record."""
        self.defined_terms = Rows(**section(arrays, "defined_terms"))
        """How surely each definition is of each term."""

        keys = Strings(section(arrays, "keys"))
        self.nodes = np.fromiter(map(node_keys.find, keys), np.int32, len(keys))
        """Each term's node, or -1. The first terms have vectors; the rest are only typed."""
        self.numbers = np.full(len(node_keys) + 1, -1, np.int32)
        """Each node's term, or -1, as for the node -1."""
        self.numbers[self.nodes] = np.arange(len(keys))
        self.numbers[-1] = -1

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self.model)
