"""From a corpus and thesauri to a graph."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import NamedTuple, Unpack

import numpy as np

from tesa.analysis.acronyms import learn_acronyms
from tesa.analysis.engine import needs_exact_field, stems
from tesa.analysis.words import FILLER_KEYS
from tesa.builder import constants
from tesa.builder import term_properties as properties
from tesa.builder.acronym_links import acronym_links
from tesa.builder.corpus_edges import learn
from tesa.builder.measure_scores import Weigher
from tesa.builder.network import Network
from tesa.builder.terms import Terms, catalog_frequencies, count_terms, learned_phrases, shuffled
from tesa.builder.thesaurus_links import Linker
from tesa.corpus import Report
from tesa.errors import TesaError
from tesa.graph.freeze import Node, freeze
from tesa.graph.frozen import word_hash
from tesa.graph.graph import Graph
from tesa.index.targets import SourceOptions, Sources, load_corpus, share_options
from tesa.progress import Progress, silent
from tesa.relatedness.latent import latent_vectors
from tesa.storage import Array, StrPath
from tesa.thesauri.reading import read_thesaurus
from tesa.thesauri.wordnet import read_wordnet


class Settings(NamedTuple):
    min_document_frequency: int
    """It follows the corpus's size: a small one cannot spare its rare terms."""
    dimensions: int
    """Few enough, against the documents, that the space must put a topic's terms together."""

    @classmethod
    def for_size(cls, documents: int) -> "Settings":
        return cls(
            math.ceil(math.sqrt(documents / constants.DOCUMENTS_TO_SPARE)),
            min(constants.MOST_DIMENSIONS, round(constants.DIMENSIONS_FACTOR * math.sqrt(documents))),
        )


def build(
    sources: Sources,
    *,
    thesauri: StrPath | Iterable[StrPath] = (),
    wordnet: bool = True,
    catalog: Sources | None = None,
    wikipedia: StrPath | None = None,
    weigh_by: str | Iterable[str] = (),
    progress: Progress = silent,
    **options: Unpack[SourceOptions],
) -> Graph:
    """Learn a graph from files, folders, documents or dicts, or from one index.

    `catalog` is what will be searched, where that is not the corpus. The terms that it uses are preferred.
    `weigh_by` scores the edges with `ngd`, `wlm` or `combined` too. `wikipedia` is the file for `wlm`.
    `options` say how to read files, as in docs/formats.md, and how to reach a URL.
    """
    corpus_options, catalog_options = share_options(sources, catalog, options)
    encoding = options.get("encoding") or "utf-8"
    progress("Reading thesauri", 0, None)
    weigher = Weigher(weigh_by, wikipedia, wordnet)
    read = [
        read_thesaurus(path, encoding)
        for path in ([thesauri] if isinstance(thesauri, str | PathLike) else thesauri)
    ]
    read = [read_wordnet(), *read] if wordnet else read
    descriptions = [thesaurus.description for thesaurus in read]
    linkers = [Linker(thesaurus) for thesaurus in read]
    listed: dict[str, list[str]] = defaultdict(list)
    for linker in reversed(linkers):
        for key, texts in linker.spellings.items():
            listed[key] += texts
    catalog_report = Report()
    searched = None if catalog is None else load_corpus(catalog, catalog_report, progress, **catalog_options)

    report = Report()
    corpus = load_corpus(sources, report, progress, **corpus_options)
    settings = Settings.for_size(len(corpus))
    least, order = settings.min_document_frequency, shuffled(corpus)

    progress("Learning phrases", 0, None)
    acronyms = learn_acronyms(corpus.abstracts, corpus.vocabulary)
    acronyms = Counter(
        {pair: count for pair, count in acronyms.items() if count >= min(least, constants.LEAST_DEFINITIONS)}
    )
    known = {*listed, *(key for pair in acronyms for key in pair)}
    terms = count_terms(corpus, learned_phrases(corpus, order), known, least)
    weigher.count_in(corpus)
    del corpus
    if not terms.keys:
        raise TesaError(f"the corpus has no words to learn from: {report.summary()}")
    addable, parts = properties.roles(terms, {*listed, *(short for short, _ in acronyms)})
    in_catalog = catalog_frequencies(searched, {*terms.keys, *listed}) if searched else {}

    progress("Learning relatedness", 0, None)
    is_basis = np.array(
        [
            len(key) >= constants.SHORTEST_BASIS_WORD and " " not in key and key not in FILLER_KEYS
            for key in terms.keys
        ]
    )
    vectors = latent_vectors(terms.texts, is_basis, order, settings.dimensions)
    preference = np.array(
        [1 if key in in_catalog else constants.OUTSIDE_CATALOG for key in terms.keys], np.float32
    )
    learned = learn(terms, addable, parts, preference, least)

    progress("Merging sources", 0, None)
    network = Network(terms.keys, learned.scores)
    labels = {
        key: properties.readable(terms.spellings[n], listed.get(key, ())) for key, n in terms.number.items()
    }
    cues = {f"{labels[long]} (acronym)": [long] for _, long in acronyms if long in labels}
    for linker in linkers[:wordnet]:
        network.add_links(linker.source, linker.links(terms, vectors, in_catalog))
    network.add_links("acronym", acronym_links(acronyms, labels, terms))
    for linker in linkers[wordnet:]:
        network.add_links(linker.source, linker.links(terms, vectors, in_catalog))
    for linker in linkers:
        cues |= linker.cues

    meta = {
        "sources": sorted(network.sources),
        "settings": settings._asdict() | {"thesauri": descriptions},
        "corpus": {"documents": report.documents, "summary": report.summary()},
    } | ({"catalog": {"documents": len(searched), "summary": catalog_report.summary()}} if searched else {})
    nodes = _nodes(network.keys(), terms, labels, listed, in_catalog)
    _add_learned(nodes, terms, addable, learned.own_share, vectors)
    edges = network.edges()
    del network
    dictionary = (word_hash(key) for linker in linkers for key in linker.dictionary)
    return Graph(weigher.weigh(freeze(nodes, edges, cues, dictionary, meta), progress))


