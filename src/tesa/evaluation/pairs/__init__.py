"""Measures against the ratings that people gave to pairs of terms."""
