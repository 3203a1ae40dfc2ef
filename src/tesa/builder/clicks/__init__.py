"""Learning from a click log: tESA with the query in the place of the abstract."""
