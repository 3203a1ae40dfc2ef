"""Stage 5: the query tree for what was chosen. It selects nothing. Start at `composer.py`."""
