"""The numbers that decide what clicks teach, each with its reason."""

ROBOT = 100, 50  # a visitor who opens more records than this, and so many times the median, is left out
LEAST_OF_BEST = 0.25  # of the corrected clicks on the query's best record; in a large log, noise repeats
FULL_RATE = 0.25  # corrected clicks for each visitor; a query that gets fewer teaches less
USUAL_OPENERS = 4  # a query counts by the root of its visitors who clicked, and 1 with this many
DOUBT = 1  # queries' worth of no evidence that each word starts with
ABSTRACT_SHARE = 0.2  # of a word in the abstract, against one in the title
RECORD_TERMS = 40  # the rest of a record's words are too light to count
WORD_TERMS = 12  # edges from each word
LEAST_SCORE = 0.01  # a weaker edge moves no record
MOST_UNKNOWN = 0.9  # of the clicks; with more on unknown ids, the log is of other records

# Choosing the weight
WEIGHTS = (0, 0.25, 0.5, 1, 2, 4)
USUAL_WEIGHT = 1  # for a log that is too small to choose one
FOLDS = 4
LEAST_HELD_OUT = 50  # queries that share a word with the others
MOST_HELD_OUT = 4_000  # more would change nothing
SHOWN = 20  # results of a query; the log says nothing of those that nobody saw
LEAST_ERRORS = 3  # standard errors by which a weight must beat 0; the folds share data, so 2 is often chance
