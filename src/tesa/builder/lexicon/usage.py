"""How often and in what spellings a collection uses its terms, without its documents."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tesa.analysis.language import Language
from tesa.builder.lexicon.terms import Terms
from tesa.storage import Array


class Usage(NamedTuple):
    keys: list[str]
    number: dict[str, int]
    spellings: Sequence[Mapping[str, int]]
    frequency: Array
    documents: int
    language: Language

    @classmethod
    def of(cls, terms: Terms) -> "Usage":
        return cls(
            terms.keys, terms.number, terms.spellings, terms.frequency, terms.documents, terms.language
        )
