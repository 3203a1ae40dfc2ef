"""JATS, the XML of PubMed Central: one article, a set of them, or a tar archive."""

import html.entities
import re
import tarfile
from collections.abc import Iterator

from lxml import etree

from tesa.corpus.document import PUBMED, Document
from tesa.corpus.files import CorpusFile
from tesa.corpus.formats.archives import is_archive, members
from tesa.corpus.report import count_other
from tesa.corpus.xml_records import MATH, Element, formula, records
from tesa.errors import TesaError

_ONE_ARTICLE = re.compile(rb"(?:<[?!][^<]*+)*+<article[\s>]")
# The brackets and commas that citations leave behind.
_CITATION_MARKS = re.compile(r" ?[\[(][ ,;–-]*[\])]| [,;–-](?= [.,;–-])| (?=[.,;](?: |$))")
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_BLOCKS = {"break", "caption", "def", "def-item", "disp-quote", "list-item", "p", "sec", "term"}
_LEFT_OUT = {
    *("title", "label", "object-id", "alt-text", "fn", "fn-group", "ref-list", "permissions", "kwd-group"),
    *("table", "table-wrap-foot", "disp-formula", "tex-math", "supplementary-material"),
}


class _EntityError(ValueError):
    pass


def read(file: CorpusFile) -> Iterator[Document]:
    if not is_archive(file):
        yield from _articles(file)
        return
    try:
        for member in members(file):
            suffix = member.path.suffix.lower()
            if suffix == ".nxml" or (suffix == ".xml" and re.search(rb"<article[\s>]", member.head)):
                yield from _articles(member)
            else:
                count_other(file.report, member.path)
    except tarfile.TarError as error:
        raise TesaError(f"{file.path}: the archive is truncated or damaged ({error})") from error


def _articles(file: CorpusFile) -> Iterator[Document]:
    try:
        for number, (line, article) in enumerate(records(file, ["{*}article"]), 1):
            if (meta := article.find("{*}front/{*}article-meta")) is None:
                file.reject(line, "the article has no <article-meta>")
                continue
            try:
                yield _document(file, number, article, meta)
            except _EntityError as error:
                file.reject(line, f"the record uses the entity {error}, and no DTD is read")
    except TesaError as error:
        # Malformed XML hides how many records follow, unless the file is one article.
        if not _ONE_ARTICLE.match(file.head):
            raise
        file.skip(error)


def _document(file: CorpusFile, number: int, article: Element, meta: Element) -> Document:
    ids = {id.get("pub-id-type"): _text(id) for id in meta.iterfind("{*}article-id")}
    if id := ids.get("pmid"):
        origin = PUBMED
    elif id := ids.get("pmc") or ids.get("pmcid"):
        id, origin = f"PMC{id.removeprefix('PMC')}", "pmc"
    else:
        id, origin = str(number), f"{file.origin}#"
    # An abstract with a type is a teaser, a lay summary or a picture.
    abstracts = sorted(
        (*meta.iterfind("{*}abstract"), *meta.iterfind("{*}trans-abstract")),
        key=lambda found: (
            not found.get(_LANGUAGE, "en").lower().startswith("en"),
            "abstract-type" in found.attrib,
        ),
    )
    text = next(filter(None, map(_text, abstracts)), "")
    if file.options.get("full_text"):
        text = f"{text} {_text(article.find('{*}body'))}".strip()
    keywords = tuple(filter(None, map(_text, meta.iterfind("{*}kwd-group/{*}kwd"))))
    return Document(id, _text(meta.find("{*}title-group/{*}article-title")), text, keywords, origin)


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    return _CITATION_MARKS.sub("", " ".join("".join(_pieces(element)).split()))


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if not isinstance(child.tag, str):
            yield _character(child)
        elif child.tag == MATH:
            yield formula(child)
        elif (name := etree.QName(child).localname) in _BLOCKS:
            yield from (" ", *_pieces(child), " ")
        elif name in _LEFT_OUT or (name == "xref" and child.get("ref-type") in ("bibr", "fn")):
            yield " "
        else:
            yield from _pieces(child)
        yield child.tail or ""


def _character(entity: Element) -> str:
    """JATS's DTD names characters as HTML does."""
    name = entity.text or ""
    if name[1:] not in html.entities.html5:
        raise _EntityError(name)
    return html.entities.html5[name[1:]]
