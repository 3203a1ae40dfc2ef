"""From what a corpus has taught to a graph, for one catalogue. A build ends so, and so does adapting."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from tesa.builder.assembly.catalog import Catalog, with_catalog
from tesa.builder.assembly.corpus_record import record_arrays
from tesa.builder.assembly.draft import Draft, finished_nodes
from tesa.builder.assembly.network import Network
from tesa.builder.learning.acronym_links import acronym_cues
from tesa.builder.lexicon.usage import Usage
from tesa.builder.thesauri.definitions import definitions
from tesa.builder.thesauri.keyed_thesaurus import KeyedThesaurus, Listed
from tesa.builder.thesauri.senses import Senses
from tesa.builder.thesauri.term_kinds import with_kinds
from tesa.builder.thesauri.thesaurus_links import thesaurus_links
from tesa.graph.freeze import freeze
from tesa.graph.frozen import Frozen
from tesa.storage import named


def fit(
    corpus: Draft,
    usage: Usage,
    thesauri: Sequence[KeyedThesaurus],
    listed: Listed,
    catalog: Catalog | None,
    in_catalog: Mapping[str, int],
    meta: Mapping[str, Any],
) -> Frozen:
    draft = with_catalog(corpus, catalog.lexicon, listed) if catalog else corpus
    record = record_arrays(corpus, draft, usage, thesauri)

    vectors = np.array([draft.nodes[key].vector for key in usage.keys])
    senses = [Senses(thesaurus, usage, vectors, in_catalog) for thesaurus in thesauri]
    links = [
        (s.thesaurus.source, draft.in_sense(thesaurus_links(s), usage.language))
        for s in senses
        if s.thesaurus.general
    ]
    links.append(("acronym", draft.acronym_links))
    links += [(s.thesaurus.source, thesaurus_links(s)) for s in senses if not s.thesaurus.general]
    network = Network(list(draft.nodes), draft.scores, links)
    cues = acronym_cues(draft.acronym_links, draft.definitions)
    for source in senses:
        cues |= source.cues()

    meta = {**meta, "sources": network.sources} | ({"catalog": catalog.described} if catalog else {})
    if literals := {written: key for each in thesauri for written, key in each.literals.items()}:
        meta["literals"] = literals
    usages = [Usage.of(catalog.lexicon.terms), usage] if catalog else [usage]
    listed_stems = chain.from_iterable(each.ordinary_stems for each in thesauri)
    nodes = finished_nodes(
        draft.nodes, network.keys, usages, listed, listed_stems, in_catalog, usage.language
    )
    nodes = with_kinds(nodes, senses, {short for short, _ in draft.definitions}, usage.language)
    edges = network.edges()
    del network, links
    dictionary = chain.from_iterable(each.hashes[each.in_dictionary].tolist() for each in thesauri)
    frozen = freeze(nodes, edges, cues, dictionary, meta, chain.from_iterable(map(definitions, senses)))
    return Frozen(frozen.meta, {**frozen.arrays, **named("corpus", record)})
