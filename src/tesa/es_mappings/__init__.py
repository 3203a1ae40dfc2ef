"""All that a search engine is sent: mappings, and the query tree as DSL and as Lucene syntax."""
