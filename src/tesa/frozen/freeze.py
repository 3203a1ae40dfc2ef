"""Packing nodes and edges into the arrays of a `Frozen`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH, stored_language
from tesa.frozen.definitions import Definition, definition_arrays
from tesa.frozen.frozen import FORMAT_VERSION, KINDS, SCALE, VECTOR_SCALE, Frozen
from tesa.storage import Array, Strings, named, offsets_of

_BLOCK_NODES = 4_000
_BLOCK_CELLS = 1_000_000  # rounding all the scores at once would be a build's peak of memory


class Node(NamedTuple):
    label: str
    document_frequency: int = 0
    catalog_frequency: int = 0
    focus: float = 1.0
    """In 0..1: how far the documents that use the term are about it."""
    own_share: float = 0.0
    """Its share of its own vectors: how far its documents are titled by it."""
    expandable: bool = True
    """False for terms that a rule protects."""
    addable: bool = True
    """False for fillers and fragments, which may be typed but are never added."""
    fragile: bool = False
    """An engine's analyzer would turn it into something else, as with `AIDS` and `vitamin A`."""
    variants: tuple[str, ...] = ()
    """Spellings that a stemmer keeps apart: `tumor`, `tumour`."""
    ambiguous: bool = False
    """True for a word that has several senses in WordNet."""
    kind: str = "topic"
    """One of `KINDS`."""
    vector: Array | None = None


class Edges(NamedTuple):
    """One item for each edge. Nodes are numbered in the order of their keys."""

    origins: Array
    targets: Array
    weights: Array
    relations: Array
    scores: Array
    senses: Sequence[str | None]
    """It may end early: the remaining edges have none."""


def freeze(
    nodes: Mapping[str, Node],
    edges: Edges,
    cues: Mapping[str, Sequence[str]],
    dictionary: Iterable[int],
    meta: Mapping[str, Any],
    definitions: Iterable[Definition] = (),
) -> Frozen:
    """Pack a graph into arrays. `nodes` are by key, and `cues` has the keys that point to each sense."""
    language = stored_language({**ENGLISH.stored, **meta})
    keys = sorted(nodes)
    rows = [nodes[key] for key in keys]
    number = {key: n for n, key in enumerate(keys)}
    senses = {sense: n for n, sense in enumerate(sorted({sense for sense in edges.senses if sense}))}
    cue_nodes = [[number[key] for key in cues.get(sense, ()) if key in number] for sense in senses]
    edge_senses = np.full(len(edges.origins), -1, np.int32)
    edge_senses[: len(edges.senses)] = [senses[sense] if sense else -1 for sense in edges.senses]
    weights = fixed(edges.weights)
    order = np.lexsort((edges.targets, SCALE - weights, edges.origins))
    arrays = {
        **node_arrays(keys, rows, language),
        "edge_starts": offsets_of(np.bincount(edges.origins, minlength=len(rows))),
        "edge_targets": edges.targets.astype(np.int32)[order],
        "edge_weights": weights[order],
        "edge_relations": edges.relations.astype(np.uint8)[order],
        "edge_scores": fixed(edges.scores)[order],
        "edge_senses": edge_senses[order],
        **named("senses", Strings.of(senses).arrays),
        "cue_starts": offsets_of([len(row) for row in cue_nodes]),
        "cues": np.array([node for row in cue_nodes for node in row], np.int32),
        "dictionary": np.unique(np.fromiter(dictionary, np.uint32)),
        **named("definitions", definition_arrays(definitions, number)),
    }
    return Frozen({**meta, "format_version": FORMAT_VERSION, **language.stored}, arrays)


def node_arrays(
    keys: list[str], rows: list[Node], language: Language, dimensions: int = 0
) -> dict[str, Array]:
    return {
        **named("keys", Strings.of(keys, findable=True).arrays),
        **named("labels", Strings.of(row.label for row in rows).arrays),
        **named("stems", Strings.of(language.stems(row.label) for row in rows).arrays),
        **named("variants", Strings.of("\t".join(row.variants) for row in rows).arrays),
        "document_frequency": np.array([row.document_frequency for row in rows], np.int32),
        "catalog_frequency": np.array([row.catalog_frequency for row in rows], np.int32),
        "focus": np.array([row.focus for row in rows], np.float32),
        "own_share": np.array([row.own_share for row in rows], np.float32),
        "expandable": np.array([row.expandable for row in rows], bool),
        "addable": np.array([row.addable for row in rows], bool),
        "fragile": np.array([row.fragile for row in rows], bool),
        "ambiguous": np.array([row.ambiguous for row in rows], bool),
        "kinds": np.array([KINDS.index(row.kind) for row in rows], np.uint8),
        "vectors": packed_vectors(rows, dimensions),
    }


def packed_vectors(rows: Sequence[Node], dimensions: int = 0) -> Array:
    """The nodes' vectors as int8. If none has one, they are zeros, `dimensions` wide."""
    dimensions = next((len(row.vector) for row in rows if row.vector is not None), dimensions)
    vectors = np.zeros((len(rows), dimensions), np.int8)
    for start in range(0, len(rows), _BLOCK_NODES):
        block = enumerate(rows[start : start + _BLOCK_NODES], start)
        if given := {n: row.vector for n, row in block if row.vector is not None}:
            vectors[list(given)] = np.rint(np.array(list(given.values())) * VECTOR_SCALE)
    return vectors


def thawed_nodes(frozen: Frozen, numbers: Array) -> dict[str, Node]:
    """These nodes by key, as `node_arrays` was given them."""
    names = Node._fields[1 : Node._fields.index("variants")]
    rows = zip(
        frozen.labels.take(numbers),
        *(frozen.arrays[name][numbers].tolist() for name in names),
        (tuple(filter(None, texts.split("\t"))) for texts in frozen.variants.take(numbers)),
        frozen.ambiguous[numbers].tolist(),
        map(KINDS.__getitem__, frozen.kinds[numbers].tolist()),
        frozen.vectors[numbers] / np.float32(VECTOR_SCALE),
        strict=True,
    )
    return dict(zip(frozen.keys.take(numbers), map(Node._make, rows), strict=True))


def fixed(values: Array) -> Array:
    """Values in 0..1 as whole ten-thousandths. Nothing above zero rounds to zero."""
    whole = np.empty(values.size, np.uint16)
    cells = values.ravel()
    for start in range(0, len(cells), _BLOCK_CELLS):
        block = cells[start : start + _BLOCK_CELLS]
        whole[start : start + _BLOCK_CELLS] = np.rint(block * SCALE).clip(block > 0, SCALE)
    return whole.reshape(values.shape)
