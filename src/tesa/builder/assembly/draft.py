"""The graph as the corpus and the catalogue give it, before the thesauri's links are merged in."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from scipy import sparse

from tesa.analysis.language import Language
from tesa.analysis.symbols import has_symbol
from tesa.builder import constants
from tesa.builder.learning.acronym_links import Meanings, acronym_links, agrees
from tesa.builder.learning.corpus_edges import Learned
from tesa.builder.lexicon import term_properties as properties
from tesa.builder.lexicon.lexicon import Definitions, Lexicon
from tesa.builder.lexicon.usage import Usage
from tesa.builder.thesauri.keyed_thesaurus import Listed
from tesa.builder.thesauri.thesaurus_links import Link
from tesa.frozen.freeze import Node
from tesa.storage import Array


class Draft(NamedTuple):
    nodes: dict[str, Node]
    scores: dict[str, sparse.csr_array]
    """Nodes × nodes, in the order of `nodes`, for each source of related edges."""
    definitions: Definitions
    acronym_links: list[Link]
    meanings: Meanings = MappingProxyType({})
    redefined: frozenset[str] = frozenset()
    """The acronyms that mean one thing in the catalogue and another in the corpus."""

    def in_sense(self, links: Iterable[Link], language: Language) -> Iterable[Link]:
        """A general dictionary's links, without those that go against the catalogue's acronyms."""
        return (
            link
            for link in links
            if self.redefined.isdisjoint((link.origin, link.target)) and agrees(link, self.meanings, language)
        )


def corpus_draft(corpus: Lexicon, learned: Learned, vectors: Array, listed: Listed) -> Draft:
    nodes = term_nodes(corpus, learned.own_share, vectors, listed)
    return Draft(nodes, learned.scores, corpus.acronyms, list(acronym_links(corpus, nodes)))


def term_nodes(lexicon: Lexicon, own_share: Array, vectors: Array, listed: Listed) -> dict[str, Node]:
    terms = lexicon.terms
    columns = (terms.frequency, properties.burstiness(terms), own_share, lexicon.addable)
    return {
        key: Node(
            properties.readable(spellings, listed.get(key, ()), terms.language),
            document_frequency=frequency,
            focus=focus,
            own_share=share,
            addable=addable,
            vector=vector,
        )
        for key, spellings, vector, frequency, focus, share, addable in zip(
            terms.keys, terms.spellings, vectors, *(column.tolist() for column in columns), strict=True
        )
    }


def finished_nodes(
    nodes: Mapping[str, Node],
    keys: Iterable[str],
    collections: Iterable[Usage],
    listed: Listed,
    listed_stems: Iterable[str],
    in_catalog: Mapping[str, int],
    language: Language,
) -> dict[str, Node]:
    """A node for each of the keys, with its spellings in the `collections`. The first one's come first."""
    ordinary, collections = {*listed_stems, *_ordinary_stems(nodes, language)}, list(collections)
    result = {}
    for key in keys:
        node = nodes.get(key) or Node(listed[key][0])
        written = [terms.spellings[terms.number[key]] for terms in collections if key in terms.number]
        result[key] = node._replace(
            catalog_frequency=in_catalog.get(key, 0),
            fragile=not has_symbol(key) and language.needs_exact_field(node.label, ordinary),
            variants=()
            if " " in key
            else properties.variants(node.label, written, listed.get(key, ()), language),
        )
    return result


def _ordinary_stems(nodes: Mapping[str, Node], language: Language) -> Iterator[str]:
    """The stems of the short words that an engine could take an acronym for."""
    for key, node in nodes.items():
        if len(key) <= constants.LONGEST_STEMMED_ACRONYM and key.islower():
            acronym = nodes.get(key.upper(), node)
            if node.document_frequency >= acronym.document_frequency:
                yield language.stems(node.label)
