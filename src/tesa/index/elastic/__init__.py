"""The index on an Elasticsearch or OpenSearch server, with one code path for both."""
