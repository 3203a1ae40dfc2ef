"""Turns thesauri into links, senses and definitions of the graph's terms."""
