"""To and from networkx, with nothing lost."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import networkx as nx
import numpy as np

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH, stored_language
from tesa.analysis.symbols import has_symbol
from tesa.errors import TesaError
from tesa.frozen.definitions import Definition, definition_stems
from tesa.frozen.edit_log import with_edit_log
from tesa.frozen.encodings import Encodings
from tesa.frozen.freeze import Edges, Node, freeze, thawed_nodes
from tesa.frozen.frozen import KINDS, RELATIONS, SCALE, VECTOR_SCALE, Frozen
from tesa.graph.exports.selection import Selection
from tesa.storage import Array, named, section

_KEPT = ("clicks", "corpus", "opposites", "postings")  # the sections that name no node by its number
_HAND_MADE = {
    "sources": [],
    "settings": {},
    "corpus": {"documents": 0, "summary": "Made from a networkx graph."},
}


@dataclass(frozen=True, eq=False, repr=False)
class Original:
    """What a networkx graph was made from. It tells what was edited, and keeps what adapting needs."""

    meta: Mapping[str, Any]
    arrays: Mapping[str, Array]


def to_networkx(frozen: Frozen) -> nx.DiGraph:
    labels, senses = list(frozen.labels), list(frozen.senses)
    cues = np.split(frozen.cues, frozen.cue_starts[1:-1])
    network = nx.DiGraph(
        meta=deepcopy(frozen.meta),
        cues={sense: [labels[node] for node in nodes] for sense, nodes in zip(senses, cues, strict=False)},
        dictionary=frozen.dictionary.tolist(),
        definitions=[
            {
                "source": frozen.definitions.sources[n],
                "names": frozen.definitions.names(n),
                "gloss": frozen.definitions.glosses[n],
                "terms": {labels[node]: weight for node, weight in frozen.definitions.terms(n)},
            }
            for n in range(len(frozen.definitions))
        ],
    )
    network.graph["original"] = Original(frozen.meta, frozen.arrays)
    if encoder := section(frozen.arrays, "encoder"):
        network.graph["encoder"] = encoder
    steps = {n: n / VECTOR_SCALE for n in range(-128, 128)}  # shared floats keep the tuples small
    for node, (key, row) in enumerate(thawed_nodes(frozen, np.arange(len(labels))).items()):
        label = row.label
        network.add_node(label, **{name: getattr(row, name) for name in Node._fields[1:-1]})
        if has_symbol(key):
            network.nodes[label]["literal"] = True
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


def neighbourhood(selection: Selection) -> nx.DiGraph:
    """The selection in networkx, with texts and numbers alone as attributes, so that GraphML can hold it."""
    frozen, network = selection.frozen, nx.DiGraph(**selection.frozen.language.stored)
    labels = dict(zip(selection.nodes.tolist(), frozen.labels.take(selection.nodes), strict=True))
    for node, label in labels.items():
        network.add_node(label, document_frequency=frozen.frequency.item(node))
    for row in selection.rows():
        data = {f"score_{source}": s for source, s in zip(frozen.sources, row.scores, strict=True) if s}
        sense = {"sense": row.sense} if row.sense else {}
        network.add_edge(
            labels[row.origin], labels[row.target], weight=row.weight, relation=row.relation, **sense, **data
        )
    return network


def from_networkx(network: nx.Graph) -> Frozen:
    if network.is_multigraph():
        raise TesaError("a multigraph cannot be converted; merge its parallel edges first")
    if not isinstance(meta := network.graph.get("meta", {}), dict):
        raise TesaError(f"the graph's attribute `meta` must be a dict, not {meta!r}")
    meta = {name: network.graph.get(name, usual) for name, usual in ENGLISH.stored.items()} | meta
    language = stored_language(meta)
    nodes = _nodes(network, language)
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
        weights=np.array([attributes.get("weight", 1.0) for attributes in data], float),
        relations=np.array([RELATIONS.index(attributes.get("relation", "related")) for attributes in data]),
        scores=np.array(scores, float).reshape(len(data), len(sources)),
        senses=[attributes.get("sense") for attributes in data],
    )
    cues = {
        sense: list(map(language.term_key, terms)) for sense, terms in network.graph.get("cues", {}).items()
    }
    meta = deepcopy(_HAND_MADE | meta) | {"sources": sources}
    definitions = (_definition(data, language) for data in network.graph.get("definitions", ()))
    frozen = freeze(nodes, edges, cues, network.graph.get("dictionary", ()), meta, definitions)
    frozen = _with_encoder(frozen, network.graph.get("encoder"))
    if not isinstance(original := network.graph.get("original"), Original):
        return frozen
    kept = {name: array for name, array in original.arrays.items() if name.partition(".")[0] in _KEPT}
    return with_edit_log(
        Frozen(frozen.meta, {**frozen.arrays, **kept}), Frozen(original.meta, original.arrays)
    )


def _with_encoder(frozen: Frozen, arrays: Any) -> Frozen:
    """The graph with the encoder's arrays, checked. They name terms by key, so edits do not affect them."""
    if arrays is None or "encoder" not in frozen.meta:
        return Frozen(
            {name: value for name, value in frozen.meta.items() if name != "encoder"}, frozen.arrays
        )
    try:
        whole = {name: np.asarray(array) for name, array in arrays.items()}
        Encodings(whole, frozen.keys)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise TesaError(
            "the graph's attribute `encoder` must be as to_networkx gave it, or absent"
        ) from error
    return Frozen(frozen.meta, {**frozen.arrays, **named("encoder", whole)})


