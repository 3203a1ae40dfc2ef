"""The terms of one collection, corpus or catalogue, learned with each series of records counted once."""

from collections import Counter
from collections.abc import Collection, Container, Iterable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tesa.analysis.acronyms import learn_acronyms
from tesa.analysis.stream import Stream
from tesa.builder import constants
from tesa.builder.lexicon import boilerplate
from tesa.builder.lexicon.phrases import learn_phrases
from tesa.builder.lexicon.series import find_series, one_of_each, record_weights
from tesa.builder.lexicon.term_properties import roles
from tesa.builder.lexicon.terms import Terms, count_terms, shuffled
from tesa.builder.lexicon.verbs import learn_verbs
from tesa.index.analyzed import AnalyzedCorpus
from tesa.storage import Array

Definitions = Counter[tuple[str, str]]
"""How often each pair of keys (acronym, long form) is defined."""


class Lexicon(NamedTuple):
    terms: Terms
    acronyms: Definitions
    addable: Array
    """For each term, whether it may be added to a query."""
    parts: sparse.csr_array
    """For each phrase, the terms that it takes the place of where it occurs."""
    sample: Array
    """One record of each series, in an order that looks random."""
    verbs: Container[str]


def corpus_acronyms(corpus: AnalyzedCorpus, least: int) -> Definitions:
    return common_acronyms(learn_acronyms(corpus.abstracts, corpus.vocabulary), least)


def common_acronyms(found: Definitions, least: int) -> Definitions:
    needed = min(least, constants.LEAST_DEFINITIONS)
    return Counter({pair: count for pair, count in found.items() if count >= needed})


def learn_lexicon(
    corpus: AnalyzedCorpus, acronyms: Definitions, listed: Collection[str], sought: Iterable[str], least: int
) -> Lexicon:
    """Find a collection's terms, and count them.

    Words and phrases need `least` documents. `listed` terms, which a thesaurus vouches for, need one.

    So do the `sought` terms, which must show for themselves that they may be added.
    """
    order, vocabulary = shuffled(corpus), corpus.vocabulary
    series = find_series(corpus, order)
    sample = one_of_each(series, order)
    marks = boilerplate.find_boilerplate(corpus, series)

    titles = corpus.titles.take(_within_budget(corpus.titles, sample))
    abstracts = boilerplate.without(corpus.abstracts, marks, _within_budget(corpus.abstracts, sample))
    phrases: set[str] = set()
    for stream, scarce in (
        (titles, constants.LEAST_TITLE_PHRASE_COUNT),
        (abstracts, constants.LEAST_ABSTRACT_PHRASE_COUNT),
    ):
        min_count = scarce + int(np.sqrt(len(stream.tokens) / constants.TOKENS_PER_PHRASE_COUNT))
        phrases.update(learn_phrases(stream, vocabulary, min_count))
    verbs = learn_verbs((titles, abstracts), vocabulary)
    del titles, abstracts

    known = {*listed, *sought, *(key for pair in acronyms for key in pair)}
    ignored = boilerplate.only(corpus.abstracts, marks)
    terms = count_terms(corpus, phrases, known, least, ignored, record_weights(series))
    return with_roles(terms, acronyms, listed, verbs, sample)


def with_roles(
    terms: Terms, acronyms: Definitions, listed: Iterable[str], verbs: Container[str], sample: Array
) -> Lexicon:
    addable, parts = roles(terms, {*listed, *(short for short, _ in acronyms)}, verbs)
    return Lexicon(terms, acronyms, addable, parts, sample, verbs)


def _within_budget(stream: Stream, sample: Array) -> Array:
    return sample[: int(len(stream) * constants.PHRASE_SAMPLE_TOKENS / len(stream.tokens)) + 1]
