"""WordNet and the user's thesauri, each read into the same entries."""
