"""The numbers that decide which terms are added and how much they count, each with its reason."""

# Terms
MOST_SYNONYMS = 4  # for one concept; each is a clause in every field
LEAST_WEIGHT = 0.06  # of a short query's related term; a lighter one moves nothing, and is often junk
WELL_COVERED = 10  # records; so many about a concept would show a term that belongs with it
FULL_PRECISION = 0.22, 0.12  # for a short query and a long one; with less, a related term loses weight
BELOW_SYNONYM = 0.95  # of the best synonym's weight: the most that a related term has
NAMED_WORDS = 1.4  # for one term that names several typed words, as each of them misleads: `water pills`
SURE_NAME = 0.6  # the weight that such a term needs; a weaker one is a guess from a definition
RARER_SPELLING = 3  # added to the IDF of a word's other spelling, as if one use in twenty had it

# The result set
LEAST_PRECISION = 0.22  # that a related term is expected to have, if it is to find records
DOUBTED_DOCUMENTS = 2  # a link that was learned from so few has half the precision that the model expects
LISTED_PRECISION = 0.5  # times the score of the vocabulary's link, which needs no documents
LEAST_STAND_IN = 0.05  # the same for a stand-in; a likely term is better than an empty page
FEW_HITS = 2, 0.001  # a query may get a stand-in if it finds no more than this number, and this share
LEAST_BESIDE_HITS = 0.08  # the precision that a stand-in needs if the query has hits of its own
MOST_BESIDE_HITS = 20  # records from a stand-in, if the query has hits of its own; more would bury them
SPOKEN_FOR = 0.5  # a stand-in's cosine with one of several concepts, if it is to replace that one

# Typed words
MOST_INFLECTED = 32  # words that get their other forms; each costs clauses, and so many find enough
LONG_QUERY = 5  # words that are no stop words; a shorter query often names one record, and each word counts
PAIR_POWER = 3  # for a pair's rarer word against the query's rarest: `general hospital` tells little
LEAST_EMPHASISED = 3  # words; a record that has one of two words twice is as good as any
EMPHASIS = 0.3, 0.45  # the mean boost of a short query's words, and of a long one's
OVER_FUNCTION_WORDS = 0.35  # for the other words of a question such as `qu'est-ce que le préavis`
MOST_EMPHASIS = 1  # so that no word drowns the others
ABSENT_WORD = 0.2  # with an encoder, added to the share of the nearest records that have a typed word...
PRESENCE_POWER = 0.4  # ...which counts to this power, since a word that they lack misleads
