"""The graph with its rules and settings, and reloading them."""
