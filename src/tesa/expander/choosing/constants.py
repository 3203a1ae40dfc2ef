"""The numbers that decide which terms are added and how much they count, each with its reason."""

MOST_SYNONYMS = 4  # for one concept; each is a clause in every field
LEAST_SCALED_WEIGHT = 0.04  # once the terms are scaled down to `related_weight`, a lighter one moves nothing

# The result set
LEAST_PRECISION = 0.22  # that a related term is expected to have, if it is to find records
FEW_HITS = 1e-4  # of the records; a query that finds no more, as 3 of 30,000, may get a stand-in
LEAST_STAND_IN = 0.05  # expected precision; anything likely is better than an empty page
PAGE = 10
PAGE_POWER = 0.5

# Typed words
MOST_INFLECTED = 32  # words that get their other forms; each costs clauses, and so many find enough
LONG_QUERY = 5  # words that are no stop words; a shorter query often names one record, and each word counts
TYPED_IDF_POWER = 0.4  # for a word's IDF, in its worth
TYPED_BURSTINESS_POWER = 0.45  # a word that documents come back to is their subject
UNSEEN_BURSTINESS = 0.4  # about that of a usual noun
BASE_WORD = 0.3  # the quantile of worth above which a word is emphasised
MOST_EMPHASIS = 1.0  # so that no word drowns the others
TYPED_FIT_POWER = 0.5  # for a typed word's cosine with the query; the words that carry its sense lead
ABSENT_WORD = 0.2  # added to the share of the nearest records that have a typed word...
PRESENCE_POWER = 0.15  # ...which counts to this power, since a word that they lack misleads
