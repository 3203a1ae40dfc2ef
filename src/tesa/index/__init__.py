"""Indexed corpora: the `Index` protocol and its implementations."""
