"""The articles of a MediaWiki dump, as plain text."""

import re
from collections.abc import Iterator
from typing import Any

from tesa.corpus.document import Document
from tesa.corpus.files import CorpusFile
from tesa.corpus.mediawiki import ARTICLES, pages
from tesa.errors import TesaError, needs_extra

_APPENDIX = re.compile(
    r"^== *(?:see also|references|notes|footnotes|further reading|external links|other websites"
    r"|related pages) *== *$",
    re.IGNORECASE | re.MULTILINE,
)
_NOT_PROSE = re.compile(
    r"(?:file|image|media|category) *:|.*:.*\.(?:jpe?g|png|svg|gif|og[agv]|webm)$", re.IGNORECASE
)
# Such a link with no text of its own leads to another language, or to a category under its local name.
_PREFIXED = re.compile(r"[^\W\d][\w-]*:\S")
# Footnotes are most of an article's markup, and the parser takes far longer over them.
_FOOTNOTE = re.compile(r"<ref(?: [^<>]*+)?(?<!/)>[^<]*+</ref>")
_TABLE_EDGE = re.compile(r"[: ]*(\{\||\|\}(?!\}))")
_HIDDEN_TAGS = {
    *("ref", "references", "table", "gallery", "imagemap", "timeline", "graph", "score", "mapframe"),
    *("math", "chem", "source", "syntaxhighlight", "includeonly"),
}
_BLOCK_TAGS = {"br", "hr", "li", "dd", "dt", "p", "div", "blockquote"}
# The templates that wrap words of a sentence, and which of their parameters those are.
_INLINE_TEMPLATES = {"lang": ("2",), "nowrap": ("1",), "convert": ("1", "2"), "cvt": ("1", "2")}
# Emphasis, switches such as __NOTOC__, and the brackets that templates leave empty.
_LEFTOVERS = re.compile(r"'{2,}|__[A-Z]+__| ?\([ ,;]*\)|(?<=\()[ ,;]+")


def read(file: CorpusFile) -> Iterator[Document]:
    try:
        from mwparserfromhell import parse
    except ImportError as error:
        raise TesaError(f"{file.path}: {needs_extra('reading articles', 'wikipedia')}") from error
    origin = file.origin
    for page in pages(file):
        if page.namespace != ARTICLES:
            file.remark("Pages passed over, being no articles", repr(page.title[:40]))
        elif page.redirect is not None:
            file.remark("Redirects passed over", repr(page.title[:40]))
        else:
            body = "\n".join(_outside_tables(_APPENDIX.split(page.wikitext, maxsplit=1)[0]))
            # Unbalanced quotes are common, and would make the parser give up on the markup around them.
            code = parse(_FOOTNOTE.sub("", body), skip_style_tags=True)
            text = _LEFTOVERS.sub("", " ".join("".join(_prose(code)).split()))
            yield Document(page.title, page.title, text.strip(), origin=origin)


def _outside_tables(wikitext: str) -> Iterator[str]:
    """The parser takes a table for text if it is indented, or has one fault in it."""
    depth = 0
    for line in wikitext.split("\n"):
        edge = _TABLE_EDGE.match(line)
        if edge and edge[1] == "{|":
            depth += 1
        elif edge and depth:
            depth -= 1
            yield "" if depth else line[edge.end() :]
        # An article whose table is closed by a template goes on at its next heading.
        elif not depth or line.startswith("=="):
            depth = 0
            yield line


def _prose(code: Any) -> Iterator[str]:
    from mwparserfromhell import nodes

    for node in code.nodes if code else ():
        match node:
            case nodes.Text():
                yield node.value
            case nodes.HTMLEntity():
                yield node.normalize().encode(errors="replace").decode()
            case nodes.Wikilink() if not _NOT_PROSE.match(str(node.title).strip()):
                if node.text or not _PREFIXED.match(str(node.title)):
                    yield from _prose(node.text or node.title)
            case nodes.ExternalLink():
                yield from _prose(node.title)
            case nodes.Tag() if (name := str(node.tag).lower()) not in _HIDDEN_TAGS:
                gap = " " if name in _BLOCK_TAGS else ""
                yield from (gap, *_prose(node.contents), gap)
            case nodes.Template():
                names = _INLINE_TEMPLATES.get(str(node.name).strip().lower(), ())
                yield " ".join("".join(_prose(node.get(name).value)) for name in names if node.has(name))
