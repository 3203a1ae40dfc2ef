"""Running a query tree against a catalogue: in memory, or on a search server."""
