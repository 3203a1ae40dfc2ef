"""Finds a collection's terms, counts them and records how they are written."""
