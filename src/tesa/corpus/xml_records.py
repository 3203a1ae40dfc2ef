"""The records of an XML file, one at a time, in constant memory."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from lxml import etree

from tesa.corpus.files import CorpusFile, without_lead
from tesa.corpus.limits import MAX_RECORD_BYTES, TOO_LARGE

Element = etree._Element

_MATHML = "{http://www.w3.org/1998/Math/MathML}"
MATH = f"{_MATHML}math"

_CHUNK_BYTES = 1 << 16


def records(file: CorpusFile, tags: Sequence[str]) -> Iterator[tuple[int, Element]]:
    """Yield the line and the element of each record. An element is emptied when the next is asked for."""
    parser: Any = etree.XMLPullParser(
        events=("end",),
        tag=tags,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    # XML allows nothing before its declaration, but editors and shell scripts leave blank lines there.
    start = file.stream.read(_CHUNK_BYTES)
    chunk = without_lead(start)
    lines_dropped = start.count(b"\n") - chunk.count(b"\n")
    line = 1 + lines_dropped
    pending_bytes = 0
    while chunk:
        try:
            parser.feed(chunk)
        except etree.XMLSyntaxError as error:
            raise file.error(
                (error.lineno or 1) + lines_dropped, f"malformed XML ({_cause(error)})"
            ) from error
        # lxml logs an undefined entity without raising, and starts a new document with the next chunk.
        for fatal in parser.feed_error_log.filter_from_fatals():
            raise file.error(fatal.line + lines_dropped, f"malformed XML ({fatal.message})")
        pending_bytes += len(chunk)
        line += chunk.count(b"\n")
        for _, element in parser.read_events():
            yield element.sourceline + lines_dropped, element
            pending_bytes = 0
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
        if pending_bytes > MAX_RECORD_BYTES:
            raise file.error(line, TOO_LARGE)
        chunk = file.stream.read(_CHUNK_BYTES)
    try:
        parser.close()
    except etree.XMLSyntaxError as error:
        raise file.error(line, f"the XML is truncated ({_cause(error)})") from error


def plain_records(file: CorpusFile, tags: Sequence[str]) -> Iterator[tuple[int, Element]]:
    """As `records`, but one that uses an entity is rejected, since it would lack that text."""
    for line, record in records(file, tags):
        if (entity := next(record.iter(etree.Entity), None)) is None:
            yield line, record
        else:
            file.reject(line, f"the record uses the entity {entity.text}, and no DTD is read")


def formula(math: Element) -> str:
    """The text of a MathML formula, without its indentation and its copy in TeX."""
    leaves = (leaf for leaf in math.iter() if leaf.tag != f"{_MATHML}annotation")
    return f" {''.join((leaf.text or '').strip() for leaf in leaves)} "


def _cause(error: etree.XMLSyntaxError) -> str:
    return " ".join(re.sub(r", line \d+, column \d+$", "", error.msg).split())