def _definition(data: Any, language: Language) -> Definition:
    match data:
        case {"source": str(source), "names": [*names], "gloss": str(gloss), "terms": dict(terms)} if all(
            isinstance(text, str) for text in (*names, *terms)
        ) and all(map(_in_range, terms.values())):
            keyed = {language.term_key(term): weight for term, weight in terms.items()}
            return Definition(source, tuple(names), gloss, definition_stems(names, gloss, language), keyed)
    raise TesaError(f"a definition needs a source, names, a gloss, and terms with weights in 0..1: {data!r}")


def _in_range(value: Any) -> bool:
    return isinstance(value, Real) and 0 <= float(value) <= 1


def _nodes(network: nx.Graph, language: Language) -> dict[str, Node]:
    nodes: dict[str, Node] = {}
    for label, data in network.nodes(data=True):
        key = (
            (language.name_key if data.get("literal") else language.term_key)(label)
            if isinstance(label, str)
            else ""
        )
        if not key:
            raise TesaError(f"node {label!r}: a node must be a term, that is, a string with a word in it")
        if key in nodes:
            raise TesaError(f"nodes {nodes[key].label!r} and {label!r} are the same term; merge them")
        known = {name: data[name] for name in Node._fields[1:] if name in data}
        for name, value in known.items():
            if wanted := _unmet(Node._field_defaults[name], value):
                raise TesaError(f"node {label!r}: {name} must be {wanted}, not {value!r}")
        if known.get("vector") is not None:
            known["vector"] = _unit(label, known["vector"])
        nodes[key] = Node(label, **known)
    if len({len(node.vector) for node in nodes.values() if node.vector is not None}) > 1:
        raise TesaError("the nodes' vectors differ in length")
    return nodes


def _unmet(default: Any, value: Any) -> str:
    """What a node's attribute with this default should be, if the value is not that."""
    if isinstance(default, bool):
        return "" if isinstance(value, bool | np.bool_) else "True or False"
    if isinstance(default, int):
        return "" if isinstance(value, Integral) and 0 <= int(value) < 2**31 else "a count"
    if isinstance(default, float):
        return "" if isinstance(value, Real) and 0 <= float(value) < np.inf else "a number from 0 up"
    if isinstance(default, str):
        return "" if value in KINDS else f"one of {', '.join(KINDS)}"
    if isinstance(default, tuple):
        is_list = isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
        return "" if is_list else "a list of strings"
    return ""


def _unit(label: str, values: Any) -> Array:
    """A node's vector, scaled to length 1 unless it is already within rounding of that."""
    try:
        vector = np.asarray(values, np.float32)
    except (TypeError, ValueError):
        vector = np.array(np.nan)
    if vector.ndim != 1 or not np.isfinite(vector).all():
        raise TesaError(f"node {label!r}: vector must be a list of finite numbers")
    length = float(np.linalg.norm(vector))
    is_unit = abs(length - 1) < 0.1 and np.abs(vector).max() <= 1
    return vector if is_unit or not length else vector / length


def _check(source: str, target: str, data: dict[str, Any]) -> None:
    sources = data.get("sources", {})
    if source == target:
        problem = "a term cannot link to itself"
    elif not _in_range(weight := data.get("weight", 1.0)) or not weight:
        problem = f"the weight must be in (0, 1], not {weight!r}"
    elif (relation := data.get("relation", "related")) not in RELATIONS:
        problem = f"the relation must be one of {', '.join(RELATIONS)}, not {relation!r}"
    elif not isinstance(sources, dict) or not all(
        isinstance(k, str) and _in_range(v) for k, v in sources.items()
    ):
        problem = f"the sources must map names to scores in 0..1, not {sources!r}"
    elif not isinstance(sense := data.get("sense"), str | None):
        problem = f"the sense must be a string, not {sense!r}"
    else:
        return
    raise TesaError(f"edge {source!r} -> {target!r}: {problem}")
