"""The table of thesaurus formats, and how a file is matched to one.

To add one, write a module with a `read(file, language)` that yields entries, and list it below.
"""

import re
from collections.abc import Iterable
from importlib import import_module
from typing import NamedTuple

from tesa.analysis.language import Language
from tesa.corpus.files import CorpusFile, suffix_of
from tesa.corpus.formats import RDF_START
from tesa.errors import TesaError
from tesa.thesauri.entry import Entry


class Format(NamedTuple):
    name: str
    """The module of this package that reads it, and the source that its edges carry."""
    label: str
    suffixes: tuple[str, ...]
    signature: str
    """A pattern that matches such a file after its leading comment lines."""

    def read(self, file: CorpusFile, language: Language) -> Iterable[Entry]:
        entries: Iterable[Entry] = import_module(f"{__package__}.{self.name}").read(file, language)
        return entries


FORMATS = (
    Format("mesh", "MeSH descriptor XML", (".xml",), r"(?=<).*?<DescriptorRecord"),
    Format("mesh", "MeSH supplementary concept XML", (".xml",), r"(?=<).*?<SupplementalRecord"),
    Format("icd10", "ICD-10-CM tabular XML", (".xml",), r"(?=<).*?<ICD10CM\.tabular"),
    Format("skos", "SKOS", (".ttl", ".nt", ".rdf", ".skos", ".xml"), RDF_START),
    Format("obo", "OBO", (".obo",), r"format-version:|(?:.*?\n)?\[Term\]"),
    Format("omw", "Open Multilingual Wordnet", (".tab",), r"\d{8}-[nvasr]\t"),
    Format("solr", "Solr synonyms", (".txt", ".syn", ".synonyms", ""), r"(?![<{]).*?=>"),
)

_COMMENTS = re.compile(r"\ufeff?\s*(?:[#!].*\s*)*")


def recognise(file: CorpusFile) -> Format:
    """Find a file's format by its content. Any text could be Solr's comma lists, so they need its suffix."""
    if not file.head:
        raise TesaError(f"{file.path}: the file is empty")
    suggested = [format for format in FORMATS if suffix_of(file.path) in format.suffixes]
    head = file.head.decode(file.encoding, errors="replace")
    start = _COMMENTS.sub("", head, count=1)
    for format in FORMATS:
        if re.match(format.signature, start, re.DOTALL):
            return format
    if len(suggested) == 1 and not start.startswith(("<", "{")) and "\0" not in start:
        return suggested[0]
    expected = " or ".join(f"{format.label} ({format.suffixes[0]})" for format in suggested or FORMATS)
    raise TesaError(f"{file.path}: not {expected} in {file.encoding}; it starts with {head[:40]!r}")