def _nodes(
    keys: Iterable[str],
    terms: Terms,
    labels: Mapping[str, str],
    listed: Mapping[str, list[str]],
    in_catalog: Mapping[str, int],
) -> dict[str, Node]:
    ordinary = {
        stems(text)
        for key, texts in listed.items()
        if constants.SHORTEST_STEMMED_WORD <= len(key) <= constants.LONGEST_STEMMED_ACRONYM
        for text in texts
        if text.islower()
    }
    frequency = terms.frequency.tolist()
    for key, n in terms.number.items():
        if (
            len(key) <= constants.LONGEST_STEMMED_ACRONYM
            and key.islower()
            and frequency[n] >= frequency[terms.number.get(key.upper(), n)]
        ):
            ordinary.add(stems(labels[key]))

    nodes = {}
    for key in keys:
        label = labels.get(key) or listed[key][0]
        written = terms.spellings[terms.number[key]] if key in terms.number else Counter()
        nodes[key] = Node(
            label,
            catalog_frequency=in_catalog.get(key, 0),
            fragile=needs_exact_field(label, ordinary),
            variants=() if " " in key else properties.variants(label, written, listed.get(key, ())),
        )
    return nodes


def _add_learned(
    nodes: dict[str, Node], terms: Terms, addable: Array, own_share: Array, vectors: Array
) -> None:
    columns = (terms.frequency, properties.burstiness(terms), own_share, addable)
    for key, vector, frequency, focus, share, may_add in zip(
        terms.keys, vectors, *(column.tolist() for column in columns), strict=True
    ):
        nodes[key] = nodes[key]._replace(
            document_frequency=frequency, focus=focus, own_share=share, addable=may_add, vector=vector
        )
