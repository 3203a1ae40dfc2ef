"""The answer to one query."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from tesa.es_mappings.dsl import to_dsl
from tesa.es_mappings.lucene import to_lucene
from tesa.es_mappings.solr import is_solr_field, to_solr
from tesa.expander.options import Options, check_one_of
from tesa.graph.display import html_table, text_table
from tesa.query.additions import Additions
from tesa.query.budget import fit, without_leaves
from tesa.query.tree import Match, Query, leaves

if TYPE_CHECKING:
    from tesa.expander.writing.composer import Written


class Concept(NamedTuple):
    """How a part of the query was read. `term` is the graph's name for it, or the text where it has none."""

    text: str
    start: int
    end: int
    term: str


class Addition(NamedTuple):
    """An added term. Its `weight` is against a typed word's 1; `from_` names the concepts that led to it."""

    term: str
    weight: float
    relation: str
    from_: tuple[str, ...]
    sources: dict[str, float]
    reason: str = ""
    """Why it has this weight, for people to read."""
    finds: bool = True
    """Whether it may find records. If not, it only reorders those that other terms found."""


_ADDITION_KEYS = [name.rstrip("_") for name in Addition._fields]


@dataclass(frozen=True, repr=False)
class Expansion:
    """Iterating over it gives its `terms`, and it prints as a table of them."""

    query: str
    concepts: list[Concept]
    terms: list[Addition]
    """Best first."""
    truncated: bool
    """Whether something was left out to keep the query within the engine's limit on clauses."""
    mode: str
    """`live` where an index helped to choose the terms, or else `graph`."""
    notice: str | None
    """Why the index was not used, where there is one that failed."""
    corrected: str | None
    """The query with its spelling mended, for "did you mean"; None where nothing was."""
    stand_in: str | None
    """The related term that finds records in the query's place, for "Showing results for …".

    It is None unless every word is required and the query itself would find next to nothing.
    """
    _written: "Written"
    _fields: Sequence[str]
    _fields_stem: bool = False
    """If they are known to, they need no singulars and plurals."""

    def __iter__(self) -> Iterator[Addition]:
        return iter(self.terms)

    def __repr__(self) -> str:
        table = (
            text_table(_ADDITION_KEYS[:5], [term[:5] for term in self]) if self.terms else "Nothing is added."
        )
        return f"Expansion of “{self.query}”\n{table}"

    def _repr_html_(self) -> str:
        return html_table(_ADDITION_KEYS, self, caption=self.query)

    def to_elasticsearch(self, fields: Sequence[str] | None = None) -> dict[str, Any]:
        """Query DSL, to go under `query` as it is."""
        if fields is None:
            tree = self._written.tree
            if self._fields_stem:
                tree = without_leaves(tree, (leaf for leaf in leaves(tree) if leaf.is_form))
            return to_dsl(tree, self._fields)
        fields = Options(fields=fields).fields
        return to_dsl(fit(self._written.tree, fields)[0], fields)

    def to_lucene(self) -> str:
        """Lucene's query syntax, for `query_string`. The caller names the fields."""
        return to_lucene(self._written.tree)

    def to_solr(self, fields: Sequence[str] | None = None) -> dict[str, str]:
        """The parameters of a request to Solr, or to CKAN's `package_search`."""
        return to_solr(self._written.tree, self._fields if fields is None else Options(fields=fields).fields)

    def to_dict(self, dialect: str | None = None) -> dict[str, Any]:
        """What `/expand` answers: the query in one `dialect`, or in all."""
        if dialect is not None:
            check_one_of("dialect", dialect, DIALECTS)
        return {
            "query": self.query,
            "corrected": self.corrected,
            "stand_in": self.stand_in,
            "concepts": [concept._asdict() for concept in self.concepts],
            "terms": list(map(addition_dict, self.terms)),
            "truncated": self.truncated,
            "mode": self.mode,
            **({"notice": self.notice} if self.notice else {}),
            **{name: write(self) for name, write in DIALECTS.items() if dialect in (name, None)},
        }


DIALECTS: Mapping[str, Callable[[Expansion], object]] = {
    "elasticsearch": Expansion.to_elasticsearch,
    "lucene": Expansion.to_lucene,
    "solr": lambda expansion: expansion.to_solr() if all(map(is_solr_field, expansion._fields)) else None,
}


def addition_dict(addition: Addition) -> dict[str, Any]:
    fields: dict[str, Any] = dict(zip(_ADDITION_KEYS, addition, strict=True))
    fields["from"] = list(addition.from_)
    return fields


# For the layers above. These are no part of the public API.


def tree_of(expansion: Expansion) -> Query:
    """The whole query."""
    return expansion._written.tree


def additions_of(expansion: Expansion) -> Additions:
    """What goes beside a caller's own clause. It is empty where the query has operators."""
    return expansion._written.additions


def replaced_words_of(expansion: Expansion) -> Mapping[Match, Sequence[Query]]:
    """For each typed word, the synonyms that may find records in its place."""
    return expansion._written.replaced_words
