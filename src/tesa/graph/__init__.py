"""The weighted term graph: build, store, query and convert."""

from tesa.graph.graph import Edge, Graph, Group, Suggestion, from_networkx, load

__all__ = ["Edge", "Graph", "Group", "Suggestion", "from_networkx", "load"]
