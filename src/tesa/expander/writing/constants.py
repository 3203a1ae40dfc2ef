"""The numbers of the written query, each with its reason."""

STOP_WEIGHT = 0.1  # for a function word that the engine's shorter list keeps
LEAST_BONUS = 1.0  # for having every typed word, in BM25 points for each field
BONUS_SLOPE = 6  # times the strongest addition's boost: about the most that one word can score
