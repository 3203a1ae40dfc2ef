"""Which senses of the vocabulary's ambiguous names the searched records back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tesa.analysis.counts import row_blocks
from tesa.analysis.languages import ENGLISH
from tesa.builder import constants
from tesa.builder.learning.acronym_links import meanings_of, same_meaning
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
    """Which ambiguous names the records back, and in which sense.

    A sense is backed if most records that have the name use it so. Outside its field, one is too few.

    It is also backed in records of the concept's field, where the name is rare beside the concept:
    health records with 80 on `cannabis` and 2 on Jimson `weed`. A name has at most one backed sense.
    """
    terms = records.terms
    evidence = dict(zip(terms.keys, terms.evidence.tolist(), strict=True))
    fields: Counter[str] = Counter()
    for key, concept in vocabulary.concept_of.items():
        fields[concept.field] += evidence.get(key, 0)
    main, side = (share * fields.total() for share in constants.FIELD_SHARES)
    covered = max(side, constants.LEAST_FIELD_USES)
    own_fields = {field for field, uses in fields.items() if uses > main or uses > covered}

    redefined = _redefined(vocabulary, records)
    senses = [(key, c) for c in vocabulary.concepts for key in c.ambiguous if (key, c.sense) not in redefined]
    best: dict[tuple[str, str], tuple[float, float, str]] = {}
    shown = set()
    for (key, concept), share in zip(senses, _shares_in_sense(senses, terms).tolist(), strict=True):
        showing, others = share * evidence.get(key, 0), (1 - share) * evidence.get(key, 0)
        uses = sum(evidence.get(name, 0) for name in concept.added)
        if showing > constants.SENSE_ODDS * others + (concept.field not in own_fields):
            shown.add((key, concept.sense))
        elif concept.field not in own_fields or others > constants.RARE_OTHER_SENSE * uses:
            continue
        rivalry = key, "" if key in concept.names else concept.sense  # a related name may lead to several
        best[rivalry] = max(best.get(rivalry, (0, 0, "")), (showing, uses, concept.sense))
    backed = {(key, sense) for (key, _), (*_, sense) in best.items()}
    return Backing(backed, shown & backed, redefined)


def _shares_in_sense(senses: Sequence[tuple[str, KeyedConcept]], terms: Terms) -> Array:
    """For each sense, the estimated share of the name's records that use it so.

    Short records seldom have a cue, and long ones often have one by chance. So the share of the name's
    records that have a cue is placed between two others: that of all records, and that of the concept's own.

        share = (of the name's − of all) / (of the concept's − of all)
    """
    rows = [
        ([key], c.added, [cue for cue in c.cues if f" {cue} " not in f" {key} "], {*c.cues} - {*c.added})
        if key in terms.number
        else ([], [], [], [])
        for key, c in senses
    ]
    matrices = [_columns([row[n] for row in rows], terms) for n in range(4)]
    totals, chance, length = np.zeros((4, len(senses))), np.zeros(len(senses)), 1e-9
    for block in row_blocks(terms.texts):
        has, weights = terms.texts[block] > 0, terms.weights[block]
        names, concepts, cues, words = (has @ matrix for matrix in matrices)
        totals += [
            weights @ each for each in (names, names.multiply(cues), concepts, concepts.multiply(words))
        ]
        lengths = weights * np.diff(has.indptr)  # a longer record is likelier to have the name, too
        chance, length = chance + lengths @ cues, length + lengths.sum()
    names, cued_names, concepts, cued_concepts = totals
    chance, pooled = chance / length, (cued_concepts.sum() + 1) / (concepts.sum() + 1)
    usual = (cued_concepts + constants.CUE_PRIOR * pooled) / (concepts + constants.CUE_PRIOR)
    usual = np.maximum(usual, np.minimum(2 * chance, (1 + chance) / 2)) + 1e-9
    shares: Array = ((cued_names / names.clip(min=1e-9) - chance) / (usual - chance)).clip(0, 1)
    return shares


def _columns(columns: Sequence[Iterable[str]], terms: Terms) -> sparse.csr_array:
    """Terms × columns: true where the column lists the term."""
    cells = [(terms.number[key], n) for n, keys in enumerate(columns) for key in keys if key in terms.number]
    places = tuple(np.array(cells, np.int32).reshape(-1, 2).T)
    return sparse.csr_array((np.ones(len(cells), bool), places), (len(terms.keys), len(columns)))


def _redefined(vocabulary: KeyedVocabulary, records: Lexicon) -> set[Sense]:
    meanings = meanings_of(records.acronyms)
    return {
        (key, concept.sense)
        for concept in vocabulary.concepts
        for key in meanings.keys() & concept.names
        if not any(same_meaning(long, name, ENGLISH) for long in meanings[key] for name in concept.names)
    }
