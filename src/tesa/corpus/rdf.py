"""RDF as Turtle, N-Triples or RDF/XML. JSON-LD is left out: its contexts need the network."""

import logging
import re
from typing import TYPE_CHECKING, Any
from xml.parsers import expat

from tesa.corpus.files import CorpusFile, without_lead
from tesa.corpus.limits import MAX_RDF_BYTES
from tesa.corpus.lines import decoded, whole
from tesa.errors import TesaError, needs_extra

if TYPE_CHECKING:
    import rdflib

_BASE = "file:///"  # for relative addresses, so that ids do not depend on where the file lies
_XML = re.compile(rb"<[?!]|<(?:\w+:)?RDF\s|\xff\xfe<|\xfe\xff\0<")


def read_rdf(file: CorpusFile, vocabulary: str) -> "rdflib.Graph":
    """The file's triples. `vocabulary` names the format in the message that asks for rdflib."""
    try:
        import rdflib
    except ImportError as error:
        raise TesaError(f"{file.path}: {needs_extra(f'reading {vocabulary}', 'skos')}") from error
    # rdflib logs a traceback for each odd date or address, and neither matters here.
    logger = logging.getLogger("rdflib.term")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        return _parsed(file, rdflib.Graph())
    finally:
        logger.disabled = was_disabled


def _parsed(file: CorpusFile, graph: "rdflib.Graph") -> "rdflib.Graph":
    is_xml = _XML.match(file.head)
    data = _checked_xml(file) if is_xml else decoded(file, MAX_RDF_BYTES) + "\n"
    try:
        return graph.parse(data=data, format="xml" if is_xml else "turtle", publicID=_BASE)
    except Exception as error:  # for bad input, rdflib raises anything from IndexError to AssertionError
        if found := re.search(r"at line (\d+) of .*?Bad syntax \((.*?)\) at \^", str(error), re.DOTALL):
            line, cause = min(int(found[1]), len(data.splitlines())), found[2]
        elif is_xml and (found := re.search(r":(\d+):\d+: (.*)", str(error))):
            line, cause = int(found[1]), found[2]
        else:
            cause = "it ends inside a statement" if isinstance(error, IndexError) else str(error)[:120]
            raise TesaError(f"{file.path}: malformed RDF ({' '.join(cause.split())})") from error
        raise file.error(line, f"malformed RDF ({' '.join(cause.split())})") from error


def _checked_xml(file: CorpusFile) -> bytes:
    """The file's bytes, if they are well-formed and free of entities, which rdflib would expand."""
    saved = whole(file, MAX_RDF_BYTES)
    data = without_lead(saved)
    lines_dropped = saved.count(b"\n") - data.count(b"\n")
    parser = expat.ParserCreate()

    def refuse(name: str, *_: Any) -> None:
        cause = f"the file uses the entity &{name};, and no DTD is read; save it as Turtle"
        raise file.error(parser.CurrentLineNumber + lines_dropped, cause)

    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = f"malformed XML ({expat.ErrorString(error.code)})"
        raise file.error(error.lineno + lines_dropped, cause) from error
    except (LookupError, ValueError) as error:
        raise file.error(1 + lines_dropped, f"the XML's encoding cannot be read ({error})") from error
    return data
