"""JSON Lines: one object a line."""

import json
from collections.abc import Iterator

from tesa.corpus.document import Document
from tesa.corpus.fields import FieldError, to_document
from tesa.corpus.files import CorpusFile
from tesa.corpus.limits import MAX_RECORD_BYTES, TOO_LARGE

# Not strict, so that a raw tab in a string is accepted.
_DECODER = json.JSONDecoder(strict=False)


def read(file: CorpusFile) -> Iterator[Document]:
    origin = file.origin
    lines = iter(lambda: file.stream.readline(MAX_RECORD_BYTES + 1), b"")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_RECORD_BYTES:
            raise file.error(number, TOO_LARGE)
        try:
            text = line.decode().removeprefix("\ufeff").rstrip()
            if not text:
                continue
            record = _DECODER.decode(text)
        except UnicodeDecodeError as error:
            raise file.error(
                number, f"byte {error.start + 1} is not UTF-8; save the file as UTF-8"
            ) from error
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            raise file.error(number, f"not one whole JSON object on a line ({cause})") from error
        except (RecursionError, ValueError) as error:
            raise file.error(number, "the JSON is nested too deeply or has too long a number") from error
        if not isinstance(record, dict):
            raise file.error(number, "not a JSON object")
        try:
            yield to_document(record, number, origin)
        except FieldError as error:
            raise file.error(number, str(error)) from error
