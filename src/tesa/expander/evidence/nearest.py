"""With an encoder: the terms of the records, and of the definitions, that lie nearest to the query."""

import numpy as np

from tesa.expander import constants
from tesa.expander.encoded import EncodedQuery
from tesa.expander.evidence.base import Evidence, Support
from tesa.index.scoring import largest
from tesa.storage import Array

RECORDS, DEFINITIONS = "encoder_records", "encoder_definition"
"""The kinds of evidence, and the sources that their terms name."""


def record_evidence(query: EncodedQuery) -> Evidence:
    """This is tESA's own step, from a doc vector to terms."""
    numbers, values = query.encodings.record_terms.cells(query.records, query.weights)
    numbers, places = np.unique(numbers, return_inverse=True)
    nodes, shares = query.encodings.nodes[numbers], np.bincount(places, values)
    nodes, shares = nodes[nodes >= 0], shares[nodes >= 0]
    values = shares / (shares + constants.RECORD_HALF_SHARE)

    def support(node: int) -> Support:
        at = (nodes == node).argmax()
        reason = f"{min(shares.item(at), 1):.0%} of the records that the encoder finds nearest"
        return Support(reason, {RECORDS: max(round(values.item(at), 4), 1e-4)}, query.concepts)

    return Evidence(nodes, values, support)


def definition_evidence(query: EncodedQuery) -> Evidence:
    """A term counts by the nearest of its definitions."""
    encodings = query.encodings
    rows = encodings.definitions.near(query.vector)
    cosines = encodings.definitions.cosines(rows, query.vector)
    best: dict[int, tuple[float, int]] = {}
    for at in largest(
        cosines * (cosines > constants.LEAST_DEFINITION), constants.NEAREST_DEFINITIONS
    ).tolist():
        numbers, shares = encodings.defined_terms.cells(rows[at : at + 1], np.ones(1))
        for node, share in zip(encodings.nodes[numbers].tolist(), shares.tolist(), strict=True):
            cosine = cosines.item(at) * share**constants.SENSE_POWER
            if node >= 0 and cosine > best.get(node, (constants.LEAST_DEFINITION,))[0]:
                best[node] = cosine, rows.item(at)
    values: Array = np.interp(
        [cosine for cosine, _ in best.values()], (constants.LEAST_DEFINITION, 1), (0, 1)
    )

    def support(node: int) -> Support:
        cosine, row = best[node]
        reason = f"defined as “{encodings.glosses[row]}”, which the encoder finds {cosine:.2f} like the query"
        return Support(
            reason, {DEFINITIONS: max(round(values.item([*best].index(node)), 4), 1e-4)}, query.concepts
        )

    return Evidence(np.array(list(best), np.int32), values, support)


ENCODER_EVIDENCE = {RECORDS: record_evidence, DEFINITIONS: definition_evidence}
