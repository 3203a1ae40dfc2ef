"""Measuring quality against people's judgements."""
