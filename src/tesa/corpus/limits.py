"""How much a reader takes on before it refuses a file."""

# A PubMed record with thousands of authors, or a book's full text, is a few megabytes.
MAX_RECORD_BYTES = 32_000_000

TOO_LARGE = f"a record is larger than the limit of {MAX_RECORD_BYTES // 1_000_000} MB"
