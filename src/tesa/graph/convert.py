"""To and from networkx, with nothing lost."""

from copy import deepcopy
from numbers import Real
from typing import Any

import networkx as nx
import numpy as np

from tesa.analysis.words import term_key
from tesa.errors import TesaError
from tesa.graph.freezing import Edges, Node, freeze
from tesa.graph.frozen import RELATIONS, SCALE, VECTOR_SCALE, Frozen
from tesa.graph.graph import Graph

_HAND_MADE = {
    "sources": [],
    "settings": {},
    "corpus": {"documents": 0, "summary": "Made from a networkx graph."},
}


def to_networkx(frozen: Frozen) -> nx.DiGraph:
    labels, senses = list(frozen.labels), list(frozen.senses)
    cues = np.split(frozen.cues, frozen.cue_starts[1:-1])
    network = nx.DiGraph(
        meta=deepcopy(frozen.meta),
        cues={sense: [labels[node] for node in nodes] for sense, nodes in zip(senses, cues, strict=False)},
        dictionary=frozen.dictionary.tolist(),
    )
    steps = {n: n / VECTOR_SCALE for n in range(-128, 128)}  # shared floats keep the tuples small
    for node, label in enumerate(labels):
        network.add_node(
            label,
            document_frequency=int(frozen.frequency[node]),
            catalog_frequency=int(frozen.catalog_frequency[node]),
            focus=float(frozen.focus[node]),
            own_share=float(frozen.own_share[node]),
            expandable=bool(frozen.expandable[node]),
            addable=bool(frozen.addable[node]),
            fragile=bool(frozen.fragile[node]),
            variants=tuple(filter(None, frozen.variants[node].split("\t"))),
        )
        if frozen.vectors[node].any():
            network.nodes[label]["vector"] = tuple(map(steps.__getitem__, frozen.vectors[node].tolist()))
    columns = (frozen.targets, frozen.weights, frozen.relations, frozen.scores, frozen.edge_senses)
    for node, label in enumerate(labels):
        rows = zip(*(column[frozen.edges(node)].tolist() for column in columns), strict=True)
        for target, weight, relation, scores, sense in rows:
            data = {
                "weight": weight / SCALE,
                "relation": RELATIONS[relation],
                "sources": frozen.edge_sources(scores),
            }
            network.add_edge(
                label, labels[target], **data, **({"sense": senses[sense]} if sense >= 0 else {})
            )
    return network


def from_networkx(network: nx.Graph) -> Graph:
    """A graph from networkx's, whose nodes are terms. An undirected edge goes both ways.

    An edge may have a `weight` in (0, 1], a `relation`, `sources` and a `sense`.
    """
    if network.is_multigraph():
        raise TesaError("a multigraph cannot be converted; merge its parallel edges first")
    nodes = _nodes(network)
    number = {nodes[key].label: n for n, key in enumerate(sorted(nodes))}
    links = list(network.to_directed(as_view=True).edges(data=True))
    for link in links:
        _check(*link)
    data = [attributes for _, _, attributes in links]
    sources = sorted({source for attributes in data for source in attributes.get("sources", ())})
    scores = [[attributes.get("sources", {}).get(source, 0) for source in sources] for attributes in data]
    edges = Edges(
        origins=np.array([number[a] for a, _, _ in links], np.int64),
        targets=np.array([number[b] for _, b, _ in links], np.int64),
        weights=np.array([attributes.get("weight", 1.0) for attributes in data]),
        relations=np.array([RELATIONS.index(attributes.get("relation", "related")) for attributes in data]),
        scores=np.array(scores).reshape(len(data), len(sources)),
        senses=[attributes.get("sense") for attributes in data],
    )
    cues = {sense: list(map(term_key, terms)) for sense, terms in network.graph.get("cues", {}).items()}
    meta = deepcopy(network.graph.get("meta", _HAND_MADE)) | {"sources": sources}
    return Graph(freeze(nodes, edges, cues, network.graph.get("dictionary", ()), meta))


def _nodes(network: nx.Graph) -> dict[str, Node]:
    nodes: dict[str, Node] = {}
    for label, data in network.nodes(data=True):
        key = term_key(label) if isinstance(label, str) else ""
        if not key:
            raise TesaError(f"node {label!r}: a node must be a term, that is, a string with a word in it")
        if key in nodes:
            raise TesaError(f"nodes {nodes[key].label!r} and {label!r} are the same term; merge them")
        known = {name: data[name] for name in Node._fields[1:] if name in data}
        if "vector" in known:
            vector = np.asarray(known["vector"], np.float32)
            length = float(np.linalg.norm(vector))
            known["vector"] = vector if abs(length - 1) < 0.1 or not length else vector / length
        nodes[key] = Node(label, **known)
    if len({len(node.vector) for node in nodes.values() if node.vector is not None}) > 1:
        raise TesaError("the nodes' vectors differ in length")
    return nodes


def _check(source: str, target: str, data: dict[str, Any]) -> None:
    def in_range(value: Any) -> bool:
        return isinstance(value, Real) and 0 <= float(value) <= 1

    if not in_range(weight := data.get("weight", 1.0)) or not weight:
        problem = f"the weight must be in (0, 1], not {weight!r}"
    elif (relation := data.get("relation", "related")) not in RELATIONS:
        problem = f"the relation must be one of {', '.join(RELATIONS)}, not {relation!r}"
    elif not isinstance(sources := data.get("sources", {}), dict) or not all(map(in_range, sources.values())):
        problem = f"the sources must map names to scores in 0..1, not {sources!r}"
    else:
        return
    raise TesaError(f"edge {source!r} -> {target!r}: {problem}")
