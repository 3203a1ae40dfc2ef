"""What the catalogue teaches: its own terms, the meaning of its acronyms, and related terms.

It works on a draft of the graph, and never reads the corpus.
"""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import compress
from typing import NamedTuple, Unpack

import numpy as np
from scipy import sparse

from tesa.analysis.acronyms import learn_acronyms
from tesa.analysis.counts import document_frequency
from tesa.analysis.detection import detect
from tesa.analysis.language import Language
from tesa.analysis.matcher import Matcher
from tesa.builder import constants
from tesa.builder.assembly.draft import Draft, term_nodes
from tesa.builder.assembly.network import renumbered
from tesa.builder.learning.acronym_links import Meanings, acronym_links, agrees, meanings_of, same_meaning
from tesa.builder.learning.corpus_edges import associations, shared_documents
from tesa.builder.lexicon.lexicon import Definitions, Lexicon, learn_lexicon
from tesa.builder.lexicon.names import learn_names
from tesa.builder.lexicon.terms import Terms
from tesa.builder.thesauri.keyed_thesaurus import Listed
from tesa.catalog.recovering import recover
from tesa.corpus import Report
from tesa.frozen.freeze import Node
from tesa.index.analyzed import AnalyzedCorpus
from tesa.index.scoring import with_values
from tesa.index.targets import SourceOptions, Sources, load_corpus
from tesa.progress import Progress
from tesa.relatedness.latent import unit
from tesa.storage import Array

_DETECTED_FROM = 200  # records


class Catalog(NamedTuple):
    records: AnalyzedCorpus
    lexicon: Lexicon
    described: dict[str, object]
    """For the graph's `meta`."""


def read_catalog(
    sources: Sources, listed: Listed, language: Language, progress: Progress, **options: Unpack[SourceOptions]
) -> Catalog:
    """Read a catalogue and learn its terms. Every word counts, however rare, since a query can find it."""
    report = Report()
    records = load_corpus(sources, report, progress, language, **options)
    progress("Learning the catalogue's terms", 0, None)
    vocabulary = records.vocabulary
    acronyms = learn_acronyms(records.titles, vocabulary) | learn_acronyms(records.abstracts, vocabulary)
    lexicon = learn_lexicon(records, acronyms, listed, learn_names(records.abstracts, vocabulary), 1)
    summary = report.summary() + _other_language(records)
    return Catalog(records, lexicon, {"documents": len(records), "summary": summary, **report.layout()})


