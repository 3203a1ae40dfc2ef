"""The numbers that decide what is added to a query. Those that users may tune are in `tuning.py`."""

# Reading
LONGEST_TERM = 8  # tokens; longer terms are rare, and each token more costs a look-up at every word
LONGEST_COMPOUND = 3  # tokens that may be written as one: `NF kappa B`
LONGEST_INITIALS = 3  # letters of an acronym that a thesaurus may write with full stops
SHORTEST_COMPOUND = 4  # letters; shorter words are the halves of too many terms
SHORTEST_HALF = 3  # letters; nearly any two spell something
SURE_HALF = 4  # letters; a first word this long seldom starts another word by chance, as `car` does
RARE_COMPOUND = 100  # documents; were a commoner word also written as two, the corpus would show it
LEAST_FORM_SHARE = 0.001  # of a term's documents; a rarer written form is a slip of the corpus
LEAST_RARE_FORM_SHARE = 0.05  # the same, for a form in fewer than MOST_SLIPS documents
UNSEEN_FORM = 0.7  # the confidence in `bed sores` for `bedsores`, where no text has shown it
NEAREST_TO_COMPOUND = 10  # a word's strongest edges, among which one of its halves is sought
RELIABLE_DOCUMENTS = 10  # a term in fewer has a vector that says little
SAME_TERM_COSINE = 0.3  # two forms that are further apart in the latent space are two terms
QUALIFIER_SHARE = 0.02  # of its documents, a qualifier after a comma must stand before the noun
CACHED_WORDS = 8192  # forms and corrections that are remembered; about a megabyte

# Spelling. What the measures share is in `analysis/spelling.py` and `analysis/slips.py`.
MOST_SLIPS = 5  # documents; a word in more is taken as it is
LEAST_MEANT = 3  # documents; nothing is corrected to a rarer word, unless the catalogue has it
CATALOG_PRIOR = 0.7  # people search for what the catalogue holds; the corpus has the rest of the prior
OTHER_NUMBER = 0.3  # a word's plural or singular, against the form that the graph shows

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
