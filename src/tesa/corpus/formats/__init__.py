"""The table of formats, and how a file is matched to one.

To add a format, write a module here with a `read(file)` that yields documents, and add a line to `FORMATS`.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Literal

from tesa.corpus.document import Deletion, Document
from tesa.corpus.fields import USUAL_NAMES
from tesa.corpus.files import CorpusFile, open_file, suffix_of
from tesa.corpus.json_records import is_json_lines
from tesa.corpus.options import ReadOptions
from tesa.corpus.repeats import kept_apart
from tesa.errors import OptionError, TesaError


@dataclass(frozen=True)
class Format:
    name: str
    label: str
    module: str
    """The module of this package that reads it. It is imported on first use, and its parser with it."""
    kind: Literal["xml", "tagged", "json", "delimited", "workbook", "rdf"]
    suffixes: tuple[str, ...]
    signature: str | Callable[[CorpusFile], bool]
    """A pattern that matches at the start of such a file, or a test of the file."""

    @property
    def has_fields(self) -> bool:
        """Whether its fields have names that the user may choose among."""
        return self.kind not in ("xml", "tagged", "rdf")

    def matches(self, file: CorpusFile) -> bool:
        if callable(self.signature):
            return self.signature(file)
        starts = [file.start]
        if self.kind in ("xml", "workbook", "rdf"):
            starts.append(file.head.decode("latin-1"))
        return any(re.match(self.signature, start, re.DOTALL) for start in starts)

    def read(self, file: CorpusFile) -> Iterator[Document | Deletion]:
        records: Iterator[Document | Deletion] = import_module(f"{__package__}.{self.module}").read(file)
        if self.kind == "xml" or self.name in _REVISED:
            return records
        return kept_apart(records, file.report)


# A thesaurus may have these too.
_RDF_SUFFIXES = (".rdf", ".ttl", ".nt")

_LINE = r"(?:.*?[\r\n])?"
_PROLOG = r"(?:<[?!][^<]*+)*+"
_COLUMN = rf"""[ "]*(?i:{"|".join(USUAL_NAMES["title"] + USUAL_NAMES["abstract"])})[ "]*"""
_JATS = rf"{_PROLOG}<(?:pmc-articleset|article)[\s>]|(?=<).*?<article-meta[\s>]|.{{257}}ustar[\0 ]"
_SCOPUS = r'(?=[^\n]*\bSource title\b)(?=[^\n]*\b(?:EID|Cited by)\b)"?(?:Authors|Title)'
RDF_START = r"@prefix|@base|(?i:prefix \S*: *<|base <)|<\w+:[^>\s]*>\s+(?:<\w+:|a\s)|(?=<).*?<(?:\w+:)?RDF\s"
_DCAT_AP = (
    rf"(?=(?:#[^\n]*+\s*+)*+(?:{RDF_START}|_:\w+\s+<))"
    r"(?=.*?www\.w3\.org/ns/dcat#).*?[:#<](?:[Dd]ataset|Catalog)\b"
)


def _header(separator: str) -> str:
    """One of the first lines has a usual column name beside a separator."""
    cells = rf"{_COLUMN}{separator}|[^\r\n]*{separator}{_COLUMN}(?:{separator}|[\r\n])"
    return rf"(?![<{{\[])(?:[^\r\n]*+[\r\n]++){{0,5}}?(?:{cells})"


FORMATS = (
    Format("pubmed", "PubMed XML", "pubmed", "xml", (".xml",), r"(?=<).*?<Pubmed(?:Book)?Article"),
    Format("mediawiki", "MediaWiki XML", "wikipedia", "xml", (".xml",), rf"{_PROLOG}<mediawiki[\s>]"),
    Format("oai", "OAI-PMH", "oai", "xml", (".xml",), rf"{_PROLOG}<(?:\w+:)?OAI-PMH[\s>]"),
    Format("jats", "JATS", "jats", "xml", (".nxml", ".xml", ".tar", ".tgz"), _JATS),
    Format("dcat-ap", "DCAT-AP", "dcat_ap", "rdf", _RDF_SUFFIXES, _DCAT_AP),
    Format("excel", "Excel", "excel", "workbook", (".xlsx", ".xlsm"), r"PK\x03\x04|\xd0\xcf\x11\xe0"),
    Format("jsonl", "JSON Lines", "jsonl", "json", (".jsonl", ".ndjson", ".json"), is_json_lines),
    Format("json", "JSON", "json_document", "json", (".json",), r"\[\s*[{\]]|\{"),
    Format(
        "medline", "MEDLINE text", "medline", "tagged", (".nbib", ".medline", ".txt"), _LINE + r"PMID[-–]\s"
    ),
    Format("ris", "RIS", "ris", "tagged", (".ris", ".txt"), _LINE + r"TY\s\s?[-–—]"),
    Format("wos", "Web of Science text", "wos", "tagged", (".ciw", ".txt"), _LINE + r"PT [A-Z] *[\r\n]"),
    Format("scopus", "Scopus CSV", "scopus", "delimited", (".csv",), _SCOPUS),
    Format("csv", "CSV", "delimited", "delimited", (".csv",), _header("[,;|]")),
    Format("tsv", "TSV", "delimited", "delimited", (".tsv", ".tab", ".txt"), _header(r"\t")),
)

# Besides XML, the formats in which a repeated id is a revision.
_REVISED = ("medline", "jsonl")
_KINDS_OF_JSON = ("ckan", "dcat", "elasticsearch")
# Any text may have this suffix, so it says little about a file.
_VAGUE = ".txt"


def by_name(name: str) -> Format:
    for format in FORMATS:
        if format.name == ("json" if name.lower() in _KINDS_OF_JSON else name.lower()):
            return format
    raise OptionError("format", f"must be one of {', '.join(f.name for f in FORMATS)}, not {name!r}")


def named_like(path: Path) -> list[Format]:
    """The formats whose files have names like this one."""
    return [format for format in FORMATS if suffix_of(path) in format.suffixes]


def is_corpus_file(path: Path, options: ReadOptions) -> bool:
    """Whether to take a file that was found in a folder."""
    formats = named_like(path)
    if name := options.get("format"):
        return by_name(name) in formats or (not formats and _has_signature(path, options, [by_name(name)]))
    is_vague = suffix_of(path) in (_VAGUE, *_RDF_SUFFIXES)
    return _has_signature(path, options, formats) if is_vague else bool(formats)


def recognise(file: CorpusFile) -> Format:
    """Find a file's format by its content, trying first those that its name suggests."""
    if not file.start:
        raise TesaError(f"{file.path}: the file is empty")
    if name := file.options.get("format"):
        return by_name(name)
    suggested = [] if suffix_of(file.path) == _VAGUE else named_like(file.path)
    # A table has too weak a signature to overrule the name of another format.
    others = [format for format in FORMATS if not suggested or format.kind != "delimited"]
    for format in (*suggested, *others):
        if format.matches(file):
            return format
    if suggested and suggested[-1].kind == "delimited" and "\0" not in file.start:
        return suggested[-1]
    expected = " or ".join(format.label for format in suggested) or "a known format"
    raise TesaError(
        f"{file.path}: not {expected} in {file.encoding.upper()}; it starts with {file.start[:40]!r} "
        "(see --format and --encoding)"
    )


def _has_signature(path: Path, options: ReadOptions, formats: list[Format]) -> bool:
    with open_file(path) as file:
        return any(format.matches(replace(file, options=options)) for format in formats)
