"""What a search box offers, completions and related searches, kept to what finds records."""

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from tesa.catalog.protocol import Browsable
from tesa.errors import TesaError
from tesa.expander import Expander
from tesa.expander.expansion import tree_of

Offer = TypeVar("Offer")

_AT_ONCE = 16  # one request to the engine, which is often enough
_STRICT = {"operator": "and", "strength": "synonyms", "syntax": "plain"}


def finding(
    catalog: Browsable | None,
    expander: Expander,
    fields: Sequence[str],
    offers: Sequence[Offer],
    text: Callable[[Offer], str],
) -> Iterator[Offer]:
    """The offers that some record has, in their own words or as synonyms. With no catalogue, all of them."""
    if catalog is None:
        yield from offers
        return
    for start in range(0, len(offers), _AT_ONCE):
        batch = offers[start : start + _AT_ONCE]
        queries = [tree_of(expander.expand(text(offer), **_STRICT)) for offer in batch]
        try:
            pages = catalog.pages(queries, (), fields, 0)
        except TesaError:
            logging.getLogger("tesa").warning("the catalogue did not answer, so offers were not checked")
            yield from offers[start:]
            return
        yield from (offer for offer, page in zip(batch, pages, strict=True) if page.total)
