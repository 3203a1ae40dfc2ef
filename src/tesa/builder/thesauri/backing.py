"""Which senses of the vocabulary's ambiguous names the searched records back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tesa.analysis.counts import row_blocks
from tesa.analysis.languages import ENGLISH
from tesa.builder import constants
from tesa.builder.learning.acronym_links import same_meaning
from tesa.builder.lexicon.lexicon import Lexicon
from tesa.builder.lexicon.terms import Terms
from tesa.builder.thesauri.keyed_vocabulary import KeyedConcept, KeyedVocabulary
from tesa.storage import Array

Sense = tuple[str, str]
"""A name's key, and the `sense` of one of its concepts."""


class Backing(NamedTuple):
    backed: set[Sense]
    shown: set[Sense]
    """Those of them in which most records that have the name use it."""
    redefined: set[Sense]
    """The acronyms that the records define, and only otherwise."""


def backing(vocabulary: KeyedVocabulary, records: Lexicon) -> Backing:
    """A sense is backed if most records that have the name show it, by a cue of the concept.

    So it is if the records are of the concept's field, and the name is rare in them beside the concept:
    health records with 80 on `cannabis` and 2 on Jimson `weed`. A name has at most one backed sense.
    """
    terms = records.terms
    evidence = dict(zip(terms.keys, terms.evidence.tolist(), strict=True))
    fields: Counter[str] = Counter()
    for key, concept in vocabulary.concept_of.items():
        fields[concept.field] += evidence.get(key, 0)
    own_fields = {f for f, uses in fields.items() if uses > constants.LEAST_FIELD_SHARE * fields.total()}

    redefined = _redefined(vocabulary, records)
    senses = [(key, c) for c in vocabulary.concepts for key in c.ambiguous if (key, c.sense) not in redefined]
    best: dict[tuple[str, str], tuple[float, float, str]] = {}
    shown = set()
    for (key, concept), showing in zip(senses, _showing(senses, terms).tolist(), strict=True):
        others = evidence.get(key, 0) - showing
        uses = sum(evidence.get(name, 0) for name in concept.added)
        if showing > others:
            shown.add((key, concept.sense))
        elif concept.field not in own_fields or others > constants.RARE_OTHER_SENSE * uses:
            continue
        rivalry = key, "" if key in concept.names else concept.sense  # a related name may lead to several
        best[rivalry] = max(best.get(rivalry, (0, 0, "")), (showing, uses, concept.sense))
    backed = {(key, sense) for (key, _), (*_, sense) in best.items()}
    return Backing(backed, shown & backed, redefined)


def _showing(senses: Sequence[tuple[str, KeyedConcept]], terms: Terms) -> Array:
    """For each sense, the records that have the name and a cue, with a series counted once."""
    names = _columns(([key] for key, _ in senses), terms, len(senses))
    signs = _columns(
        ([cue for cue in c.cues if f" {cue} " not in f" {key} "] for key, c in senses), terms, len(senses)
    )
    total = np.zeros(len(senses))
    for rows in row_blocks(terms.texts):
        block = terms.texts[rows] > 0
        total += terms.weights[rows] @ (block @ names).multiply(block @ signs)
    return total


def _columns(columns: Iterable[list[str]], terms: Terms, size: int) -> sparse.csr_array:
    """Terms × columns: true where the column lists the term."""
    cells = [(terms.number[key], n) for n, keys in enumerate(columns) for key in keys if key in terms.number]
    places = tuple(np.array(cells, np.int32).reshape(-1, 2).T)
    return sparse.csr_array((np.ones(len(cells), bool), places), (len(terms.keys), size))


def _redefined(vocabulary: KeyedVocabulary, records: Lexicon) -> set[Sense]:
    meanings: dict[str, list[str]] = {}
    for short, long in records.acronyms:
        meanings.setdefault(short, []).append(long)
    return {
        (key, concept.sense)
        for concept in vocabulary.concepts
        for key in meanings.keys() & concept.names
        if not any(same_meaning(long, name, ENGLISH) for long in meanings[key] for name in concept.names)
    }
