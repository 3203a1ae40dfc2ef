"""The kinds of evidence for a related term, one in each file."""
