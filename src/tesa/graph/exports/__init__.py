"""The graph in the formats that other tools read. See docs/exports.md."""
