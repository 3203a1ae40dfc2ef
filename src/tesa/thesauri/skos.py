"""SKOS and SKOS-XL, as Turtle, N-Triples or RDF/XML. JSON-LD is left out: its contexts need the network."""

import logging
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from xml.parsers import expat

from tesa.corpus.files import CorpusFile, without_lead
from tesa.corpus.limits import MAX_RDF_BYTES
from tesa.corpus.lines import decoded, whole
from tesa.errors import TesaError, needs_extra
from tesa.thesauri.entry import Entry

if TYPE_CHECKING:
    import rdflib
    from rdflib.term import Node

_XL = "http://www.w3.org/2008/05/skos-xl#"
_BASE = "file:///"  # for relative addresses, so that ids do not depend on where the file lies
_XML = re.compile(rb"<[?!]|<(?:\w+:)?RDF\s|\xff\xfe<|\xfe\xff\0<")
_QUALIFIER = re.compile(r"(?<=\w) \([^()]*\)$")  # tells homographs apart: `Morphology (linguistics)`


def read(file: CorpusFile, encoding: str) -> list[Entry]:
    try:
        import rdflib
    except ImportError as error:
        raise TesaError(f"{file.path}: {needs_extra('reading SKOS', 'skos')}") from error
    # rdflib logs a traceback for each odd date or address, and neither matters here.
    logger = logging.getLogger("rdflib.term")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        return sorted(_entries(file, _parsed(file, encoding, rdflib.Graph())))
    finally:
        logger.disabled = was_disabled


def _parsed(file: CorpusFile, encoding: str, graph: "rdflib.Graph") -> "rdflib.Graph":
    is_xml = _XML.match(file.head)
    data = _checked_xml(file) if is_xml else decoded(file, encoding, MAX_RDF_BYTES) + "\n"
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


def _entries(file: CorpusFile, graph: "rdflib.Graph") -> Iterator[Entry]:
    from rdflib import OWL, RDF, SKOS, BNode, Literal, Namespace

    xl = Namespace(_XL)

    def english(node: "Node", name: str) -> list[str]:
        found = [*graph.objects(node, SKOS[name]), *graph.objects(node, xl[name] / xl.literalForm)]
        tagged = [((text.language or "").lower(), str(text)) for text in found if isinstance(text, Literal)]
        return [text for tag, text in sorted(tagged) if tag.partition("-")[0] in ("", "en")]

    names: dict[Node, tuple[str, ...]] = {}
    for node in sorted({*graph.subjects(SKOS.prefLabel), *graph.subjects(xl.prefLabel)}, key=str):
        is_list = {SKOS.ConceptScheme, SKOS.Collection, SKOS.OrderedCollection}.intersection(
            graph.objects(node, RDF.type)
        )
        labels = english(node, "prefLabel") + english(node, "altLabel")
        if labels and not is_list and str(graph.value(node, OWL.deprecated)) != "true":
            names[node] = tuple(_QUALIFIER.sub("", label) for label in labels)
        elif not is_list:
            place = "" if isinstance(node, BNode) else str(node)
            file.remark("Concepts passed over, being deprecated or without an English label", place)
    # rdflib names blank nodes at random.
    ids = {node: f"_:{labels[0]}" if isinstance(node, BNode) else str(node) for node, labels in names.items()}

    def linked(node: "Node", forward: "Node", backward: "Node") -> tuple[str, ...]:
        others = {*graph.objects(node, forward), *graph.subjects(backward, node)}
        return tuple(sorted(ids[other] for other in others if other in ids))

    for node, id in ids.items():
        yield Entry(
            id,
            names[node],
            broader=linked(node, SKOS.broader, SKOS.narrower),
            related=linked(node, SKOS.related, SKOS.related),
            aliases=tuple(english(node, "hiddenLabel")),
            gloss=next(iter(english(node, "definition") + english(node, "scopeNote")), ""),
        )
