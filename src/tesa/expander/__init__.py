"""Reads a query, chooses what to add to it, and returns an `Expansion`."""

from tesa.expander.expander import MAX_QUERY_LENGTH, Expander
from tesa.expander.expansion import Addition, Concept, Expansion
from tesa.expander.options import Options

__all__ = ["MAX_QUERY_LENGTH", "Addition", "Concept", "Expander", "Expansion", "Options"]
