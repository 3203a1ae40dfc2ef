// The sources of terms and links, by name and in a sentence.

const SOURCES = new Map(
  Object.entries({
    tesa_association: ["tESA association", "A word in the titles of documents that mention yours."],
    tesa_similarity: ["tESA similarity", "The two are found under similar titles."],
    cooccurrence: ["co-occurrence", "The two are used in the same documents."],
    catalog: ["catalogue", "The two are used in the same records of your catalogue."],
    wordnet: ["WordNet", "A thesaurus of general English links them."],
    vocabulary: ["everyday words", "tesa’s built-in, model-written list of everyday words and their formal terms links them."],
    clicks: ["clicks", "Visitors who searched for your words opened records about it."],
    mesh: ["MeSH", "The medical thesaurus links them."],
    omw: ["multilingual WordNet", "A thesaurus of the general language links them."],
    inflection: ["inflection", "The two are forms of one word."],
    compound: ["compound", "One word is a part of the other."],
    acronym: ["acronym", "The documents spell one out as the other."],
    spelling: ["spelling", "Another way to write your words, or a typo mended."],
    definition: ["definition", "A thesaurus defines the term with your words."],
    completion: ["completion", "It completes an unfinished last word."],
    encoder_records: ["similar records", "It is in the records that the encoder finds nearest in meaning to the query."],
    encoder_definition: ["similar definition", "The encoder finds its definition near in meaning to the query."],
    live: ["live index", "It is in the best results that the index gave for this query."],
    rules: ["your rules", "A line of the rules file adds it."],
  }),
);

export const sourceName = (source) => SOURCES.get(source)?.[0] ?? source;
export const sourceMeaning = (source) => SOURCES.get(source)?.[1] ?? "A thesaurus or a measure that the graph was built with.";
