"""Node-link JSON, as networkx and D3 read it, with one node or edge a line."""

import json
from collections.abc import Iterable
from typing import Any

from tesa.graph.exports.selection import Exported, Row, Selection, Write


def export(selection: Selection, write: Write) -> Exported:
    frozen = selection.frozen
    labels = {node: frozen.labels[node] for node in selection.nodes.tolist()}

    def edge(row: Row) -> dict[str, Any]:
        return {
            "source": labels[row.origin],
            "target": labels[row.target],
            "weight": row.weight,
            "relation": row.relation,
            "sources": {name: score for name, score in zip(frozen.sources, row.scores, strict=True) if score},
        } | ({"sense": row.sense} if row.sense else {})

    write('{"directed": true, "multigraph": false, "graph": {}, "nodes": [')
    _items(
        ({"id": term, "document_frequency": int(frozen.frequency[n])} for n, term in labels.items()), write
    )
    write('\n], "edges": [')
    _items(map(edge, selection.rows()), write)
    write("\n]}\n")
    return selection.size


def _items(items: Iterable[dict[str, Any]], write: Write) -> None:
    for n, item in enumerate(items):
        write((",\n" if n else "\n") + json.dumps(item))
