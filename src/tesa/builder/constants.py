"""The tuning constants of a build, each with its reason."""

# Settings that follow the size of the corpus

DOCUMENTS_TO_SPARE = 25_000
"""A term must be in sqrt(documents / this) documents: a small corpus cannot spare its rare terms."""
DIMENSIONS_FACTOR = 1.5
"""The latent space has this times sqrt(documents) dimensions: so few that a topic's terms must meet."""
MOST_DIMENSIONS = 128
"""More would make the graph's file larger and queries slower."""

# A sampled corpus

WELL_SAMPLED = 30
"""In documents. With so many, a term's frequency is known within a fifth, and its neighbours well enough."""
RARE_TERM_DOCUMENTS = 10
"""The size of a rarer term's doc vector from an engine. Other terms' documents bring it more."""
SAMPLE_MARGIN = 1.5
"""Three standard errors of the square root of a count, which is how far a sample may understate it."""
BATCH_DOCUMENTS = 50_000
"""Read and counted together, unless the sample is smaller. A failure loses at most one batch."""
ENOUGH_POSTINGS = 500
"""A doc vector this long takes no more batches, which bounds the memory of all of them."""

# Series of records, and boilerplate

SERIES_ABSTRACT_OVERLAP = 0.6
"""Jaccard overlap of two abstracts' word pairs. Texts that were written apart come nowhere near it."""
SERIES_TITLE_OVERLAP = 0.4
"""The same for the titles' words: one publisher's notice under two subjects makes no series."""
MINHASH_BANDS = 24
"""Each band is one chance for two records to be compared. This many find most pairs at those overlaps."""
MINHASH_BAND_WIDTH = 2
"""Hashes of the abstract in a band, beside one of the title. With fewer, unlike records crowd a bucket."""
BOILERPLATE_SERIES = 5
"""A sentence that this many unlike records have is about their publisher or format, not their subject."""
SHORTEST_BOILERPLATE = 3
"""In words. Shorter runs between full stops are keywords, or pieces around an abbreviation."""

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

LEAST_VERB_SHARE = 0.1
"""Of a word's uses, those before an article. A verb's object starts with one; few nouns have one next."""
VERB_ODDS = 2
"""A verb is used so more than this many times as often as like a noun: `permits` and `support` are both."""
BOILERPLATE_SHARE = 0.8
"""A term is boilerplate if this share of its documents have it nowhere else, like `gov` in addresses."""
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
LOWER_CASE_TEXT = 0.25
"""Of a text's words. With fewer in lower case it is a heading, whose capitals mark no names."""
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
RARE_ORIGIN = 20
"""In documents, with a series counted once. Above it, one document's share makes a weak edge anyway."""
SHARED_DOCUMENTS_PRIOR = 2
"""An edge whose two terms share this many documents is half believed: one may join them by chance."""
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

# What the catalogue teaches

LEAST_NAME_COUNT = 2
"""Capitalised words that meet once may be two names side by side."""
CATALOG_ADVANTAGE = 1.5
"""The catalogue knows a term better if it has this many times the corpus's documents for it."""
LEAST_CATALOG_EVIDENCE = 3
"""Records, with a series counted once, that a term needs for related edges from the catalogue."""
LEAST_SHARED_EVIDENCE = 1.5
"""Records, counted so, that must have both ends of such an edge: one record or series shows nothing."""
LEAST_PLACED_FREQUENCY = 5
"""In the corpus's documents. A rarer term's vector tells of a few documents, not of the term."""
CATALOG_CENTRING = 0.5
"""Share of the catalogue's mean vector taken off: at 0 its terms look alike, at 1 they lose their field."""
LEAST_AGREEING_SHARE = 0.5
"""Of the corpus's definitions of an acronym. If fewer match the catalogue's, the meaning differs."""
TWIN_SHARE = 0.5
"""A word is an acronym in lower case if more than this share of its records have the acronym too."""
SAME_MEANING_OVERLAP = 0.5
"""Two long forms are wordings of one name if they share more than this of their words."""
SAME_MEANING_COSINE = 0.3
"""Between an acronym's places in the two collections, if the corpus never defines it. Less is chance."""

# The latent space

SHORTEST_BASIS_WORD = 3
"""In letters. Two letters mean too many things to tie documents together."""

# Thesauri: a term's senses

