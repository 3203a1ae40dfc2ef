"""SKOS and SKOS-XL."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tesa.analysis.language import Language
from tesa.corpus.files import CorpusFile
from tesa.corpus.rdf import read_rdf
from tesa.thesauri.entry import Entry

if TYPE_CHECKING:
    import rdflib
    from rdflib.term import Node

_XL = "http://www.w3.org/2008/05/skos-xl#"
_QUALIFIER = re.compile(r"(?<=[\w+#]) \([^()]{2,}\)$")  # tells homographs apart: `Java (island)`


def read(file: CorpusFile, language: Language) -> list[Entry]:
    return sorted(_entries(file, read_rdf(file, "SKOS"), language))


def _entries(file: CorpusFile, graph: "rdflib.Graph", language: Language) -> Iterator[Entry]:
    from rdflib import OWL, RDF, SKOS, BNode, Literal, Namespace

    xl = Namespace(_XL)

    def texts(node: "Node", name: str) -> list[str]:
        found = [*graph.objects(node, SKOS[name]), *graph.objects(node, xl[name] / xl.literalForm)]
        tagged = [((text.language or "").lower(), str(text)) for text in found if isinstance(text, Literal)]
        return [text for tag, text in sorted(tagged) if tag.partition("-")[0] in ("", language.code)]

    names: dict[Node, tuple[str, ...]] = {}
    for node in sorted({*graph.subjects(SKOS.prefLabel), *graph.subjects(xl.prefLabel)}, key=str):
        is_list = {SKOS.ConceptScheme, SKOS.Collection, SKOS.OrderedCollection}.intersection(
            graph.objects(node, RDF.type)
        )
        labels = texts(node, "prefLabel") + texts(node, "altLabel")
        if labels and not is_list and str(graph.value(node, OWL.deprecated)) != "true":
            names[node] = tuple(_QUALIFIER.sub("", label) for label in labels)
        elif not is_list:
            place = "" if isinstance(node, BNode) else str(node)
            file.remark(
                f"Concepts passed over, being deprecated or without a label in {language.name}", place
            )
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
            aliases=tuple(texts(node, "hiddenLabel")),
            gloss=next(iter(texts(node, "definition") + texts(node, "scopeNote")), ""),
        )
