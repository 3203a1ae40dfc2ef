"""The numbers that decide which terms are added and how much they count, each with its reason."""

MOST_SYNONYMS = 4  # for one concept; each is a clause in every field
LEAST_SCALED_WEIGHT = 0.04  # once the terms are scaled down to `related_weight`, a lighter one moves nothing

# The result set
LEAST_NEW_HITS = 80  # records that related terms may always bring: a few pages for a query that finds little
NEW_HITS_SHARE = 0.5  # of the plain hits, where that is more; counts and facets then stay about the topic

# Typed words
TYPED_IDF_POWER = 0.4  # BM25 alone lets the many common words of a long query outweigh its few rare ones
TYPED_BURSTINESS_POWER = 0.45  # a word that documents come back to is their subject
UNSEEN_BURSTINESS = 0.4  # about that of a usual noun
TYPED_WEIGHTS = (0.6, 1.4)  # the least and the most, so that no typed word stops counting
PARAPHRASE_DISCOUNT = 0.95  # times the weight of the term that the words name: the most that each loses
TYPED_FIT_POWER = 0.5  # for a typed word's cosine with the query; the words that carry its sense lead
ABSENT_WORD = 0.2  # added to the share of the nearest records that have a typed word...
PRESENCE_POWER = 0.15  # ...which counts to this power, since a word that they lack misleads
LONG_QUERY_POWER = -0.1  # for the number of concepts; in a long query each typed word tells less
DEFINITION_DISCOUNT = 2.5  # times the evidence of an added term's definition: what every typed word loses
LEAST_TYPED_SHARE = 0.15  # of its weight, that a typed word keeps after that
