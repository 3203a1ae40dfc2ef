"""Stage 3: terms of the same topic, scored for the whole query. Start at `ranking.py`."""
