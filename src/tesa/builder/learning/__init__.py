"""Learns edges and vectors from the text of a collection."""
