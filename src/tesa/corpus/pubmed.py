"""PubMed XML: baseline and update files, and replies of efetch."""

from collections.abc import Iterator

from lxml import etree

from tesa.corpus.document import Deletion, Document
from tesa.corpus.files import CorpusFile
from tesa.corpus.xml_records import Element, records

ORIGIN = "pubmed"

_CITATIONS = {"PubmedArticle": "MedlineCitation", "PubmedBookArticle": "BookDocument"}
_DELETIONS = ("DeleteCitation", "DeleteDocument")
_MATHML = "{http://www.w3.org/1998/Math/MathML}"


def read(file: CorpusFile) -> Iterator[Document | Deletion]:
    for line, record in records(file, (*_CITATIONS, *_DELETIONS)):
        for entity in record.iter(etree.Entity):
            raise file.error(line, f"the record uses the entity {entity.text}, and no DTD is read")
        if record.tag in _DELETIONS:
            yield from (Deletion(_text(pmid), ORIGIN) for pmid in record.iterfind("PMID"))
            continue
        citation = record.find(_CITATIONS[record.tag])
        if citation is None or not (id := _text(citation.find("PMID"))):
            raise file.error(line, "the record has no PMID")
        keywords = tuple(filter(None, map(_text, citation.iterfind("KeywordList/Keyword"))))
        yield Document(id, _title(citation), _abstract(citation), keywords, ORIGIN)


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
        if child.tag == f"{_MATHML}math":
            # White space in a formula is only indentation, and an annotation repeats the formula in TeX.
            leaves = (leaf for leaf in child.iter() if leaf.tag != f"{_MATHML}annotation")
            yield f" {''.join((leaf.text or '').strip() for leaf in leaves)} "
        else:
            yield from _pieces(child)
        yield child.tail or ""
