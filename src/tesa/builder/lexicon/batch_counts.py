"""The counts of a fixed list of terms in batches of documents: totals in memory, and the rows on disk."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from scipy import sparse

from tesa.analysis.counts import document_frequency, row_blocks, stacked
from tesa.analysis.language import Language
from tesa.builder import constants
from tesa.builder.lexicon.lexicon import Definitions
from tesa.builder.lexicon.terms import Terms
from tesa.checkpoints import Checkpoints
from tesa.storage import Array, Strings, named, offsets_of, section


def batch_arrays(
    terms: Terms, acronyms: Definitions, number: Mapping[str, int], is_wanting: Array
) -> dict[str, Array]:
    """One batch as it is stored. Only the documents of a term that is wanting more keep their rows."""
    numbers = np.array([number[key] for key in terms.keys], np.int32)
    rows = np.flatnonzero(terms.texts @ is_wanting[numbers].astype(np.int32))
    defined = [
        (number[short], number[long], count)
        for (short, long), count in acronyms.items()
        if short in number and long in number
    ]

    def matrix(counts: sparse.csr_array) -> dict[str, Array]:
        return {"data": counts.data, "indices": numbers[counts.indices], "indptr": counts.indptr}

    return {
        "numbers": numbers,
        "read": terms.read,
        "outside_boilerplate": terms.outside_boilerplate,
        **named("spellings", Strings.of(text for written in terms.spellings for text in written).arrays),
        "spelling_terms": numbers.repeat([len(written) for written in terms.spellings]),
        "spelling_counts": np.array([n for written in terms.spellings for n in written.values()], np.int64),
        "acronyms": np.array(defined, np.int64).reshape(-1, 3),
        "weights": terms.weights[rows],
        **named("titles", matrix(terms.titles[rows])),
        **named("texts", matrix(terms.texts[rows])),
    }


class BatchCounts:
    def __init__(self, keys: Sequence[str], checkpoints: Checkpoints) -> None:
        self._keys, self._checkpoints = keys, checkpoints
        self._steps: list[str] = []
        self._weights: list[Array] = []
        self.read, self._outside_boilerplate = np.zeros((2, len(keys)), np.int64)
        self.kept = np.zeros(len(keys), np.int64)
        """For each term, its documents that kept their rows."""
        self.spellings: list[Counter[str]] = [Counter() for _ in keys]
        self.acronyms: Definitions = Counter()

    def add(self, make: Callable[[], Mapping[str, Array]]) -> None:
        """`make` gives `batch_arrays`. It is not called if an earlier run came this far."""
        self._steps.append(f"batch-{len(self._steps)}")
        batch = self._checkpoints.step(self._steps[-1], make)
        self.read[batch["numbers"]] += batch["read"]
        self._outside_boilerplate[batch["numbers"]] += batch["outside_boilerplate"]
        self.kept += document_frequency(_matrix(batch, "texts", len(self._keys)))
        self._weights.append(batch["weights"].copy())
        terms, counts = batch["spelling_terms"].tolist(), batch["spelling_counts"].tolist()
        for term, text, count in zip(terms, Strings(section(batch, "spellings")), counts, strict=True):
            self.spellings[term][text] += count
        for short, long, count in batch["acronyms"].tolist():
            self.acronyms[self._keys[short], self._keys[long]] += count

    def terms(self, chosen: Array, frequency: Array, documents: int, language: Language) -> Terms:
        sizes = list(map(len, self._weights))
        titles, texts = (
            StoredCounts(self._checkpoints, self._steps, sizes, name, chosen, len(self._keys))
            for name in ("titles", "texts")
        )
        return Terms(
            keys=[self._keys[n] for n in chosen],
            spellings=[self.spellings[n] for n in chosen],
            titles=stacked((titles[rows] for rows in row_blocks(titles)), len(chosen)),
            texts=texts,
            postings=stacked(_first_postings(texts), len(chosen)),
            frequency=frequency[chosen],
            read=self.read[chosen],
            outside_boilerplate=self._outside_boilerplate[chosen],
            weights=np.concatenate(self._weights),
            documents=documents,
            language=language,
        )


class StoredCounts:
    """Documents × terms, of which only the rows that are asked for come into memory."""

    def __init__(
        self,
        checkpoints: Checkpoints,
        steps: Sequence[str],
        sizes: Sequence[int],
        name: str,
        columns: Array,
        width: int,
    ) -> None:
        self._checkpoints, self._steps, self._name = checkpoints, steps, name
        self._starts, self._columns, self._width = offsets_of(sizes), columns, width
        self.shape = sum(sizes), len(columns)

    def __getitem__(self, rows: slice | Array) -> sparse.csr_array:
        """The rows come batch by batch."""
        wanted = np.arange(self.shape[0])[rows]
        batches = self._starts.searchsorted(wanted, "right") - 1
        return stacked((self._rows(n, wanted[batches == n]) for n in np.unique(batches)), self.shape[1])

    def _rows(self, batch: int, rows: Array) -> sparse.csr_array:
        stored = _matrix(self._checkpoints.result(self._steps[batch]), self._name, self._width)
        return stored[rows - self._starts[batch]][:, self._columns]


def _matrix(batch: Mapping[str, Array], name: str, width: int) -> sparse.csr_array:
    parts = section(batch, name)
    shape = len(parts["indptr"]) - 1, width
    return sparse.csr_array((parts["data"], parts["indices"], parts["indptr"]), shape)


def _first_postings(texts: StoredCounts) -> Iterator[sparse.csr_array]:
    """Blocks of rows, without a term once it has enough documents. The sample's come first."""
    taken = np.zeros(texts.shape[1], np.int64)
    for rows in row_blocks(texts):
        block = texts[rows]
        block.data[(taken >= constants.ENOUGH_POSTINGS)[block.indices]] = 0
        block.eliminate_zeros()
        taken += document_frequency(block)
        yield block
