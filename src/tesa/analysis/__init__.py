"""Text to terms: one analysis for corpora, thesauri and queries."""
