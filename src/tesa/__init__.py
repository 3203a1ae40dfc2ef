"""Learned, weighted, readable query expansion.

The names below are the public API. Each is imported on first use, so that expanding a query does not
wait for the libraries that only building needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tesa.corpus import Document
    from tesa.errors import OptionError, TesaError, UnknownTermError
    from tesa.expander import Expander, Expansion
    from tesa.graph import Graph, from_networkx, load
    from tesa.graph.building import build
    from tesa.index.protocol import Index
    from tesa.index.targets import open_index, write_index
    from tesa.relatedness.measures import measure

_HOMES = {
    "Document": "corpus",
    "Expander": "expander",
    "Expansion": "expander",
    "Graph": "graph",
    "Index": "index.protocol",
    "OptionError": "errors",
    "TesaError": "errors",
    "UnknownTermError": "errors",
    "build": "graph.building",
    "from_networkx": "graph",
    "load": "graph",
    "measure": "relatedness.measures",
    "open_index": "index.targets",
    "write_index": "index.targets",
}

__all__ = [
    "Document",
    "Expander",
    "Expansion",
    "Graph",
    "Index",
    "OptionError",
    "TesaError",
    "UnknownTermError",
    "build",
    "from_networkx",
    "load",
    "measure",
    "open_index",
    "write_index",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tesa' has no attribute {name!r}")
    return getattr(import_module(f"tesa.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
