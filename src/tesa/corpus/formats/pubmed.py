"""PubMed XML: baseline and update files, and replies of efetch."""

from collections.abc import Iterator

from tesa.corpus.document import PUBMED, Deletion, Document
from tesa.corpus.files import CorpusFile
from tesa.corpus.xml_records import MATH, Element, formula, plain_records

_CITATIONS = {"PubmedArticle": "MedlineCitation", "PubmedBookArticle": "BookDocument"}
_DELETIONS = ("DeleteCitation", "DeleteDocument")


def read(file: CorpusFile) -> Iterator[Document | Deletion]:
    for line, record in plain_records(file, (*_CITATIONS, *_DELETIONS)):
        if record.tag in _DELETIONS:
            yield from (Deletion(_text(pmid), PUBMED) for pmid in record.iterfind("PMID"))
            continue
        citation = record.find(_CITATIONS[record.tag])
        if citation is None or not (id := _text(citation.find("PMID"))):
            file.reject(line, "the record has no PMID")
            continue
        keywords = tuple(filter(None, map(_text, citation.iterfind("KeywordList/Keyword"))))
        yield Document(id, _title(citation), _abstract(citation), keywords, PUBMED)


def _title(citation: Element) -> str:
    """The title of an article, else of a chapter, else of a whole book."""
    paths = ("Article/ArticleTitle", "ArticleTitle", "Book/BookTitle")
    return next(filter(None, (_text(citation.find(path)) for path in paths)), "")


def _abstract(citation: Element) -> str:
    """The authors' abstract, else an English one that someone else supplied."""
    for path in ("Article/Abstract", "Abstract", "OtherAbstract"):
        for abstract in citation.iterfind(path):
            sections = map(_text, abstract.iterfind("AbstractText"))
            if abstract.get("Language", "eng") == "eng" and (text := " ".join(filter(None, sections))):
                return text
    return ""


def _text(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(_pieces(element)).split())


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag == MATH:
            yield formula(child)
        else:
            yield from _pieces(child)
        yield child.tail or ""
