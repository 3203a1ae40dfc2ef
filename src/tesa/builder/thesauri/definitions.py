"""Choosing the definitions that a graph keeps as its reverse dictionary."""

from collections.abc import Iterator

import numpy as np

from tesa.builder import constants
from tesa.builder.thesauri.ragged import Ragged, first_few
from tesa.builder.thesauri.senses import Senses
from tesa.frozen.definitions import Definition


def definitions(senses: Senses) -> Iterator[Definition]:
    """The definitions to keep. Of WordNet's, only common nouns that the texts use in that sense."""
    thesaurus = senses.thesaurus
    entries = np.flatnonzero(thesaurus.defines)
    rows, names = senses.names.items(entries)
    kept = (senses.usage[thesaurus.sense_terms[names]] > 0) | (not thesaurus.general)
    rows, names = first_few(rows[kept], constants.MOST_DEFINED_TERMS, names[kept])
    terms = thesaurus.sense_terms[names]
    weights = senses.support[names] / thesaurus.total(senses.support)[terms]

    entries, rows = np.unique(entries[rows], return_inverse=True)
    columns = (
        *(
            texts.take(entries)
            for texts in (thesaurus.defined_names, thesaurus.glosses, thesaurus.gloss_stems)
        ),
        *(Ragged.of(rows, values, len(entries)).lists() for values in (terms, weights)),
    )
    for texts, gloss, stems, own_terms, own_weights in zip(*columns, strict=True):
        weighed = {thesaurus.keys[n]: round(w, 2) for n, w in zip(own_terms, own_weights, strict=True)}
        yield Definition(thesaurus.source, _items(texts), gloss, _items(stems), weighed)


def _items(text: str) -> tuple[str, ...]:
    return tuple(text.split("\t")) if text else ()
