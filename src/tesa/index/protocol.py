"""What measures and expanders may ask of an indexed corpus.

Terms are keys, as `Language.term_key` makes them; a key with spaces is a phrase.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypedDict, runtime_checkable

from tesa.progress import Progress, silent
from tesa.storage import Array, StrPath

if TYPE_CHECKING:
    from scipy import sparse

    from tesa.analysis.language import Language
    from tesa.index.analyzed import AnalyzedCorpus

Field = Literal["title", "abstract", "any"]
Scoring = Literal["classic", "bm25"]
Mode = Literal["create", "append", "replace"]

DOC_VECTOR_SIZE = 10_000
"""The most documents in a doc vector: M in the tESA paper."""


class Access(TypedDict, total=False):
    """How to reach a server. What is not given comes from `TESA_ES_API_KEY`, `TESA_ES_USER` and so on."""

    api_key: str | None
    user: str | None
    password: str | None
    aws_region: str | None
    """Where it is set, requests are signed for Amazon OpenSearch Service."""
    ca_file: StrPath | None
    ca_fingerprint: str | None
    timeout: float | None
    """Seconds to wait for each answer."""


class DocVectors(NamedTuple):
    """One row for each query, one column for each document that any of them kept."""

    scores: "sparse.csr_array"
    documents: Array
    """The index's own handles, to be passed back to it."""


class TermVectors(NamedTuple):
    """One row for each document, one column for each term that any of them holds."""

    counts: "sparse.csr_array"
    terms: list[str]


@runtime_checkable
class Index(Protocol):
    """A corpus with titles and abstracts kept apart. Every call takes a batch."""

    def __len__(self) -> int:
        """The number of documents."""

    def language(self) -> "Language":
        """The language by which the texts became keys."""

    def doc_vectors(
        self,
        queries: Sequence[Mapping[str, float]],
        size: int = DOC_VECTOR_SIZE,
        scoring: Scoring = "classic",
    ) -> DocVectors:
        """The `size` best documents for each query, which is a set of terms with weights.

        `classic` scores abstracts by Σ √tf · idf² / √length. `bm25` adds up BM25 on titles and on abstracts.
        """

    def title_vectors(self, documents: Array) -> TermVectors:
        """Counts of the words in the documents' titles and keywords."""

    def abstract_vectors(self, documents: Array) -> TermVectors:
        """Counts of the words in the documents' abstracts."""

    def hit_counts(self, queries: Sequence[Sequence[str]], field: Field = "any") -> Array:
        """For each group of terms, the exact number of documents that hold them all."""

    def fingerprint(self) -> str:
        """A text that changes whenever the documents do."""

    def analyzed(self, progress: Progress = silent) -> "AnalyzedCorpus":
        """The whole corpus as token numbers, for work that needs all of it."""
