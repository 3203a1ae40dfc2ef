"""With an encoder: the terms of the records, and of the definitions, that lie nearest to the query."""

import numpy as np

from tesa.expander.related import constants
from tesa.expander.related.encoded import EncodedQuery
from tesa.expander.related.evidence.base import Evidence, Support
from tesa.storage import largest

RECORDS, DEFINITIONS = "encoder_records", "encoder_definition"
"""The kinds of evidence, and the sources that their terms name."""


def record_evidence(query: EncodedQuery) -> Evidence:
    """Each term's share of the nearest records. This is tESA's step from a doc vector to terms."""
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
    """The terms whose definitions are near the query, each scored by its nearest one."""
    encodings = query.encodings
    rows = encodings.definitions.near(query.vector)
    cosines = encodings.definitions.cosines(rows, query.vector)
    nearest = largest(cosines, constants.NEAREST_DEFINITIONS)
    numbers, shares = encodings.defined_terms.cells(rows[nearest], np.ones(len(nearest)))
    owners = nearest.repeat(encodings.defined_terms.lengths(rows[nearest]))
    nodes, likeness = encodings.nodes[numbers], cosines[owners] * shares**constants.SENSE_POWER
    order = np.argsort(-likeness, kind="stable")
    order = order[(nodes[order] >= 0) & (likeness[order] > constants.LEAST_DEFINITION)]
    nodes, first = np.unique(nodes[order], return_index=True)
    kept = order[first]
    values = np.interp(likeness[kept], (constants.LEAST_DEFINITION, 1), (0, 1))

    def support(node: int) -> Support:
        at = nodes.searchsorted(node)
        gloss, cosine = encodings.glosses[rows.item(owners.item(kept[at]))], likeness.item(kept[at])
        reason = f"defined as “{gloss}”, which the encoder finds {cosine:.2f} like the query"
        return Support(reason, {DEFINITIONS: max(round(values.item(at), 4), 1e-4)}, query.concepts)

    return Evidence(nodes, values, support)


ENCODER_EVIDENCE = {RECORDS: record_evidence, DEFINITIONS: definition_evidence}
