"""The weighted term graph: build, store, query and convert."""

from tesa.graph.graph import Edge, Graph, Group, load

__all__ = ["Edge", "Graph", "Group", "load"]
