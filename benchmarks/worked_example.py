"""One query's expansion, with the numbers of each step. It prints the tables of docs/method.md.

python benchmarks/worked_example.py GRAPH 'chickenpox vaccine'
"""

import argparse
from pathlib import Path

import numpy as np
from search_tables import print_table

import tesa
from tesa.expander import constants, scoring
from tesa.expander.reading.concepts import Reader
from tesa.expander.related.candidates import candidates
from tesa.expander.related.evidence.edges import edge_evidence
from tesa.expander.related.topic import QueryModel
from tesa.expander.tuning import Tuning
from tesa.graph.frozen import SYNONYM
from tesa.graph.graph import frozen_of
from tesa.query.parser import Text

BEST_TERMS = 4


def numbers(*values: float) -> list[str]:
    return [f"{value:.2f}" for value in values]


def print_edges(graph: tesa.Graph, model: QueryModel, expansion: tesa.Expansion) -> None:
    best = {term.term for term in expansion.terms[:BEST_TERMS]}
    edges, seeds = [], []
    for seed in model.seeds:
        name, importance = model.frozen.labels[seed.node], model.importance[seed.concept]
        seeds.append(
            [name, model.names[seed.concept], *numbers(importance, seed.share, importance * seed.share)]
        )
        for edge in graph.related(name, limit=len(graph)):
            if edge.term in best:
                scores = ", ".join(f"{source} {score:.3f}" for source, score in edge.sources.items())
                edges.append([f"{name} → {edge.term}", edge.relation, scores, *numbers(edge.weight)])
    print_table("Edges to the best terms", ["Edge", "Relation", "Scores", "Weight"], edges)
    header = ["Term", "Concept", "Concept's share of the query", "Term's share of the concept", "Product"]
    print_table(f"Terms whose edges are followed, for {model.concept_count:.2f} concepts", header, seeds)


def print_weights(model: QueryModel, expansion: tesa.Expansion) -> None:
    nodes, features = candidates(model, {"edges": edge_evidence(model)}, None)
    weights = scoring.weights(features, model.concept_count, Tuning())
    penalties = features.stem_share**constants.STEM_POWER
    penalties *= np.where(features.is_sibling, constants.SIBLING, 1)
    penalties *= np.where(features.in_catalog, 1, constants.OUTSIDE_CATALOG)
    labels, rows = model.frozen.labels.take(nodes), []
    for term in expansion.terms:
        cells = [""] * 5
        if term.relation != "synonym":
            n = labels.index(term.term, len(model.synonyms))
            factors = features.evidence["edges"], features.agreement, features.topicality
            cells = numbers(*(each[n] for each in (*factors, penalties, weights)))
        rows.append([term.term, term.relation, *cells, *numbers(term.weight), "yes" if term.finds else "no"])
    header = ["Term", "Relation", "Evidence", "Fit", "Topicality", "Penalty", "Weight", "Scaled", "Finds"]
    print_table("Added terms", header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graph", type=Path)
    parser.add_argument("query", help="plain words, with no operators")
    arguments = parser.parse_args()
    graph, query = tesa.load(arguments.graph), arguments.query
    frozen = frozen_of(graph)
    concepts = Reader(frozen).mentions(query, Text(0, len(query)))
    model = QueryModel(frozen, query, [concepts], prefix=None, widest=SYNONYM)
    expansion = tesa.Expander(graph, encoder=False, syntax="plain").expand(query)
    print_edges(graph, model, expansion)
    print_weights(model, expansion)
    print(expansion.to_lucene())


if __name__ == "__main__":
    main()
