"""Reading click logs, and telling which of their queries are private."""
