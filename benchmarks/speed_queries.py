"""The time of one query, beside gensim and beside what an engine offers."""

import json
import lzma
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from relatedness_skipgram import SETTINGS, Sentences
from search_baselines import significant_text_body
from search_cost import ROUNDS, milliseconds

import tesa
from tesa.analysis.languages import ENGLISH
from tesa.catalog.temporary import temporary_catalog
from tesa.es_mappings.dsl import to_dsl
from tesa.query.fields import DEFAULT_FIELDS
from tesa.query.tree import Match


def median_milliseconds(ask: Callable[[str], object], texts: Sequence[str]) -> float:
    """A text's time is its median over the rounds, after one round to warm up. No answer is cached."""
    seconds = np.zeros((1 + ROUNDS, len(texts)))
    for turn, n in np.ndindex(seconds.shape):
        started = time.perf_counter()
        ask(texts[n])
        seconds[turn, n] = time.perf_counter() - started
    return 1000 * float(np.median(np.median(seconds[1:], axis=0)))


def faster(work: str, ours: float, name: str, peer: float) -> list[str]:
    return [work, f"{ours:.2g} ms", f"{name}: {peer:.1f} ms", f"{peer / ours:.1f} times faster"]


def against_gensim(graph: tesa.Graph, index: tesa.Index, queries: Sequence[str]) -> list[str]:
    """The vectors are not trained: the time of `most_similar` depends only on their number and length."""
    model = Word2Vec(**SETTINGS)
    model.build_vocab(Sentences(index.analyzed()))
    asked = sorted({word for query in queries for word in ENGLISH.words(query)})
    asked = [word for word in asked if word in model.wv and graph.related(word)]
    ours, peer = (median_milliseconds(ask, asked) for ask in (graph.related, model.wv.most_similar))
    return faster("`related`", ours, f"`most_similar` among {len(model.wv):,} words", peer)


def against_the_engine(
    graph: tesa.Graph, index: tesa.Index, queries: Sequence[str], parts: Sequence[Path], engine: str
) -> list[list[str]]:
    alone, live = tesa.Expander(graph), tesa.Expander(graph, index, timeout=60)
    expanding = median_milliseconds(lambda query: alone.expand(query).to_elasticsearch(), queries)
    expanding_live = median_milliseconds(lambda query: live.expand(query).to_elasticsearch(), queries)
    searches = [
        [{"query": to_dsl(Match(query), DEFAULT_FIELDS)} for query in queries],
        [{"query": alone.expand(query).to_elasticsearch()} for query in queries],
    ]
    with temporary_catalog(engine, _documents(parts), keep_source=True) as server:
        plain, expanded = milliseconds(server, searches)
        ((significant, _),) = milliseconds(server, [list(map(significant_text_body, queries))])
    return [
        faster("One expansion to DSL", expanding, "`significant_text`", significant),
        faster("One live expansion", expanding_live, "`significant_text`", significant),
        *(
            [
                f"The expanded search, {name}",
                f"{ours:.1f} ms",
                f"the plain search: {peer:.1f} ms",
                f"{ours / peer:.1f} times its time",
            ]
            for name, ours, peer in zip(("median", "p95"), expanded, plain, strict=True)
        ),
    ]


def _documents(parts: Sequence[Path]) -> list[tesa.Document]:
    documents = []
    for part in parts:
        with lzma.open(part, "rt", encoding="utf-8") as lines:
            documents += (tesa.Document(r["id"], r["title"], r["abstract"]) for r in map(json.loads, lines))
    return documents
