"""The table of formats, and how a file is matched to one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from tesa.corpus.document import Deletion, Document
from tesa.corpus.files import COMPRESSED_SUFFIXES, CorpusFile
from tesa.errors import TesaError


@dataclass(frozen=True)
class Format:
    name: str
    """The module of this package that reads it. It is imported on first use, and its parser with it."""
    label: str
    suffixes: tuple[str, ...]
    signature: bytes
    """A pattern that matches at the start of such a file."""

    def read(self, file: CorpusFile) -> Iterator[Document | Deletion]:
        records: Iterator[Document | Deletion] = import_module(f"{__package__}.{self.name}").read(file)
        return records


FORMATS = (
    Format("pubmed", "PubMed XML", (".xml",), rb"(?=<).*?<Pubmed(?:Book)?Article"),
    Format("jsonl", "JSON Lines", (".jsonl", ".ndjson", ".json"), rb"\{"),
)


def named_like(path: Path) -> list[Format]:
    """The formats whose files have names like this one."""
    if path.suffix.lower() in COMPRESSED_SUFFIXES:
        path = path.with_suffix("")
    return [format for format in FORMATS if path.suffix.lower() in format.suffixes]


def recognise(file: CorpusFile) -> Format:
    """Find a file's format by its content, trying first those that its name suggests."""
    if not file.head:
        raise TesaError(f"{file.path}: the file is empty")
    suggested = named_like(file.path)
    for format in (*suggested, *FORMATS):
        if re.match(format.signature, file.head, re.DOTALL):
            return format
    expected = " or ".join(format.label for format in suggested or FORMATS)
    start = file.head[:40].decode(errors="replace")
    raise TesaError(f"{file.path}: not {expected} in UTF-8; it starts with {start!r}")
