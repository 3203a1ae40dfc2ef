"""How much a reader takes on before it refuses a file."""

# A PubMed record with thousands of authors, or a book's full text, is a few megabytes.
MAX_RECORD_BYTES = 32_000_000

TOO_LARGE = f"a record is larger than the limit of {MAX_RECORD_BYTES // 1_000_000} MB"

# A workbook's strings are held in memory. A sheet of 200,000 abstracts unpacks to about 400 MB.
MAX_WORKBOOK_BYTES = 1_000_000_000

# An RDF file is parsed whole, into several times its size.
MAX_RDF_BYTES = 500_000_000

# A line of synonyms, an OBO definition or a rated pair is a few thousand characters at most.
MAX_LIST_LINE = 1_000_000

# Titles and notes above a table take a few rows.
MAX_ROWS_TO_HEADER = 50
