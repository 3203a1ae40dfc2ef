"""How related two texts are: one measure a file."""
