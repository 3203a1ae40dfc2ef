"""The last step of a build, and of adapting: merging corpus, catalogue and thesauri into a graph."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from tesa.builder import constants
from tesa.builder.assembly.catalog import Catalog, with_catalog
from tesa.builder.assembly.corpus_record import record_arrays
from tesa.builder.assembly.draft import Draft, finished_nodes
from tesa.builder.assembly.network import Network
from tesa.builder.assembly.withdrawal import Searched
from tesa.builder.learning.acronym_links import acronym_cues
from tesa.builder.learning.postings import WordRecords, posting_arrays, word_records
from tesa.builder.lexicon.usage import Usage
from tesa.builder.lexicon.word_links import Compounds, Inflections
from tesa.builder.thesauri.definitions import definitions
from tesa.builder.thesauri.senses import Senses
from tesa.builder.thesauri.term_kinds import with_kinds
from tesa.builder.thesauri.thesauri import Thesauri
from tesa.builder.thesauri.thesaurus_links import Link, thesaurus_links
from tesa.builder.thesauri.vocabulary_links import VocabularyLinks
from tesa.frozen.edge_weights import COMPOUND
from tesa.frozen.edit_log import EditLog
from tesa.frozen.freeze import freeze
from tesa.frozen.frozen import SYNONYM, VOCABULARY, Frozen, word_hash
from tesa.storage import Array, Strings, named, packed


class Corpus(NamedTuple):
    draft: Draft
    usage: Usage
    searched: Searched
    words: WordRecords | None = None
    """Its records' words, where it is what will be searched."""


def fit(
    corpus: Corpus,
    thesauri: Thesauri,
    everyday: VocabularyLinks,
    catalog: Catalog | None,
    in_catalog: Mapping[str, int],
    meta: dict[str, Any],
    log: EditLog,
) -> Frozen:
    usage, listed, language = corpus.usage, thesauri.listed, corpus.usage.language
    draft = with_catalog(corpus.draft, catalog.lexicon, listed) if catalog else corpus.draft
    record = record_arrays(corpus.draft, draft, usage, thesauri, corpus.searched)

    vectors = np.array([draft.nodes[key].vector for key in usage.keys])
    senses = [Senses(each, usage, vectors, in_catalog, thesauri.vocabulary.unsaid) for each in thesauri.keyed]
    nodes = draft.nodes | {k: node for k, node in everyday.sense_word_nodes().items() if k not in draft.nodes}
    deleted = {key for key, attributes in log.nodes.items() if attributes is None}
    searched = in_catalog or {key: node.document_frequency for key, node in draft.nodes.items()}
    compounds, inflections = Compounds(draft.nodes, searched, language), Inflections(draft.nodes, language)
    by_letters = (COMPOUND, compounds.links), ("inflection", inflections.links)
    nodes |= compounds.parts | inflections.lemmas
    network = Network(
        list(nodes), draft.scores, [*by_letters, *_typed_links(draft, senses, everyday)], deleted
    )
    cues = acronym_cues(draft.acronym_links, draft.definitions) | everyday.cues
    for source in senses:
        cues |= source.cues()

    usages = [Usage.of(catalog.lexicon.terms), usage] if catalog else [usage]
    listed_stems = chain.from_iterable(each.ordinary_stems for each in thesauri.keyed)
    nodes = finished_nodes(nodes, network.keys, usages, listed, listed_stems, in_catalog, language)
    nodes = with_kinds(nodes, senses, {short for short, _ in draft.definitions}, language)
    nodes |= everyday.marked(nodes)
    nodes |= {key: nodes[key]._replace(**own) for key, own in log.nodes.items() if own and key in nodes}

    meta = thesauri.described_in(meta) | {"sources": network.sources}
    meta |= {"catalog": catalog.described} if catalog else {}
    edges = network.edges(chain(_slang(network, everyday, thesauri), log.pairs(kept=False)))
    del network
    listed_hashes = (each.hashes[each.in_dictionary].tolist() for each in thesauri.keyed)
    dictionary = chain(map(word_hash, everyday.dictionary()), *listed_hashes)
    frozen = freeze(nodes, edges, cues, dictionary, meta, chain.from_iterable(map(definitions, senses)))
    del edges

    words = word_records(catalog.records, catalog.lexicon.terms) if catalog else corpus.words
    sections = {
        **named("corpus", record),
        **named("opposites", _opposites(frozen, thesauri)),
        **named("postings", posting_arrays(words, frozen) if words else {}),
        **({"edits": packed(log)} if any(log) else {}),
    }
    return Frozen(frozen.meta, {**frozen.arrays, **sections})


def _typed_links(
    draft: Draft, senses: Sequence[Senses], everyday: VocabularyLinks
) -> list[tuple[str, Iterable[Link]]]:
    """Each source's links, from the most general source to the user's own, which overrules the others."""
    files = [(s.thesaurus.source, list(thesaurus_links(s))) for s in senses if not s.thesaurus.general]
    synonyms = [
        (link.origin, link.target)
        for link in chain(everyday.links, *(links for _, links in files))
        if link.relation == SYNONYM and link.score >= constants.LEAST_THESAURUS_SUPPORT
    ]
    general = [
        (s.thesaurus.source, draft.in_sense(thesaurus_links(s, synonyms), s.corpus.language))
        for s in senses
        if s.thesaurus.general
    ]
    return [*general, (VOCABULARY, everyday.links), ("acronym", draft.acronym_links), *files]


def _slang(network: Network, everyday: VocabularyLinks, thesauri: Thesauri) -> Iterator[tuple[str, str]]:
    """The pairs that would add slang. One of the user's thesaurus stays if the records use the slang so."""
    own = [file.source for file in thesauri.files]
    for origin, target, is_shown in everyday.slang():
        if not (is_shown and network.has_score(origin, target, own)):
            yield origin, target


def _opposites(frozen: Frozen, thesauri: Thesauri) -> dict[str, Array]:
    """The keys that have antonyms among the nodes, and for each those antonyms, joined by tabs."""
    others: dict[str, set[str]] = {}
    for pair in chain.from_iterable(each.opposites for each in thesauri.keyed):
        if min(map(frozen.keys.find, pair)) >= 0:
            for key, other in (pair, reversed(pair)):
                others.setdefault(key, set()).add(other)
    return {
        **named("keys", Strings.of(others, findable=True).arrays),
        **named("others", Strings.of("\t".join(sorted(keys)) for keys in others.values()).arrays),
    }
