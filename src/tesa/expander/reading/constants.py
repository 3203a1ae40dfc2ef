"""The numbers that decide how a query is read, each with its reason."""

# Terms and their written forms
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
SURE_CORRECTION = 0.5  # the confidence from which a correction finds records, and is offered
MOST_SLIPS = 5  # documents; a word in more is taken as it is
LEAST_MEANT = 3  # documents; nothing is corrected to a rarer word, unless the catalogue has it
CATALOG_PRIOR = 0.7  # people search for what the catalogue holds; the corpus has the rest of the prior
OTHER_NUMBER = 0.3  # a word's plural or singular, against the form that the graph shows

# Singular and plural
LEAST_INFLECTED = 0.2  # the weight of an addition; a weaker one is sent only in its commonest form

# A last word that is still being typed
LONGEST_COMPLETED = 3  # words; those before the last choose among its completions: `nursing ho`
COMPLETIONS_READ = 50  # most are longer phrases, which are passed over
LEAST_COMPLETION = 0.25  # a less likely one is left to the wildcard
WHOLE_WORD_SHARE = 0.1  # of its completions' records; a rarer word is taken for their start, as `ho` is
