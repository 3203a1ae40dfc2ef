"""What happens around every route: keys, parsing, queues, the cache, errors and metrics."""
