"""The junk share: how much of the weight that expansion adds is on terms that find the wrong records."""

from collections.abc import Sequence

from tesa.catalog.memory import MemoryCatalog
from tesa.evaluation.search.collection import Topic
from tesa.expander.expansion import Addition
from tesa.query.tree import Match

MIN_PRECISION = 0.01
"""It suits tens of thousands of records. Among a few hundred, chance alone does better than this."""


def junk_share(
    added: Sequence[Sequence[Addition]],
    topics: Sequence[Topic],
    catalog: MemoryCatalog,
    fields: Sequence[str] = ("title",),
    min_precision: float = MIN_PRECISION,
) -> float:
    """The weight of junk terms over the weight of all terms, where `added` holds each topic's terms.

    A term is junk if less than `min_precision` of the records that have it, as a phrase in `fields`, are
    relevant. Spellings of a typed word, and terms that no record has, count for neither side.
    """
    junk = total = 0.0
    for additions, topic in zip(added, topics, strict=True):
        for addition in additions:
            if "spelling" in addition.sources:
                continue
            [hits] = catalog.search([Match(addition.term, "phrase")], fields, len(catalog.documents))
            if hits:
                precision = sum(hit.id in topic.relevant for hit in hits) / len(hits)
                total += addition.weight
                junk += addition.weight * (precision < min_precision)
    return junk / total if total else 0.0
