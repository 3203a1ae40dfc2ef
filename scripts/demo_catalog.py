"""Usage: demo_catalog.py CORPUS OUTPUT

Writes the first records that have an abstract as JSON lines: a catalogue small enough to load at once.
"""

import json
import sys
from itertools import islice
from pathlib import Path

from tesa.corpus import Document, Report, read

RECORDS = 3000


def main(corpus: str, output: str) -> None:
    documents = (item for item in read([corpus], Report()) if isinstance(item, Document) and item.abstract)
    with Path(output).open("w", encoding="utf-8") as file:
        for document in islice(documents, RECORDS):
            record = {"id": document.id, "title": document.title, "abstract": document.abstract}
            print(json.dumps(record), file=file)


if __name__ == "__main__":
    main(*sys.argv[1:])
