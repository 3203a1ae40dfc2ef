"""Builds a graph from a corpus, thesauri and a catalogue."""
