"""How the sources' scores become one weight."""

from collections.abc import Sequence

import numpy as np

from tesa.frozen.frozen import MEASURED, SHARES, VOCABULARY
from tesa.storage import Array

WORDNETS = ("wordnet", "omw")
"""The sources that are dictionaries of a whole language, whose links the corpus must bear out."""
COMPOUND = "compound"
"""The source of the edges between a compound and its parts."""

TRUST = {
    "tesa_association": 0.6,
    "tesa_similarity": 0.5,
    "cooccurrence": 0.4,
    "catalog": 0.75,  # its score stands for titles and key words together
    "wordnet": 0.7,
    "omw": 0.4,  # about half of its links are wrong, so by itself it makes no sure synonym
    "acronym": 0.9,
    VOCABULARY: 0.9,
    **dict.fromkeys(MEASURED, 0.5),
}
THESAURUS_TRUST = 0.9
"""For every other source: a thesaurus that the user chose fits the domain better than WordNet."""

UNBACKED = 0.1
"""The factor of the vocabulary's scores in a sense of an ambiguous name that the catalogue does not back."""

SPELLING_WEIGHT = 0.9
"""Of another spelling, in an expansion or an export: just under a typed word, so that that comes first."""
NARROWER_WEIGHT = 0.6
"""Of a narrower term that matches in a concept's place, against a synonym's."""

_HALF_SHARE = 0.04  # a share of a tESA vector is small by nature; this one counts as 0.5


def merge(sources: Sequence[str], scores: Array) -> Array:
    """Each edge's weight, 1 − Π(1 − trust × score) over its sources. `scores` is edges × sources, in 0..1."""
    doubt = np.ones(len(scores), np.float32)
    for source, score in zip(sources, scores.T, strict=True):
        belief = score / (score + _HALF_SHARE) if source in SHARES else score
        doubt *= 1 - TRUST.get(source, THESAURUS_TRUST) * belief
    return 1 - doubt
