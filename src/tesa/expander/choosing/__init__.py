"""Stage 4: which terms are added, how much each counts, and which find records. Start at `choosing.py`."""
