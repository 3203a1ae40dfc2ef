"""From a click log and the searched records to links between typed words and terms."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from rapidfuzz.distance import OSA
from scipy import sparse

from tesa.builder.assembly.withdrawal import fingerprints
from tesa.builder.clicks.edges import with_links
from tesa.builder.clicks.opened import Opened, opened, record_numbers
from tesa.builder.clicks.vectors import Texts, word_vectors
from tesa.builder.clicks.weight import Trial
from tesa.clicks.log import ClickLog
from tesa.clicks.privacy import LEAST_VISITORS, PublicQueries, public_queries
from tesa.clicks.reading import passed_over
from tesa.frozen.clicks import ClickLink
from tesa.frozen.frozen import Frozen
from tesa.index.analyzed import AnalyzedCorpus
from tesa.progress import Progress
from tesa.storage import Array, gather

_SLIP_LETTERS = 4  # a word may be one edit from the word that was meant for each so many letters


def with_clicks(frozen: Frozen, log: ClickLog, records: AnalyzedCorpus, progress: Progress) -> Frozen:
    """The graph with links learned from a click log. It must have none from an earlier log."""
    progress("Learning from clicks", 0, None)
    numbers, public = record_numbers(log, records), public_words(frozen, log)
    taught, texts = opened(log, numbers, public, len(records)), Texts.of(records, frozen)
    nodes = np.array([frozen.keys.find(word) for word in public.words], np.int64)
    idf = frozen.record_idf(nodes)
    vectors = texts.vectors(frozen, taught.shares.sum(axis=0) > 0)
    weight, held_out = Trial(public.holds, nodes, idf, taught, vectors, texts.bm25()).best_weight()
    scores = word_vectors(public.holds, idf, taught, taught.evidence, vectors)

    labels, links = _labels(frozen, log, public), []
    prints, teachers = fingerprints(records), {}
    for n, own, its_records in _links(frozen, public, taught, vectors, scores):
        word, is_held = public.words[n], nodes[n] >= 0 and frozen.hits[nodes[n]]
        if weight if is_held else _is_new_word(frozen, word, own):
            links += own
            teachers[word] = prints[its_records]
    described = _described(log, numbers, public, weight, held_out, len(teachers))
    return with_links(frozen, links, labels, teachers, described)


def public_words(frozen: Frozen, log: ClickLog) -> PublicQueries:
    """The log's public queries, as the graph's keys. The case of a word that it lacks is ignored."""
    language = frozen.language

    @cache
    def known(key: str) -> str:
        if (node := frozen.find(key)) >= 0:
            return frozen.keys[node]
        return language.other_case(key) if key.isupper() else key

    return public_queries(log, lambda query: list(map(known, language.words(query))))


def _labels(frozen: Frozen, log: ClickLog, public: PublicQueries) -> dict[str, str]:
    """For each key that the graph lacks, the way in which it was most often typed."""
    is_new = np.array([frozen.keys.find(word) < 0 for word in public.words], bool)
    wanted = np.flatnonzero(np.append(public.holds @ is_new, 0)[public.number])
    uses = np.bincount(log.query, log.count, len(log.queries))
    labels: dict[str, str] = {}
    for _, query in sorted((-uses[n], log.queries[n].lower()) for n in wanted.tolist()):
        for start, end, key in frozen.language.tokens(query):
            labels.setdefault(key, frozen.language.unelided(query[start:end]))
    return labels


def _links(
    frozen: Frozen, public: PublicQueries, taught: Opened, records: sparse.csr_array, scores: sparse.csr_array
) -> Iterator[tuple[int, list[ClickLink], Array]]:
    """Each word's number, its links with their visitors counted once each, and its opened records."""
    clicks, queries = taught.clicks, public.holds.T.tocsr()
    starts = clicks.query.searchsorted(np.arange(public.holds.shape[0] + 1))
    column = np.full(len(frozen.keys), -1)
    for n in np.flatnonzero(np.diff(scores.indptr)).tolist():
        own = slice(scores.indptr[n], scores.indptr[n + 1])
        terms = scores.indices[own]
        rows = gather(starts, queries.indices[queries.indptr[n] : queries.indptr[n + 1]])[0]
        rows = rows[clicks.visitor[rows].argsort()]
        distinct, record = np.unique(clicks.record[rows], return_inverse=True)
        cells, offsets = gather(records.indptr, distinct)
        has = np.zeros((len(distinct), len(terms) + 1), bool)
        column[terms] = np.arange(len(terms))
        has[np.arange(len(distinct)).repeat(np.diff(offsets)), column[records.indices[cells]]] = True
        column[terms] = -1
        firsts = np.flatnonzero(np.diff(clicks.visitor[rows], prepend=-1))
        visitors = np.maximum.reduceat(has[record, :-1] * clicks.count[rows, None], firsts).sum(axis=0)
        found = zip(
            frozen.keys.take(terms), scores.data[own].round(4).tolist(), visitors.tolist(), strict=True
        )
        yield n, [ClickLink(public.words[n], *link) for link in found], distinct


def _is_new_word(frozen: Frozen, word: str, links: list[ClickLink]) -> bool:
    """Whether to learn a word that no record has. Not a code, which may be personal, and not a typo."""
    is_slip = any(OSA.distance(word, link.term) <= min(len(word) // _SLIP_LETTERS, 2) for link in links)
    return word.isalpha() and (frozen.in_dictionary(word) or not is_slip)


def _described(
    log: ClickLog, numbers: Array, public: PublicQueries, weight: float, held_out: int, words: int
) -> dict[str, Any]:
    """For the graph's `meta`. It has counts only."""
    is_click = log.record >= 0
    total, unknown, private = (
        int(log.count[is_click & rows].sum()) for rows in (True, numbers < 0, public.number[log.query] < 0)
    )
    chosen = (
        f"chosen by {held_out:,} held-out queries" if held_out else "as the log is too small to choose one"
    )
    summary = (
        f"The log had {total:,}: {unknown:,} on unknown ids, {private:,} after queries that look personal "
        f"or have a word that fewer than {LEAST_VISITORS} visitors typed.{passed_over(log)} "
        f"Words learned: {words:,}. The clicks' weight is {weight:g}, {chosen}."
    )
    return {
        "clicks": total,
        "unknown": unknown,
        "summed": log.is_summed,
        "weight": weight,
        "summary": summary,
    }
