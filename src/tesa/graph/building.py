"""From a corpus and thesauri to a graph."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tesa.analysis.acronyms import learn_acronyms
from tesa.analysis.engine import stems
from tesa.analysis.words import FILLER_KEYS
from tesa.corpus import Report
from tesa.errors import TesaError
from tesa.graph import nodes as facts
from tesa.graph.freezing import Node, freeze
from tesa.graph.frozen import word_hash
from tesa.graph.graph import Graph
from tesa.graph.learning import tesa_scores
from tesa.graph.links import Linker, acronym_links
from tesa.graph.network import Network
from tesa.graph.terms import Terms, count_terms, learned_phrases, shuffled
from tesa.index.targets import Sources, load_corpus
from tesa.progress import Progress, silent
from tesa.relatedness.latent import latent_vectors
from tesa.storage import Array
from tesa.thesauri.wordnet import read_wordnet


class Settings(NamedTuple):
    """Thresholds follow the corpus's size: a small one cannot spare its rare terms."""

    min_document_frequency: int
    min_title_frequency: int
    dimensions: int = 200

    @classmethod
    def for_size(cls, documents: int) -> "Settings":
        least = math.ceil(math.sqrt(documents / 25_000))
        return cls(least, least)


def build(sources: Sources, *, wordnet: bool = True, progress: Progress = silent) -> Graph:
    """Learn a graph from files, folders, documents or dicts, or from one index."""
    progress("Reading thesauri", 0, None)
    read = [read_wordnet()] if wordnet else []
    descriptions = [thesaurus.description for thesaurus in read]
    linkers = [Linker(thesaurus) for thesaurus in read]
    listed: dict[str, list[str]] = defaultdict(list)
    for linker in reversed(linkers):
        for key, texts in linker.spellings.items():
            listed[key] += texts

    report = Report()
    corpus = load_corpus(sources, report, progress)
    settings = Settings.for_size(len(corpus))
    order = shuffled(corpus)

    progress("Learning phrases", 0, None)
    acronyms = learn_acronyms(corpus.abstracts, corpus.vocabulary)
    defined = {
        key for pair, n in acronyms.items() if n >= min(settings.min_document_frequency, 2) for key in pair
    }
    terms = count_terms(
        corpus, learned_phrases(corpus, order), {*listed, *defined}, settings.min_document_frequency
    )
    del corpus
    if not terms.keys:
        raise TesaError(f"the corpus has no words to learn from: {report.summary()}")
    addable = facts.addable(terms, {*listed, *defined})

    progress("Learning relatedness", 0, None)
    is_basis = np.array([" " not in key and key not in FILLER_KEYS for key in terms.keys])
    vectors = latent_vectors(terms.texts, is_basis, order, settings.dimensions)
    scores = tesa_scores(terms, addable, settings.min_title_frequency)

    progress("Merging sources", 0, None)
    network = Network(terms.keys)
    for source, matrix in scores.items():
        network.add_scores(source, terms.keys, matrix)
    labels = dict(zip(terms.keys, map(facts.readable, terms.spellings), strict=True))
    cues = {f"{labels[long]} (acronym)": [long] for _, long in acronyms if long in labels}
    for linker in linkers:
        network.add_links(linker.source, linker.links(terms, vectors))
        cues |= linker.cues
    network.add_links("acronym", acronym_links(acronyms, labels))

    meta = {
        "sources": sorted(network.sources),
        "settings": settings._asdict() | {"thesauri": descriptions},
        "corpus": {"documents": report.documents, "summary": report.summary()},
    }
    nodes = _nodes(network.keys(), terms, labels, listed, addable, vectors)
    edges = network.edges()
    del network
    return Graph(freeze(nodes, edges, cues, (word_hash(key) for key in listed if " " not in key), meta))


def _nodes(
    keys: Iterable[str],
    terms: Terms,
    labels: dict[str, str],
    listed: dict[str, list[str]],
    addable: Array,
    vectors: Array,
) -> dict[str, Node]:
    frequency, focus = terms.frequency.tolist(), facts.focus(terms).tolist()
    ordinary = {
        stems(text) for key, texts in listed.items() if len(key) < 7 for text in texts if text.islower()
    }
    for key, n in terms.number.items():
        if len(key) < 7 and key.islower() and frequency[n] >= frequency[terms.number.get(key.upper(), n)]:
            ordinary.add(stems(labels[key]))

    nodes = {}
    for key in keys:
        at = terms.number.get(key)
        label = labels.get(key) or listed[key][0]
        spellings: Counter[str] = Counter() if at is None else terms.spellings[at]
        written = sorted(spellings, key=lambda text: (-spellings[text], text))
        node = Node(
            label,
            fragile=facts.is_fragile(label, ordinary),
            variants=() if " " in key else facts.variants([label, *written, *listed.get(key, ())]),
        )
        if at is not None:
            node = node._replace(
                document_frequency=frequency[at],
                focus=focus[at],
                addable=bool(addable[at]),
                vector=vectors[at],
            )
        nodes[key] = node
    return nodes
