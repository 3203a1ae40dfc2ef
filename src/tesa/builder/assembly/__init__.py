"""Merges what the corpus, the catalogue and the thesauri give into one graph."""
