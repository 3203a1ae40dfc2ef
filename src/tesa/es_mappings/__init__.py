"""All that a search engine is sent: mappings, and the query tree as DSL, Lucene syntax or for Solr."""
