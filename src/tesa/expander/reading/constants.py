"""The numbers that decide how a query is read, each with its reason."""

# Terms and their written forms
LONGEST_TERM = 8  # tokens; longer terms are rare, and each token more costs a look-up at every word
CLOSELY_READ = 600  # characters; later words are neither corrected nor joined, so that time is bounded
LONGEST_REWORDED = 6  # tokens of a name in another order; longer runs match by chance
LONGEST_COMPOUND = 3  # tokens that may be written as one: `NF kappa B`
SHORTEST_COMPOUND = 4  # letters; shorter words are the halves of too many terms
SHORTEST_HALF = 3  # letters; nearly any two spell something
SURE_HALF = 4  # letters; a first word this long seldom starts another word by chance, as `car` does
RARE_COMPOUND = 100  # documents; were a commoner word also written as two, the corpus would show it
LEAST_FORM_SHARE = 0.005  # of a term's documents; a rarer written form is a slip of the corpus
UNSEEN_FORM = 0.7  # the confidence in `bed sores` for `bedsores`, where no text has shown it
NEAREST_TO_COMPOUND = 10  # a word's strongest edges, among which one of its halves is sought
RELIABLE_DOCUMENTS = 10  # a term in fewer has a vector that says little
SAME_TERM_COSINE = 0.3  # two forms that are further apart in the latent space are two terms
CACHED_WORDS = 8192  # forms and corrections that are remembered; about a megabyte

# Spelling. What the measures share is in `analysis/spelling.py` and `analysis/slips.py`.
MOST_SLIPS = 5  # documents; a word in more is a real word
RARE_WORD = 0.001  # of the documents; a commoner word is taken as it is, whatever its neighbours
REAL_WORD_ODDS = 10  # the words of one query go together this much oftener than by chance
UNKNOWN_WORDS = 40  # over the root of the corpus's size (Heaps' law), the share of real words that it lacks
NAME_ODDS = 5  # a capital, typed or in the correction, makes an unknown name this much likelier
LEAST_MEANT = 3  # documents; a rarer word is a correction only for one slip, and if it is searched
SMALL_CORPUS = 20_000  # documents; with no other catalogue, so few are taken to be the one that is searched
CATALOG_PRIOR = 0.7  # people search for what the catalogue holds; the corpus has the rest of the prior
LEAST_CORPUS = 1_000_000  # words; one that a smaller corpus lacks is no commoner than if this many lacked it
STOP_WORD_SHARE = 0.01  # of all words, for each stop word, number or letter
OTHER_NUMBER = 1.2  # the cost of a word's plural or singular, against the form that the graph shows
RUN_TOGETHER = 4.0  # the cost of a missing space
SHORTEST_CUT = 6  # letters; fewer are the start of too many words
LONGEST_MENDED = 3  # words of a term that may choose each other's corrections
MOST_CANDIDATES = 16  # for each word, so that its time is bounded
NEIGHBOURS = 3  # words on each side, whose topic favours a correction
CONTEXT_SLOPE = 8  # a correction's odds are multiplied by exp(slope × (cosine - usual))
USUAL_COSINE = 0.1
SLIP_COSINE = 0.5  # between a word in use and the word that it is a slip for
LEAST_GUESS = 0.1  # a less likely correction does not even rank records

# Singular and plural
ACRONYM_SHARE = 0.1  # of a word's documents; an acronym in so many keeps its letters from being sent

# A last word that is still being typed
LONGEST_COMPLETED = 3  # words; those before the last choose among its completions: `nursing ho`
COMPLETIONS_READ = 50  # most are longer phrases, which are passed over
LEAST_COMPLETION = 0.25  # a less likely one is left to the wildcard
WHOLE_WORD_SHARE = 0.1  # of its completions' records; a rarer word is taken for their start, as `ho` is

# Other languages
MOST_ADDED_FORMS = 4  # of an added term's last word; each is a clause in every field
FOREIGN_QUERY = 0.01  # the odds that a query is not in the graph's language
FOREIGN_LETTER = 0.07  # the least probability of a letter there, however odd it is in this language
FOREIGN_ACCENT = 1000  # the odds rise so much with a letter that the graph's language and word lack
SHARED_WORD = 0.2  # the share of its words that look just like this language's, or like slips for them
