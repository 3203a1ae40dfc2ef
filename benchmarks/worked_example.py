"""One query's expansion, with the numbers of each step. It prints the tables of docs/method.md.

python benchmarks/worked_example.py GRAPH 'chickenpox vaccine'
"""

import argparse
from pathlib import Path

from search_tables import print_table

import tesa
from tesa.expander.choosing.precision import expected_precision, signs_of
from tesa.expander.options import Options
from tesa.expander.reading.reader import Reader
from tesa.expander.related.ranking import RelatedTerms, related_terms
from tesa.expander.related.topic import Topic, topic_of
from tesa.expander.synonyms.finding import find_synonyms
from tesa.expander.tuning import Tuning
from tesa.graph.graph import frozen_of

BEST_TERMS = 4


def numbers(*values: float) -> list[str]:
    return [f"{value:.2f}" for value in values]


def print_edges(graph: tesa.Graph, topic: Topic, expansion: tesa.Expansion) -> None:
    best = {term.term for term in expansion.terms[:BEST_TERMS]}
    edges, seeds = [], []
    for seed in topic.seeds:
        name, importance = topic.reading.frozen.labels[seed.node], topic.importance[seed.concept]
        seeds.append(
            [
                name,
                topic.reading.names[seed.concept],
                *numbers(importance, seed.share, importance * seed.share),
            ]
        )
        for edge in graph.related(name, limit=len(graph)):
            if edge.term in best:
                scores = ", ".join(f"{source} {score:.3f}" for source, score in edge.sources.items())
                edges.append([f"{name} → {edge.term}", edge.relation, scores, *numbers(edge.weight)])
    print_table("Edges to the best terms", ["Edge", "Relation", "Scores", "Weight"], edges)
    header = ["Term", "Concept", "Concept's share of the query", "Term's share of the concept", "Product"]
    print_table(f"Terms whose edges are followed, for {topic.concept_count:.2f} concepts", header, seeds)


def print_weights(related: RelatedTerms, expansion: tesa.Expansion) -> None:
    features, labels, rows = related.features, related.topic.reading.frozen.labels, []
    candidates = {labels[term.node]: term for term in related.terms}
    for added in expansion.terms:
        cells = [""] * 5
        if added.relation != "synonym" and (term := candidates.get(added.term)):
            factors = features.evidence["edges"], features.agreement, features.topicality
            precision = expected_precision(signs_of(related, term, related.support(term).relation))
            cells = numbers(*(each[term.number] for each in factors), term.weight, precision)
        rows.append(
            [added.term, added.relation, *cells, *numbers(added.weight), "yes" if added.finds else "no"]
        )
    header = [
        "Term",
        "Relation",
        "Evidence",
        "Fit",
        "Topicality",
        "First weight",
        "Precision",
        "Weight",
        "Finds",
    ]
    print_table("Added terms", header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graph", type=Path)
    parser.add_argument("query", help="plain words, with no operators")
    arguments = parser.parse_args()
    graph, query = tesa.load(arguments.graph), arguments.query
    options = Options(syntax="plain")
    reading = Reader(frozen_of(graph)).read(query, options)
    topic = topic_of(reading, find_synonyms(reading, options))
    expansion = tesa.Expander(graph, encoder=False, syntax="plain").expand(query)
    print_edges(graph, topic, expansion)
    print_weights(related_terms(topic, Tuning(), None, None), expansion)
    print(expansion.to_lucene())


if __name__ == "__main__":
    main()
