"""The graph as arrays, which the builder makes and the expander reads."""
