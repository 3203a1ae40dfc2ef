"""The numbers that decide which terms are added and how much they count, each with its reason."""

# Terms
MOST_SYNONYMS = 4  # for one concept; each is a clause in every field
LEAST_WEIGHT = 0.06  # of a short query's related term; a lighter one moves nothing, and is often junk
WELL_COVERED = 10  # records; so many about a concept would show a term that belongs with it
FULL_PRECISION = 0.22  # a related term that is expected to have less loses weight, by the square root
BELOW_SYNONYM = 0.95  # of the best synonym's weight: the most that a related term has
NAMED_WORDS = 1.4  # for one term that names several typed words, as each of them misleads: `water pills`
SURE_NAME = 0.6  # the weight that such a term needs; a weaker one is a guess from a definition
RARER_SPELLING = 3  # added to the IDF of a word's other spelling, as if one use in twenty had it

# The result set
LEAST_PRECISION = 0.22  # that a related term is expected to have, if it is to find records
LEAST_STAND_IN = 0.03  # the same for a stand-in; anything likely is better than an empty page
FEW_HITS = 2, 0.001  # a query may get a stand-in if it finds no more than this number, and this share
MOST_BESIDE_HITS = 20  # records from a stand-in, if the query has hits of its own; more would bury them
SPOKEN_FOR = 0.3  # a stand-in's cosine with a concept that it has no edge from, if it is to replace that too

# Typed words
MOST_INFLECTED = 32  # words that get their other forms; each costs clauses, and so many find enough
LONG_QUERY = 5  # words that are no stop words; a shorter query often names one record, and each word counts
PAIR_POWER = 3  # for a pair's rarer word against the query's rarest: `general hospital` tells little
IDF_POWER = 0.4  # for a word's IDF, in its worth
BURSTINESS_POWER = 0.45  # a word that documents come back to is their subject
BASE_WORD = 0.3  # the quantile of worth above which a word is emphasised
OVER_FUNCTION_WORDS = 0.7  # for the other words of a question such as `qu'est-ce que le préavis`
MOST_EMPHASIS = 0.6  # so that no word drowns the others
FIT_POWER = 0.5  # with an encoder, for a typed word's cosine with the query
ABSENT_WORD = 0.2  # added to the share of the nearest records that have a typed word...
PRESENCE_POWER = 0.15  # ...which counts to this power, since a word that they lack misleads
