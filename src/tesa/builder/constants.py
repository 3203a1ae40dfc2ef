"""The tuning constants of a build, each with its reason."""

# Settings that follow the size of the corpus

DOCUMENTS_TO_SPARE = 25_000
"""A term must be in sqrt(documents / this) documents: a small corpus cannot spare its rare terms."""
DIMENSIONS_FACTOR = 1.5
"""The latent space has this times sqrt(documents) dimensions: so few that a topic's terms must meet."""
MOST_DIMENSIONS = 128
"""More would make the graph's file larger and queries slower."""

# Phrases

PHRASE_SAMPLE_TOKENS = 8_000_000
"""Phrases are learned from this much of the titles, and of the abstracts, to bound time and memory."""
LEAST_TITLE_PHRASE_COUNT = 2
"""A title holds little but terms, so two uses of a phrase are evidence."""
LEAST_ABSTRACT_PHRASE_COUNT = 3
"""Running text repeats more word pairs by chance than titles do."""
TOKENS_PER_PHRASE_COUNT = 1_500_000
"""Both counts rise by sqrt(tokens / this), as chance repeats grow with the sample."""
LONGEST_PHRASE = 5
"""In words. Longer runs that repeat are pieces of sentences."""
LEAST_COHESION = 0.25
"""Normalised PMI across a phrase's weakest joint. Below it, the words meet by chance."""
LEAST_OF_COHESION = 0.4
"""The same for a phrase with `of`, which joins almost any two nouns."""
LEAST_FREE_SHARE = 0.12
"""Of a phrase's uses, those that no word extends, on each side. `type 2` and `cell lung` have none."""

# Acronyms

LEAST_DEFINITIONS = 2
"""In a large corpus, an acronym that is defined once is a slip or one author's own."""
LEAST_ACRONYM_SHARE = 0.03
"""Of an acronym's definitions. So weak a link counts only where the rest of a query points to it."""
LEAST_ABBREVIATED_SHARE = 0.01
"""Of a long form's documents, those that define the acronym. With fewer, it is not a usual name."""
USES_PER_DEFINITION = 2
"""A definition of two letters vouches for this many documents: they mean many things that nobody defines."""

# Which terms may be added to a query

LONGEST_ADDED_PHRASE = 3
"""In words. A longer learned phrase is too specific to find anything that its parts would not."""
LEAST_ADDED_PHRASE_FREQUENCY = 3
"""In documents. A rarer learned phrase may be one author's wording."""
BOUND_SHARE = 0.25
"""A phrase accounts for one of its parts if it has this share of the part's documents."""
FRAGMENT_SHARE = 0.8
"""A term is a fragment, like `mellitus`, if one longer phrase has this share of its documents."""

# How a term is written

LOWER_CASE_SHARE = 0.1
"""A word with this share of lower-case uses is no name: headings and sentence starts capitalise any word."""
LEAST_VARIANT_SHARE = 0.03
"""Of a word's uses. Rarer spellings are slips, or words of another language."""
MOST_VARIANTS = 3
"""Each spelling costs a clause in the query."""
SHORTEST_STEMMED_WORD = 3
"""In letters. A dictionary's shorter entries are symbols and abbreviations, not ordinary words."""
LONGEST_STEMMED_ACRONYM = 6
"""In letters. Only a word this short can have the same stem as an acronym, as `aids` and `AIDS` do."""
BURSTINESS_PRIOR = 5
"""Documents' worth of the corpus's mean that is mixed into a term's burstiness, to steady rare terms."""

# Related edges

EDGE_BUDGET = 1_000_000
"""Edges shared evenly among the terms, to bound the graph's size."""
EDGES_PER_ROOT_FREQUENCY = 2
"""A term gets this times sqrt(its documents) edges on top: more is known about a frequent term."""
MOST_ASSOCIATIONS = 40
"""Edges of one term. Weaker ones are never chosen for a query."""
SMALL_CORPUS = 100
"""In documents. Above it, a term that is in one document only is no edge's target."""
KEY_WORD_BUDGET = 1_000_000
"""Key words shared evenly among the documents: a large corpus has titles enough, and needs few."""
KEY_WORDS = (6, 40)
"""The fewest and the most key words of one document."""
LEAST_LIFT = 1.5
"""A target's share must be this many times its share of the whole corpus, or it goes with everything."""
OUTSIDE_CATALOG = 0.2
"""How a target that the catalogue never uses counts when edges are chosen: it would find nothing."""

# Similar terms

PROFILE_SIZE = 40
"""Components of a tESA vector that are compared. The rest cost time and hardly move the cosine."""
MOST_SIMILAR = 6
"""Edges of one term. Further ones only share its broad topic."""
LEAST_SIMILARITY = 0.2
"""A lower cosine comes from a few common components."""
LEAST_SIMILAR_FREQUENCY = 8
"""In documents. Rarer terms look alike just because they share a document."""
MOST_COMPARED = 100_000
"""Only the commonest terms are compared, as the cost grows with the square of their number."""

# The latent space

SHORTEST_BASIS_WORD = 3
"""In letters. Two letters mean too many things to tie documents together."""
