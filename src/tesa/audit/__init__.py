"""What expansion does to the queries of a log, with no judgements."""
