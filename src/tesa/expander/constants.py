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

# Singular and plural
LEAST_INFLECTED = 0.2  # the weight of an addition; a weaker one is sent only in its commonest form

# A last word that is still being typed
LONGEST_COMPLETED = 3  # words; those before the last choose among its completions: `nursing ho`
COMPLETIONS_READ = 50  # most are longer phrases, which are passed over
LEAST_COMPLETION = 0.25  # a less likely one is left to the wildcard
WHOLE_WORD_SHARE = 0.1  # of its completions' records; a rarer word is taken for their start, as `ho` is

# Concepts
IDF_POWER = 1.5  # a concept's importance is its IDF to this power, so rare words lead
MOST_CONCEPTS = 32  # the most important of a long query; the rest cost time and change little
DOUBT = 0.03  # a term in this times sqrt(the corpus's documents) documents has its edges half believed
UNSEEN_TRUST = 0.5  # for a term that only a thesaurus, a rule or a hand-made graph has
LEAST_PARTS_SHARE = 0.3  # of a learned phrase, that its parts keep: `asthma` still counts in `severe asthma`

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

# Synonyms
LEAST_SYNONYM = 0.44  # a weaker link is a rare sense, or one that the corpus does not bear out
MOST_SYNONYMS = 4  # for one concept; each is a clause in every field

# Related terms
TRUST = {"edges": 1.0, "live": 1.0, "encoder_records": 2.5, "encoder_definition": 2.0}  # by kind of evidence
SURE_EVIDENCE = ("edges", "live")  # kinds so sure that, where they are strong, a term need not fit
MOST_CANDIDATES = 100  # by their evidence; the rest could not reach the least weight
LEAST_COSINE = 0.03  # one unrelated word in a long query must not veto every term
UNPLACED_COSINE = 0.5  # for a term that has no vector
TOPICAL_BURSTINESS = 1.3  # times the mean; a term this bursty is a subject...
TOPICAL_IDF = 0.3  # ...if its IDF is this share of the highest: one document in 40 of 200,000 may have it
GAIN = 7  # sets the scale: a well-known word's best neighbours come near the most weight
SIBLING = 0.5  # such a term finds no new record, and often names another thing
OUTSIDE_CATALOG = 0.1  # such a term finds nothing today, so it is added only on strong evidence
STEM_POWER = 0.25  # for the share of its stem's records that have the term; the others are off its topic
MOST_RELATED_WEIGHT = 0.55  # a related term never counts as much as a sure synonym
LEAST_WEIGHT = 0.12  # a term with less evidence is junk more often than not
LEAST_SCALED_WEIGHT = 0.04  # once the terms are scaled down to `related_weight`, a lighter one moves nothing

# The result set
LEAST_NEW_HITS = 80  # records that related terms may always bring: a few pages for a query that finds little
NEW_HITS_SHARE = 0.5  # of the plain hits, where that is more; counts and facets then stay about the topic

# Related searches
LONE_WORD_SEARCH = 0.5  # against a phrase; a word that ranks well, as `admission` may, is a vague search

# Live expansion
FEEDBACK_DOCUMENTS = 20  # more drift from the query
FEEDBACK_SHARPNESS = 3  # a document counts by its share of the best score, to this power
FEEDBACK_TITLE_SHARE = 0.3  # titles are short, and their words are the most telling
FEEDBACK_HALF_SHARE = 0.05  # of the documents' words; this share is evidence of 0.5
FEEDBACK_SYNONYM_WEIGHT = 0.5  # an index adds synonyms up, so in its query they weigh less

# The encoder. `benchmarks/search.py` has the section `encoderheldout`, which tries other values.
LEXICAL_SHARE = 0.1  # of the best BM25 score, beside the cosine; more would bring back misleading words
LEXICAL_RECORDS = 50  # the best by BM25, which are compared whatever their vectors' signs
NEAREST_RECORDS = 10  # more drift from the query
RECORD_SHARPNESS = 35  # a record that scores 0.03 less counts e times less
NEAR_RECORD = (0.25, 0.45)  # the best record's score, from one that says nothing to one that counts in full
RECORD_HALF_SHARE = 0.04  # of the nearest records' terms; this share is evidence of 0.5
NEAREST_DEFINITIONS = 12  # the rest are too far to count
LEAST_DEFINITION = 0.5  # a cosine; a definition this near is evidence of 0, and one at 1 is evidence of 1
SENSE_POWER = 0.1  # for the share of a term's uses that have the definition's sense
UNENCODED_COSINE = 0.25  # for a term that is too rare to have been encoded
MOST_ENCODED_WEIGHT = 1.0  # in the place of MOST_RELATED_WEIGHT, as three kinds of evidence then agree
TYPED_FIT_POWER = 0.5  # for a typed word's cosine with the query; the words that carry its sense lead
ABSENT_WORD = 0.2  # added to the share of the nearest records that have a typed word...
PRESENCE_POWER = 0.15  # ...which counts to this power, since a word that they lack misleads
LONG_QUERY_POWER = -0.1  # for the number of concepts; in a long query each typed word tells less
DEFINITION_DISCOUNT = 2.5  # times the evidence of an added term's definition: what every typed word loses
LEAST_TYPED_SHARE = 0.15  # of its weight, that a typed word keeps after that

# Typed words
TYPED_IDF_POWER = 0.4  # BM25 alone lets the many common words of a long query outweigh its few rare ones
TYPED_BURSTINESS_POWER = 0.45  # a word that documents come back to is their subject
UNSEEN_BURSTINESS = 0.4  # about that of a usual noun
TYPED_WEIGHTS = (0.6, 1.4)  # the least and the most, so that no typed word stops counting
STOP_WEIGHT = 0.1  # for a function word that the engine's shorter list keeps
PARAPHRASE_DISCOUNT = 0.95  # times the weight of the term that the words name: the most that each loses
LEAST_BONUS = 1.0  # for having every typed word, in BM25 points for each field
BONUS_SLOPE = 6  # times the strongest addition's boost: about the most that one word can score
