"""The numbers that decide what is added to a query. Those that users may tune are in `tuning.py`."""

# Reading
LONGEST_TERM = 8
ACRONYM_ODDS = 10  # `hiv` is read as `HIV` when the capitals are this much commoner

# Spelling
SHORTEST = 5  # shorter words are one edit from too many others
TWO_EDITS_FROM = 9
ODDS = 100  # a word that the corpus has is a slip only beside one this much commoner

# The query model
RARITY_POWER = 1.5  # a concept votes with its IDF to this power
PHRASE_TRUST = 10  # in this many documents, a listed phrase has half the say and its words the other half
FOCUS_POWER = 0.25
UNKNOWN_FOCUS = 0.5
FILLER_WEIGHT = 0.3
LEAST_BORROWED = 0.3
BORROW_BELOW = 100  # a term in fewer documents learns from its synonym too

# Senses
TEMPERATURE = 0.07  # a sense whose cues are this much nearer the other words is e times likelier
NAMED_CUE = 0.3  # added to the cosine where the query has one of the sense's cues itself
OTHER_MEANING = 0.3  # two sources' senses may be one meaning, unless one is this much further away

# Synonyms
MOST_SYNONYMS = 4  # for one concept
LEAST_SYNONYM_EDGE = 0.35  # of an edge whose target is to stand in
SPELLING_WEIGHT = 0.9
NARROWER_WEIGHT = 0.6  # against a synonym's

# Edges
LINK_VOTE = 0.15  # an edge counts with at least this much of its weight, so thesauri and similarity count

# The latent space
POOL = 4000  # the commonest terms, among which those nearest the whole query are sought
NEAREST = 30  # of them are candidates
LEAST_COSINE = 0.35  # below this, nearness in the latent space is chance

# Scoring
COUNTED = 30  # each kind of evidence is scaled so that this many of its best terms sum to 1
UNPLACED_COSINE = 0.5  # for a term that only a thesaurus knows
OUTSIDE_CATALOG = 0.05  # a term that the catalogue never uses finds nothing today
LATENT_VOTE = 0.3  # of the terms nearest the whole query, against the edges
COMMON_POWER = 0.15  # common terms have edges from everywhere, so scores are divided by df to this power
LIVE_SHARE = 0.4  # of the feedback documents, against the graph

# Selection
MOST_WEIGHT = 0.5
MOST_REINFORCEMENT = 1.5
REFINING_SHARE = 0.2  # of the terms may hold a typed word: these reorder the hits, and find no new one
FLATTENING = 0.6  # weights are scores to this power: many modest terms drift less than a few strong ones
OWN_WEIGHT = 0.7  # of a vote for a typed word, against one for a new term

# Live expansion
LIVE_WEIGHT = 1.5  # terms that the query's own documents confirm bear more weight
LIVE_TERMS = 1.25
SYNONYM_PROBE = 0.5  # an index adds synonyms up, so in its query they weigh less

# Feedback documents
FEEDBACK_DOCUMENTS = 20
FEEDBACK_SHARPNESS = 3  # a document counts by its share of the best score, to this power
FEEDBACK_TITLE_SHARE = 0.3

# The query
STOP_WEIGHT = 0.1
LEAST_BONUS = 1.5
BONUS_SLOPE = 8
