"""Widens the text clauses of a caller's own search request, and leaves the rest as it is."""
