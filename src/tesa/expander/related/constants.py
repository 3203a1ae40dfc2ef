"""The numbers that decide how related terms are scored, each with its reason."""

# Concepts
IDF_POWER = 1.5  # a concept's importance is its IDF to this power, so rare words lead
MOST_CONCEPTS = 32  # the most important of a long query; the rest cost time and change little
UNSEEN_TRUST = 0.5  # for a term that only a thesaurus, a rule or a hand-made graph has
LEAST_PARTS_SHARE = 0.3  # of a learned phrase, that its parts keep: `asthma` still counts in `severe asthma`

# Related terms
TRUST = {"edges": 1.0, "live": 1.0, "encoder_records": 2.5, "encoder_definition": 2.0}  # by kind of evidence
SURE_EVIDENCE = ("edges", "live")  # kinds so sure that, where they are strong, a term need not fit
MOST_CANDIDATES = 100  # by their evidence; the rest could not reach the least weight
UNPLACED_COSINE = 0.5  # for a term that has no vector
TOPICAL_BURSTINESS = 1.3  # times the mean; a term this bursty is a subject...
TOPICAL_IDF = 0.15  # ...if its IDF is this share of the highest: one document in 6 of 200,000 may have it
GAIN = 14  # sets the scale: a well-known word's best neighbours come near the most weight
NAMES_ONLY = 0.05  # where records are bare names, a word that meets a typed one is only the rest of a name
SIBLING = 0.5  # such a term finds no new record, and often names another thing
OUTSIDE_CATALOG = 0.04  # such a term finds nothing today, so it is added only on strong evidence
STEM_POWER = 0.25  # for the share of its stem's records that have the term; the others are off its topic
MOST_RELATED_WEIGHT = 0.75  # a related term never counts as much as a sure synonym
LEAST_WEIGHT = 0.24  # a term with less evidence is junk more often than not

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
