"""The optional sentence encoder: finding a model, running it, and searching among its vectors."""
