"""The kinds of evidence for a related term, one in each file.

To add one, write a function from a `Topic` to `Evidence`, as in `edges.py`. List it in `ranking.EVIDENCE`,
and give it a weight in `constants.TRUST`. Clicks bypass both: `choosing/clicked.py` weighs them.
"""