PROPER_NAME_PRIOR = 0.2
"""How WordNet's names count against its words, which have the same keys: `cancer` is seldom `Cancer`."""
RELIABLE_FREQUENCY = 5
"""Documents that make a term's vector worth believing."""
MOST_CUES = 16
"""Terms that point to one sense. Its names and gloss come first, and say the most."""
SENSE_TEMPERATURE = 0.15
"""A sense whose cues are this much nearer in cosine is e times likelier."""
LEAST_SENSE_COSINE = 0.15
"""With its cues. One of WordNet's senses needs this, unless it is the term's usual one."""
LEAST_SUPPORT = 0.15
"""A possible sense keeps this much against the likeliest, so that a query can still choose it."""
LEAST_THESAURUS_SUPPORT = 0.6
"""The same in a thesaurus that the user chose, whose senses all belong to the field."""
LEAST_NAME_SUPPORT = 0.5
"""A WordNet name is added for a sense only if it has that sense at least half as much as any other."""
LEAST_PEOPLE_SHARE = 0.2
"""Of a noun's uses. It is low, since taking a topic for a group of people only costs related terms."""
LEAST_NOUN_SHARE = 0.15
"""Of a word's uses in general English. With fewer as a noun, it is not added as a related term."""
MOST_TECHNICAL_SENSES = 2
"""An adjective with so few senses is a technical one, and counts as a noun."""
LONGEST_OPAQUE = 2
"""In letters. A term this short means too many things to be added as a related one."""
PLACE_WORD_SHARE = 0.5
"""Of a word's documents. If one place's name has more of them, the word stands for that place."""
EPONYM_SHARE = 0.3
"""Of a place's documents. A phrase that has more of them is a thing named after it."""

# Thesauri: links and definitions

RELATION_SCORES = {"synonym": 1.0, "narrower": 0.7, "related": 0.6, "broader": 0.4}
"""How likely a record that has the target is to be about the origin."""
LEAST_LINK_SCORE = 0.075
"""A weaker link is not added to any query."""
MOST_SYNONYM_LINKS = 8
MOST_OTHER_LINKS = 12
"""Of one sense, for each relation. MeSH lists dozens, and the most used come first."""
LINK_COSINES = (0.25, 0.6)
"""The corpus bears a WordNet link out not at all at the first cosine, and fully at the second."""
RELIABLE_LINK_FREQUENCY = 8
"""Documents that both ends need for their cosine alone to decide."""
WELL_KNOWN_FREQUENCY = 100
"""If a term is in this many documents and its synonym hardly occurs, the synonym is not in use."""
LEAST_SYNONYM_USE = 0.05
"""Of its documents. A word that is rarer than this is a dated name for it, or has another sense: `oculus`."""
LARGE_CORPUS = 20_000
"""In documents. A synonym that so large a corpus never has is not in use."""
UNMEASURED_SYNONYM = 0.85
UNMEASURED_LINK = 0.5
"""How far a WordNet synonym, and any other link, is believed where the corpus cannot tell."""
LONGEST_ABBREVIATION = 3
"""In letters. WordNet's names this short (`fM`, `GB`, `Dr`) mean too many things."""
MOST_DEFINED_TERMS = 4
"""Of one definition, as a query takes no more synonyms for a concept."""

# The vocabulary's ambiguous names

FIELD_SHARES = 0.4, 0.1
"""Of the records' uses of the vocabulary. With more than the first, they are of that field: health, say."""
LEAST_FIELD_USES = 15
"""With more than this and the second share they cover that field too, as a general site does."""
SENSE_ODDS = 2
"""Records that use a name in a sense, for each that does not. The estimate is too rough for less."""
CUE_PRIOR = 2
"""Records' worth of all concepts' mean that is mixed into the share of one's records that have a cue."""
RARE_OTHER_SENSE = 0.1
"""Of a concept's records. If a name has other senses in fewer, whoever types it wants the concept."""

# Adapting

SAME_RECORDS_SHARE = 0.25
"""Of a collection's records. Another that has so many is its later state, or holds it; fewer are chance."""

# Postings

MOST_POSTINGS = 2_000_000
"""A few megabytes. A catalogue has fewer, and a large corpus keeps those of its rarest words."""

# The encoder
MOST_ENCODED_RECORDS = 100_000  # about an hour of one core; a sample that large has records on any topic
MOST_ENCODED_TERMS = 100_000  # the commonest
SMALL_CATALOG = 1_000  # records; a larger one has too many terms of one record, which find little
ENCODED_TITLE_WEIGHT = 7  # a term of a record's title, against one that only its text has
