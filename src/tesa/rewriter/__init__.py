"""Puts added terms beside the search text of a caller's own request, and leaves the rest as it is.

The steps: `places` finds the text clauses, `search_fields` says where each may have additions, `searches`
joins those that repeat one text, `writing` turns the additions into DSL, and `request` puts them in.
"""
