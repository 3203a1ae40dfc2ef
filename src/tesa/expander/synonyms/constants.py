"""The numbers that decide what counts as a synonym, each with its reason."""

from tesa.frozen.edge_weights import WORDNETS
from tesa.frozen.frozen import MEASURED, SHARES, VOCABULARY

GENERAL_SOURCES = frozenset({*WORDNETS, "definition", "tesa_similarity", *SHARES, *MEASURED})
BUILT_IN_SOURCES = GENERAL_SOURCES | {VOCABULARY, "acronym"}  # all others are the user's own

LEAST_SYNONYM = 0.44  # a weaker link is a rare sense, or one that the corpus does not bear out
BELOW_NAME = 0.75  # of a phrase's best synonym: the most that one of its words' has, as `renal` for `kidney`
WELL_KNOWN = 30  # documents; if a word of several senses were a synonym here, the corpus would link it too

# Paraphrases
LONGEST_PARAPHRASE = 4  # words; no definition holds all of a longer run
MOST_DEFINITIONS = 12  # the shortest that hold every word; longer ones match too weakly
DEFINITION_TAIL = 0.3  # a word of a definition after the last typed one, against one before it
UNFIT_PARAPHRASE = 0.5  # added to a term's cosine with the words, which may mislead: `water pills`
LEAST_PARAPHRASE = 0.3  # a weaker match is a definition that only mentions the words
LEAST_INNER_PARAPHRASE = 0.5  # for a part of a query, as any two words meet in some definition
RIVAL_DEFINITION = 0.8  # of the best match; weaker ones define kinds or causes of the same thing
DEFINITION_TRUST = 0.85  # a perfect match, against a link of weight 1

# Word senses
SENSE_TEMPERATURE = 0.07  # a sense whose cues are this much nearer the other words is e times likelier
NEAREST_CUES = 3  # of a sense; most words of a gloss say nothing of a given query
NAMED_CUE = 0.3  # added to the cosine where the query has one of the sense's cues itself
OTHER_MEANING = 0.3  # two sources' senses may be one meaning, unless one is this much further away
BORNE_OUT_COSINE = 0.3  # with the other words, that an ambiguous word's synonym needs...
BORNE_OUT_MARGIN = 0.1  # ...and how much less than the word itself it may have
ALIKE_COSINE = 0.75  # a synonym this near the word has the sense that the corpus always gives it
