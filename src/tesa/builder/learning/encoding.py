"""Encoding what a graph will search and what it may add: records, terms and their definitions."""

from itertools import compress

import numpy as np
from scipy import sparse

from tesa.analysis.matcher import Matcher
from tesa.builder import constants
from tesa.builder.lexicon.terms import shuffled
from tesa.catalog.recovering import recover
from tesa.corpus import Document
from tesa.encoder.bulk import BulkEncoder
from tesa.encoder.model import Model
from tesa.encoder.nearest import table_arrays
from tesa.frozen.frozen import TOPIC, Frozen
from tesa.index.analyzed import AnalyzedCorpus
from tesa.index.scoring import bm25_idf, bm25_saturation, with_values
from tesa.progress import Progress
from tesa.storage import Array, Strings, largest, named


def sampled(catalog: AnalyzedCorpus) -> AnalyzedCorpus:
    """The records to encode. A hash of the id chooses them, so a rebuild chooses nearly the same ones."""
    if len(catalog) <= constants.MOST_ENCODED_RECORDS:
        return catalog
    return catalog.take(np.sort(shuffled(catalog)[: constants.MOST_ENCODED_RECORDS]))


def with_encodings(frozen: Frozen, records: AnalyzedCorpus, model: Model, progress: Progress) -> Frozen:
    bulk, described = BulkEncoder(model), model.description
    used = np.flatnonzero(frozen.hits)
    matcher = Matcher(frozen.keys.take(used), records.vocabulary)
    titles, abstracts = matcher.count(records.titles), matcher.count(records.abstracts)
    frequency = np.bincount((titles + abstracts).tocsr().indices, minlength=len(used))
    is_encoded = _is_encoded(frozen, used, frequency, len(records))
    is_word = np.array([" " not in key for key in frozen.keys.take(used)], bool)
    columns = np.concatenate(
        [np.flatnonzero(is_encoded), np.flatnonzero(is_word & ~is_encoded & (frequency > 0))]
    )
    nodes, encoded = used[columns], used[is_encoded]
    titles, abstracts = titles[:, columns], abstracts[:, columns]
    idf = bm25_idf(frequency[columns], len(records))
    numbers, defined = _defined_terms(frozen, encoded)

    def table(what: str, prefix: str, texts: list[str]) -> dict[str, Array]:
        vectors = bulk.encode([prefix + text for text in texts], f"Encoding {what}", progress)
        return named(what, table_arrays(vectors))

    definitions = frozen.definitions
    glosses = [f"{', '.join(definitions.names(n))}: {definitions.glosses[n]}" for n in numbers]
    arrays = {
        **named("model", model.to_arrays()),
        **named("keys", Strings.of(frozen.keys.take(nodes)).arrays),
        **named("glosses", Strings.of(definitions.glosses[n] for n in numbers).arrays),
        **table("records", described.document_prefix, list(map(record_text, recover(records)))),
        **table("terms", described.query_prefix, frozen.labels.take(encoded)),
        **table("definitions", described.document_prefix, glosses),
        **named("record_terms", _rows(_shares(titles, abstracts, idf, len(encoded)))),
        **named("term_records", _rows(_bm25(titles + abstracts, idf, is_word[columns]).T)),
        **named("defined_terms", _rows(defined)),
    }
    counts = {"records": len(records), "terms": len(encoded), "definitions": len(numbers)}
    meta = {**frozen.meta, "encoder": described._asdict() | counts}
    return Frozen(meta, {**frozen.arrays, **named("encoder", arrays)})


def record_text(record: Document) -> str:
    return " ".join(filter(None, [record.title, record.abstract, ", ".join(record.keywords)]))


def _is_encoded(frozen: Frozen, nodes: Array, frequency: Array, records: int) -> Array:
    """The terms that may be added. In a small catalogue, one record is reason enough."""
    least = 1 if records < constants.SMALL_CATALOG else 2
    wanted = frequency * (frozen.addable[nodes] & (frozen.kinds[nodes] == TOPIC) & (frequency >= least))
    chosen = np.zeros(len(nodes), bool)
    chosen[largest(wanted, constants.MOST_ENCODED_TERMS)] = True
    is_encoded: Array = chosen & (wanted > 0)
    return is_encoded


def _defined_terms(frozen: Frozen, nodes: Array) -> tuple[list[int], sparse.csr_array]:
    """The definitions that define one of the nodes, and those definitions × the nodes."""
    column = {node: n for n, node in enumerate(nodes.tolist())}
    matrix = sparse.dok_array((len(frozen.definitions), len(nodes)), np.float32)
    for number in range(len(frozen.definitions)):
        for node, weight in frozen.definitions.terms(number):
            if node in column:
                matrix[number, column[node]] = weight
    rows = matrix.tocsr()
    is_kept = np.diff(rows.indptr) > 0
    return list(compress(range(len(is_kept)), is_kept)), rows[is_kept]


def _shares(
    titles: sparse.csr_array, abstracts: sparse.csr_array, idf: Array, terms: int
) -> sparse.csr_array:
    """Records × the first `terms`: tf-idf as a share of the record's, and more for a term of its title."""
    counts = (titles + abstracts)[:, :terms].tocsr()
    weights = with_values(counts, np.log1p(counts.data) * idf[counts.indices])
    shares = weights.multiply(1 / np.maximum(weights.sum(axis=1), 1e-9)[:, None])
    return shares + shares.multiply(titles[:, :terms] > 0) * (constants.ENCODED_TITLE_WEIGHT - 1)


def _bm25(counts: sparse.csr_array, idf: Array, is_word: Array) -> sparse.csr_array:
    cells = counts.multiply(is_word).tocsr()
    cells.eliminate_zeros()
    lengths = cells.sum(axis=1)
    relative = (lengths / max(lengths.mean(), 1)).repeat(np.diff(cells.indptr))
    return with_values(cells, idf[cells.indices] * bm25_saturation(cells.data, relative))


def _rows(matrix: sparse.sparray) -> dict[str, Array]:
    rows = matrix.tocsr().sorted_indices()
    return {
        "starts": rows.indptr.astype(np.int64),
        "columns": rows.indices.astype(np.int32),
        "values": rows.data.astype(np.float16),
    }
