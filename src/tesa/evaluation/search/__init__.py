"""Plain search against expanded search, on judged queries."""
