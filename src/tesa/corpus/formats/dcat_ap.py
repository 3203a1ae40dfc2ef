"""DCAT-AP, and other DCAT in RDF: the catalogues of European portals."""

from collections.abc import Iterator

from tesa.corpus.document import Document, Withdrawal
from tesa.corpus.fields import Fields
from tesa.corpus.files import CorpusFile
from tesa.corpus.rdf import read_rdf


def read(file: CorpusFile) -> Iterator[Document | Withdrawal]:
    graph = read_rdf(file, "DCAT-AP")
    from rdflib import DCAT, DCTERMS, RDF, BNode, Literal
    from rdflib.term import Node

    def texts(dataset: Node, property: Node) -> list[str]:
        """The English texts, else the untagged ones, else those of one other language."""
        by_language: dict[str, list[str]] = {}
        for text in graph.objects(dataset, property):
            if isinstance(text, Literal) and text.strip():
                by_language.setdefault((text.language or "").lower().partition("-")[0], []).append(str(text))
        language = min(by_language, key=lambda language: (language != "en", language), default="")
        if language not in ("en", "") and property == DCTERMS.title:
            file.remark("Datasets with no English title, read in another language", address(dataset))
        return sorted(by_language.get(language, ()))

    def address(dataset: Node) -> str:
        return "" if isinstance(dataset, BNode) else str(dataset)

    datasets = {*graph.subjects(RDF.type, DCAT.Dataset), *graph.objects(None, DCAT.dataset)}
    records = [
        (
            next(iter(texts(dataset, DCTERMS.identifier)), address(dataset)),
            texts(dataset, DCTERMS.title),
            texts(dataset, DCTERMS.description),
            texts(dataset, DCAT.keyword),
            min(map(str, graph.objects(dataset, DCAT.landingPage)), default=""),
        )
        for dataset in sorted(datasets, key=address)
    ]
    origin = file.origin
    # RDF has no order, and rdflib names blank nodes at random.
    for number, record in enumerate(sorted(records), 1):
        yield Fields({}).document(
            dict(zip(("id", "title", "abstract", "keywords", "url"), record, strict=True)), number, origin
        )
