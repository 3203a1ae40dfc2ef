"""Stage 2: the terms that may match in a concept's place. Start at `finding.py`."""
