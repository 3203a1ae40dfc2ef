"""A query tree that knows no engine, and the parser of typed queries."""
