"""JSON Lines: one object a line."""

import json
from collections.abc import Iterator

from tesa.corpus.document import Document
from tesa.corpus.files import CorpusFile
from tesa.corpus.json_records import DECODER, TOO_DEEP, documents
from tesa.corpus.lines import lines, undecodable


def read(file: CorpusFile) -> Iterator[Document]:
    return documents(file, _values(file))


def _values(file: CorpusFile) -> Iterator[tuple[int, int, object]]:
    for number, line in lines(file):
        if not (text := line.strip()):
            continue
        if not text.isascii() and (cause := undecodable(file, line)):
            file.reject(number, cause)
            continue
        try:
            value, end = DECODER.raw_decode(text)
            if end < len(text):
                raise json.JSONDecodeError("Extra data", text, end)
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            file.reject(number, f"not one whole JSON object on a line ({cause})")
        except (RecursionError, ValueError):
            file.reject(number, TOO_DEEP)
        else:
            yield number, number, value
