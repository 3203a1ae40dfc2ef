"""Reading the vocabulary's ambiguous names, such as `weed`, only in a sense that is backed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tesa.expander.synonyms import constants
from tesa.frozen.edge_weights import TRUST, UNBACKED
from tesa.frozen.frozen import AMBIGUOUS_MARK, SCALE, VOCABULARY, Frozen
from tesa.storage import Array


class NameReading(NamedTuple):
    senses: frozenset[int]
    """All that the vocabulary gives the name."""
    factors: Array
    """For each of its edges, what the weight is multiplied by."""
    synonyms: Array
    """For each of its edges, whether it is a synonym in the backed sense."""

    @property
    def wins(self) -> bool:
        """Whether the name is taken for that sense, and for nothing else."""
        return bool(self.synonyms.any())


def read_name(
    frozen: Frozen, node: int, typed: set[int], contradicts: Callable[[int], bool]
) -> NameReading | None:
    """The sense in which a query uses an ambiguous name, or None for any other term.

    A sense is backed if one of its cues is among the `typed` nodes. So is the catalogue's sense, unless the
    rest of the query `contradicts` the term that it leads to: `gun shot` is no vaccine.
    """
    if not frozen.ambiguous[node] or (column := frozen.column(VOCABULARY)) < 0:
        return None
    edges = frozen.edges(node)
    scores, senses, targets = frozen.scores[edges, column], frozen.edge_senses[edges], frozen.targets[edges]
    first = {senses.item(at): at for at in scores.nonzero()[0][::-1].tolist()}
    first = {
        sense: at for sense, at in first.items() if sense >= 0 and AMBIGUOUS_MARK in frozen.senses[sense]
    }
    if not first:
        return None
    cues = {sense: set(frozen.sense_cues(sense)) for sense in first}
    others = typed - {node, *map(frozen.keys.find, frozen.keys[node].split(" "))}
    is_backed = scores > round(UNBACKED * SCALE)

    named = {sense: len(cues[sense] & others) for sense in first}
    if most := max(named.values()):
        chosen = [max((sense for sense in first if named[sense] == most), key=lambda s: scores[first[s]])]
    else:
        chosen = [sense for sense, at in first.items() if is_backed[at] and not contradicts(targets.item(at))]

    # An acronym's edge to its long form has a sense of its own, so it is known by its target.
    own = (scores > 0) & (np.isin(senses, chosen) | np.isin(targets, [n for s in chosen for n in cues[s]]))
    full = scores / np.where(is_backed, 1, UNBACKED)
    synonyms, factors = own & (full.round() == SCALE), 1.0 - np.isin(senses, list(first))
    if synonyms.any():
        users = [source not in constants.BUILT_IN_SOURCES for source in frozen.sources]
        factors *= frozen.scores[edges][:, users].any(axis=1)
    factors[own] = np.maximum(TRUST[VOCABULARY] * full / frozen.weights[edges], 1)[own]
    return NameReading(frozenset(first), factors, synonyms)