def _other_language(records: AnalyzedCorpus) -> str:
    """A remark, where the catalogue is not in the corpus's language. Terse records pass for English."""
    sample = records.take(np.arange(0, len(records), len(records) // _DETECTED_FROM + 1))
    code = detect([f"{record.title}. {record.abstract}" for record in recover(sample)])
    if code in (records.language.code, "en"):
        return ""
    return f" They seem to be in the language {code!r}, but are read in the graph's, {records.language.name}."


def catalog_frequencies(catalog: Catalog, corpus_keys: Iterable[str], listed: Listed) -> dict[str, int]:
    """For each term that the catalogue has, the number of its records that have it."""
    keys, records = sorted({*corpus_keys, *listed, *catalog.lexicon.terms.keys}), catalog.records
    matcher = Matcher(keys, records.vocabulary)
    frequency = document_frequency(matcher.count(records.titles) + matcher.count(records.abstracts))
    return {key: count for key, count in zip(keys, frequency.tolist(), strict=True) if count}


def with_catalog(draft: Draft, catalog: Lexicon, listed: Listed) -> Draft:
    """The draft with the catalogue's view of terms that the corpus lacks, knows less or uses otherwise."""
    terms = catalog.terms
    if not terms.keys:
        return draft
    unknown = Node("", vector=np.zeros_like(next(iter(draft.nodes.values())).vector))
    known = [draft.nodes.get(key, unknown) for key in terms.keys]
    in_corpus = np.array([node.document_frequency for node in known])
    vectors = np.array([node.vector for node in known])
    meanings = meanings_of(catalog.acronyms)
    trusted = in_corpus >= constants.LEAST_PLACED_FREQUENCY
    placed = _placed(catalog, vectors * (trusted & ~_marked(terms, meanings))[:, None])

    cosines = dict(zip(terms.keys, (placed * vectors).sum(axis=1).tolist(), strict=True))
    redefined = _redefined(meanings, draft.definitions, cosines, catalog.terms.language) & draft.nodes.keys()
    twins = _lower_case_twins(terms, redefined)
    redefined |= set(twins.values())
    meanings |= {twin: meanings[short] for short, twin in twins.items()}
    replaced = _marked(terms, redefined) | (in_corpus == 0)
    known_better = replaced | (terms.evidence > constants.CATALOG_ADVANTAGE * in_corpus)
    moved = replaced | (known_better & ~trusted)
    vectors[moved] = placed[moved]
    shares = _shares(catalog, known_better & (terms.evidence >= constants.LEAST_CATALOG_EVIDENCE))

    own = term_nodes(catalog, 2 * shares.diagonal(), vectors, listed)
    nodes = dict(draft.nodes)
    for n in np.flatnonzero(known_better).tolist():
        node = own[terms.keys[n]]
        label = node.label if replaced[n] else known[n].label  # a catalogue's keywords drop capitals
        nodes[terms.keys[n]] = node._replace(label=label, document_frequency=known[n].document_frequency)
    number = {key: n for n, key in enumerate(nodes)}
    kept = [-1 if key in redefined else n for n, key in enumerate(draft.nodes)]
    scores = {source: renumbered(each, kept, len(nodes)) for source, each in draft.scores.items()}
    scores["catalog"] = renumbered(shares, [number[key] for key in terms.keys], len(nodes))
    links = [link for link in draft.acronym_links if agrees(link, meanings, catalog.terms.language)]
    links += acronym_links(catalog, nodes)
    links += [link._replace(origin=twins[link.origin]) for link in links if link.origin in twins]
    return Draft(nodes, scores, draft.definitions + catalog.acronyms, links, meanings, frozenset(redefined))


def _marked(terms: Terms, keys: Container[str]) -> Array:
    return np.array([key in keys for key in terms.keys], bool)


def _lower_case_twins(terms: Terms, acronyms: Iterable[str]) -> dict[str, str]:
    """For an acronym, the word that is only its lower-case form in the catalogue, as keywords are written."""
    pairs = [
        (short, terms.language.other_case(short))
        for short in acronyms
        if short.isupper() and " " not in short
    ]
    pairs = [pair for pair in pairs if all(key in terms.number for key in pair)]
    shorts, words = (terms.texts[:, [terms.number[pair[side]] for pair in pairs]] > 0 for side in (0, 1))
    beside = shorts.multiply(words).sum(axis=0) > constants.TWIN_SHARE * words.sum(axis=0)
    return dict(compress(pairs, beside))


def _placed(catalog: Lexicon, vectors: Array) -> Array:
    """A latent vector for each of the catalogue's terms.

    A record lies among its words, and a term among its records. An acronym is drawn to its long forms.
    """
    terms = catalog.terms
    is_plain = np.array(
        [" " not in key and key not in catalog.terms.language.filler_keys for key in terms.keys], bool
    )
    idf = (is_plain * np.log((len(terms.weights) + 1) / terms.frequency)).astype(np.float32)
    counts = with_values(terms.texts, np.log1p(terms.texts.data, dtype=np.float32))
    records = unit(counts @ (vectors * idf[:, None]))
    records -= constants.CATALOG_CENTRING * np.average(records, axis=0, weights=terms.weights)
    placed = unit(counts.T @ (records * terms.weights[:, None]))
    spelled_out = np.zeros_like(placed)
    for (short, long), count in sorted(catalog.acronyms.items()):
        if short in terms.number:
            words = [terms.number[word] for word in long.split(" ") if word in terms.number]
            spelled_out[terms.number[short]] += count * unit(idf[words] @ vectors[words])
    return unit(placed + unit(spelled_out))


def _redefined(
    meanings: Meanings, corpus: Definitions, cosines: dict[str, float], language: Language
) -> set[str]:
    """The acronyms that the corpus mostly defines otherwise or, defining none, uses in another context."""
    total: Counter[str] = Counter()
    agreeing: Counter[str] = Counter()
    for (short, long), count in corpus.items():
        total[short] += count
        agreeing[short] += count * any(
            same_meaning(long, other, language) for other in meanings.get(short, ())
        )
    return {
        short
        for short in meanings
        if (
            agreeing[short] < constants.LEAST_AGREEING_SHARE * total[short]
            if total[short]
            else cosines.get(short, 0) < constants.SAME_MEANING_COSINE
        )
    }


def _shares(catalog: Lexicon, origins: Array) -> sparse.csr_array:
    """Terms × terms: the targets' shares, without those whose two terms meet in too few records."""
    terms = catalog.terms
    found = associations(catalog, np.ones(len(terms.keys), np.float32), 1, origins)
    shares = (found.titles + found.abstracts) / 2
    return shares.multiply(shared_documents(shares, terms) >= constants.LEAST_SHARED_EVIDENCE).tocsr()
