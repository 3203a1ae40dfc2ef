"""Completing what a sample has taught with the rest of the corpus.

A common term is known well enough from a sample. A rare one needs its own documents, and has few. So the
vocabulary is fixed first, from the sample, the catalogue and the thesauri. Then further documents are read
in batches, and their counts of those terms go to disk.
"""

import sys
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version

import numpy as np

from tesa.analysis.acronyms import learn_acronyms
from tesa.builder import constants
from tesa.builder.lexicon import boilerplate
from tesa.builder.lexicon.batch_counts import BatchCounts, batch_arrays
from tesa.builder.lexicon.lexicon import Lexicon, common_acronyms, with_roles
from tesa.builder.lexicon.series import find_series, record_weights
from tesa.builder.lexicon.terms import count_terms, shuffled
from tesa.checkpoints import checkpoints_of
from tesa.index.sampling import Batch, RareTerm, Sampler
from tesa.storage import Array


@contextmanager
def with_rare_terms(
    sample: Lexicon, sampler: Sampler, listed: Mapping[str, list[str]], sought: Collection[str], least: int
) -> Iterator[Lexicon]:
    """The whole corpus's lexicon, as `learn_lexicon` would give it. Its counts can be read until the exit."""
    language = sample.terms.language
    keys = sorted({*sample.terms.keys, *filter(language.has_word, {*listed, *sought})})
    number = {key: n for n, key in enumerate(keys)}
    size, order, verbs = sample.terms.documents, sample.sample, sample.verbs
    with checkpoints_of([version("tesa"), sampler.fingerprint(), *keys]) as checkpoints:
        counts = BatchCounts(keys, checkpoints)
        counts.add(partial(batch_arrays, sample.terms, sample.acronyms, number, np.ones(len(keys), bool)))
        del sample
        in_sample = counts.read.copy()
        rare = np.flatnonzero(in_sample < constants.WELL_SAMPLED)
        asked = [_rare_term(keys[n], counts.spellings[n], listed, int(in_sample[n])) for n in rare]
        rest = sampler.rest(asked, min(size, constants.BATCH_DOCUMENTS), checkpoints)
        del asked
        for batch in rest.batches:
            counts.add(partial(_counted, batch, number, counts.kept < constants.WELL_SAMPLED))

        frequency = counts.read
        if rest.hits is not None:
            frequency = _estimated(in_sample, counts.read, rare, rest.hits, sampler.documents / size)
        acronyms = common_acronyms(counts.acronyms, least)
        known = {*listed, *sought, *(key for pair in acronyms for key in pair)}
        is_kept = (counts.read > 0) & (frequency >= [1 if key in known else least for key in keys])
        terms = counts.terms(np.flatnonzero(is_kept), frequency, sampler.documents, language)
        del counts, known, keys, number
        yield with_roles(terms, acronyms, listed, verbs, order)


def _rare_term(key: str, written: Counter[str], listed: Mapping[str, list[str]], in_sample: int) -> RareTerm:
    text = max(sorted(written), key=written.__getitem__) if written else listed.get(key, [key])[0]
    wanted = constants.RARE_TERM_DOCUMENTS if in_sample < constants.RARE_TERM_DOCUMENTS else 0
    return RareTerm(key, text, in_sample, wanted)


def _counted(batch: Batch, number: Mapping[str, int], is_wanting: Array) -> dict[str, Array]:
    corpus = batch()
    series = find_series(corpus, shuffled(corpus))
    ignored = boilerplate.only(corpus.abstracts, boilerplate.find_boilerplate(corpus, series))
    terms = count_terms(corpus, (), number.keys(), sys.maxsize, ignored, record_weights(series))
    return batch_arrays(terms, learn_acronyms(corpus.abstracts, corpus.vocabulary), number, is_wanting)


def _estimated(in_sample: Array, read: Array, rare: Array, hits: Array, scale: float) -> Array:
    """Document frequencies: the engine's for the `rare` terms, and the sample's, scaled up, for the others.

    An engine that stems or folds case counts other words too, as `aids` for `AIDS`. So its count is cut to
    the share of its best hits that did have the term, and to the most that the sample makes credible.
    """
    frequency = in_sample * scale
    confirmed = np.minimum(read[rare] / hits.clip(1, constants.RARE_TERM_DOCUMENTS), 1)
    credible = (np.sqrt(in_sample[rare] + 1) + constants.SAMPLE_MARGIN) ** 2 * scale
    frequency[rare] = np.minimum(hits * confirmed, credible)
    estimated: Array = np.maximum(frequency.round().astype(np.int64), read)
    return estimated
