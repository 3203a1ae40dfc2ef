"""Stage 1: from typed text to its concepts and their other spellings. Start at `reader.py`."""
