"""The numbers that decide which terms are added and how much they count, each with its reason."""

MOST_SYNONYMS = 4  # for one concept; each is a clause in every field
LEAST_SCALED_WEIGHT = 0.04  # once the terms are scaled down to `related_weight`, a lighter one moves nothing

# The result set
LEAST_NEW_HITS = 80  # records that related terms may always bring: a few pages for a query that finds little
NEW_HITS_SHARE = 0.5  # of the plain hits, where that is more; counts and facets then stay about the topic

# Typed words
LONG_QUERY = 5  # words that are no stop words; a shorter query often names one record, and each word counts
TYPED_IDF_POWER = 0.4  # for a word's IDF, in its worth
TYPED_BURSTINESS_POWER = 0.45  # a word that documents come back to is their subject
UNSEEN_BURSTINESS = 0.4  # about that of a usual noun
BASE_WORD = 0.3  # the quantile of worth above which a word is emphasised
MOST_EMPHASIS = 1.0  # so that no word drowns the others
TYPED_FIT_POWER = 0.5  # for a typed word's cosine with the query; the words that carry its sense lead
ABSENT_WORD = 0.2  # added to the share of the nearest records that have a typed word...
PRESENCE_POWER = 0.15  # ...which counts to this power, since a word that they lack misleads
