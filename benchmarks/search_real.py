"""What real people typed: ranking, empty pages, the added hits' precision, and the engine's time."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from search_bench import Bench, sample
from search_cost import milliseconds
from search_meshtitles import NAME as MESHTITLES
from search_meshtitles import figure
from search_tables import print_table

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.es_mappings.corpus import Json
from tesa.evaluation.search.collection import Topic
from tesa.evaluation.search.judging import measured
from tesa.evaluation.search.metrics import NDCG
from tesa.expander.expansion import tree_of
from tesa.query.fields import DEFAULT_FIELDS
from tesa.query.tree import Match

SPLITS = {"esci": ["dev"], "movies": ["dev"], "entities": ["dev"], MESHTITLES: ["other", "same"]}
BIG_LOSS = 0.1
FUZZY_BOOST = 0.3
TIMED_QUERIES = 60

Method = Callable[[str, str], Json]
"""From a text and an operator to query DSL."""


class QuerySet(NamedTuple):
    name: str
    bench: Bench
    topics: Sequence[Topic]
    methods: dict[str, Method]

    def search(self, method: str, operator: str = "or") -> np.ndarray:
        """Queries × (nDCG@10, whether nothing was found)."""
        queries = [self.methods[method](topic.text, operator) for topic in self.topics]
        found = self.bench.server.search_dsl(queries, NDCG.depth)
        return np.column_stack([measured(found, self.topics, [NDCG]), [not hits for hits in found]])


def plain(text: str, operator: str) -> Json:
    kind = {"type": "most_fields"} if operator == "or" else {"type": "cross_fields", "tie_breaker": 1}
    return {"multi_match": {"query": text, "fields": DEFAULT_FIELDS, "operator": operator} | kind}


def fuzzy(text: str, operator: str) -> Json:
    body = {"query": text, "fields": DEFAULT_FIELDS, "type": "most_fields", "operator": operator}
    return {
        "bool": {
            "should": [
                plain(text, operator),
                {"multi_match": body | {"fuzziness": "AUTO", "boost": FUZZY_BOOST}},
            ]
        }
    }


def graph_of(bench: Bench, arguments: argparse.Namespace, suffix: str = "", **options: bool) -> tesa.Graph:
    if bench.name == MESHTITLES:
        return bench.built(bench.name + suffix, arguments.medline_corpus, catalog=bench.documents, **options)
    return bench.built(bench.name + suffix, bench.documents, **options)


def query_sets(benches: Sequence[Bench], arguments: argparse.Namespace) -> Iterator[QuerySet]:
    def expanding(expander: tesa.Expander) -> Method:
        return lambda text, operator: expander.expand(
            text, syntax="plain", operator=operator
        ).to_elasticsearch()

    def rewriting(expander: tesa.Expander) -> Method:
        return lambda text, operator: expander.rewrite(plain(text, operator))

    for bench in benches:
        connection, graph = bench.server.connection, graph_of(bench, arguments)
        mapping = connection.request("GET", connection.address.path)
        methods = {
            "plain": plain,
            "`fuzziness`": fuzzy,
            "`rewrite`": rewriting(tesa.Expander(graph, mapping=mapping)),
            "`expand`": expanding(tesa.Expander(graph, mapping=mapping)),
            "`rewrite`, no vocabulary": rewriting(
                tesa.Expander(graph_of(bench, arguments, "-no-vocabulary", vocabulary=False), mapping=mapping)
            ),
        }
        for split in SPLITS[bench.name]:
            yield QuerySet(bench.name if split == "dev" else split, bench, bench.topics_of(split), methods)


def real_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    """The defaults were chosen on the queries at even positions, so the odd ones are given too."""
    sets = list(query_sets(benches, arguments))
    names, methods = [each.name for each in sets], list(sets[0].methods)
    scores = {method: [each.search(method)[:, 0] for each in sets] for method in methods}

    def row(method: str, part: slice) -> list[str]:
        pairs = [(own[part], base[part]) for own, base in zip(scores[method], scores["plain"], strict=True)]
        losses = np.mean([np.mean(base - own > BIG_LOSS) for own, base in pairs])
        return [method, *(figure(own.mean()) for own, _ in pairs), f"{losses:.1%}"]

    for title, part in (("All queries", slice(None)), ("The held-out half", slice(1, None, 2))):
        header = ["Search", *names, f"Lose over {BIG_LOSS}"]
        print_table(f"{title} (nDCG@10)", header, [row(method, part) for method in methods])

    def strict(method: str) -> list[str]:
        means = (each.search(method, "and").mean(axis=0) for each in sets)
        return [method, *(f"{figure(score)}, {empty:.0%}" for score, empty in means)]

    print_table("Every word required (nDCG@10, empty searches)", ["Search", *names], map(strict, methods))


def added_hits_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    """Every hit counts, so these searches run in memory. Precision is a mean over queries with new hits."""
    [bench] = benches
    graph, catalog, rows = graph_of(bench, arguments), MemoryCatalog(bench.documents), []
    ids = np.array([document.id for document in bench.documents])

    def counts(expander: tesa.Expander, topic: Topic) -> tuple[int, int, int]:
        queries = Match(topic.text), tree_of(expander.expand(topic.text, syntax="plain"))
        before, after = (catalog.scores(query, DEFAULT_FIELDS) > 0 for query in queries)
        added = ids[after & ~before].tolist()
        return len(added), len(topic.relevant.keys() & added), len(topic.relevant)

    for match in ("synonyms", "bounded", "any"):
        expander = tesa.Expander(graph, match=match)
        added, right, relevant = np.array([counts(expander, topic) for topic in bench.topics_of("other")]).T
        shares = np.mean(right[added > 0] / added[added > 0]), np.mean(right / relevant)
        rows.append([f"`{match}`", f"{np.median(added):.0f}", *(f"{share:.0%}" for share in shares)])
    print_table("The added hits on `other`", ["`match`", "Median", "Relevant", "Recall gained"], rows)


def real_cost_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    sets, methods = list(query_sets(benches, arguments)), ("plain", "`fuzziness`", "`rewrite`", "`expand`")

    def ratios(each: QuerySet) -> np.ndarray:
        topics = sample(each.topics, TIMED_QUERIES)
        bodies = [
            [{"query": each.methods[method](topic.text, "or")} for topic in topics] for method in methods
        ]
        medians = milliseconds(each.bench.server, bodies)[:, 0]
        return medians / medians[0]

    table = np.array(list(map(ratios, sets))).T
    rows = [
        [method, *(f"{r:.1f}×" for r in (*own, own.mean()))]
        for method, own in zip(methods, table, strict=True)
    ]
    print_table(
        "The engine's median time, against plain search",
        ["Search", *(s.name for s in sets), "Mean"],
        rows[1:],
    )
