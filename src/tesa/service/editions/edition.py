"""One graph with its rules and settings: all that a request is answered from."""

import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tesa.es_mappings.index_fields import IndexFields
from tesa.expander import Expander
from tesa.expander.tuning import read_tuning
from tesa.graph.graph import Graph, frozen_of
from tesa.storage import StrPath

if TYPE_CHECKING:
    from tesa.index.protocol import Index


@dataclass(frozen=True)
class Edition:
    graph: Graph
    expander: Expander
    version: str
    """The same in every process, and on every machine, that would give the same answers."""
    expander_of: Callable[[Graph], Expander]
    """For another graph, with the same settings."""

    @cached_property
    def info(self) -> dict[str, Any]:
        return self.graph.info()


class Setup(NamedTuple):
    """What stays the same from one edition to the next."""

    live_index: "Index | StrPath | None"
    fields: Sequence[str]
    searchable: bool
    has_own_fields: bool = False
    """Whether the operator named `fields`. If not, `/rewrite` takes those of the graph's catalogue."""
    mapping: IndexFields | None = None

    def edition(self, graph: Graph, settings: StrPath | None) -> Edition:
        tuning = None if settings is None else read_tuning(settings)._asdict()
        own: dict[str, Any] = {"fields": self.fields} if self.has_own_fields else {}

        def expander_of(graph: Graph) -> Expander:
            return Expander(graph, self.live_index, settings=tuning, mapping=self.mapping, **own)

        frozen = frozen_of(graph)
        checksums = {name: zlib.crc32(np.ascontiguousarray(a).data) for name, a in frozen.arrays.items()}
        facts = [version("tesa"), frozen.meta, checksums, tuning, self.live_index is None, *self[1:]]
        digest = blake2b(json.dumps(facts, sort_keys=True).encode(), digest_size=8)
        return Edition(graph, expander_of(graph), digest.hexdigest(), expander_of)
