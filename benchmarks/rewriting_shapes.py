"""Whether the requests of real applications find more after `rewrite`, and keep their restrictions.

    python benchmarks/rewriting_shapes.py FOLDER http://localhost:9200 GRAPH

Each JSON file in FOLDER has a `request`, the search `fields`, an index's `mapping` and `docs`, and what to
`expect`: "the same hits", "no lost hit", "finds WORD" or "widened in shape". GRAPH is a graph of medicine.
The table goes to standard output as Markdown, and the exit status says whether all passed with the mapping.
"""

import argparse
import json
import sys
import uuid
from pathlib import Path
from typing import Any

import tesa
from tesa.index.elastic.connection import Connection, EngineError, json_lines

Json = dict[str, Any]


def hits(connection: Connection, request: Json) -> set[int]:
    answer = connection.request("POST", f"{connection.address.path}/_search", request | {"size": 1000})
    return {int(hit["_id"]) for hit in answer["hits"]["hits"]}


def verdict(case: Json, connection: Connection, expander: tesa.Expander) -> str:
    request, expect = case["request"], case["expect"]
    widened = expander.rewrite(request)
    if expander.rewrite(widened) != widened:
        return "widened twice"
    if expect == "widened in shape":
        return "yes" if widened != request else "not widened"
    before = hits(connection, request)
    try:
        after = hits(connection, widened)
    except EngineError:
        return "refused"
    if not before <= after or (expect == "the same hits" and before != after):
        return "other hits"
    new = json.dumps([case["docs"][n] for n in after - before])
    return "yes" if not expect.startswith("finds ") or expect.removeprefix("finds ") in new else "not found"


def verdicts(case: Json, engine: str, graph: tesa.Graph) -> list[str]:
    """With the mapping, and without."""
    url = f"{engine}/tesa-shapes-{uuid.uuid4().hex}"
    connection = Connection(url, {})
    path = connection.address.path
    connection.request("PUT", path, case["mapping"])
    try:
        lines = (line for n, record in enumerate(case["docs"]) for line in ({"index": {"_id": n}}, record))
        connection.request("POST", f"{path}/_bulk?refresh=true", json_lines(*lines))
        expanders = (tesa.Expander(graph, fields=case["fields"], mapping=each) for each in (url, None))
        return [verdict(case, connection, expander) for expander in expanders]
    finally:
        connection.request("DELETE", path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("engine")
    parser.add_argument("graph", type=tesa.load)
    arguments = parser.parse_args()
    print("| Request | Expected | With the mapping | Without |\n| --- | --- | --- | --- |")
    rows = []
    for file in sorted(arguments.folder.glob("*.json")):
        case = json.loads(file.read_bytes())
        rows.append(verdicts(case, arguments.engine.rstrip("/"), arguments.graph))
        print(f"| {file.stem} | {case['expect']} | {' | '.join(rows[-1])} |")
    passed = [column.count("yes") for column in zip(*rows, strict=True)]
    print(f"| All {len(rows)} | | {' | '.join(map(str, passed))} |")
    sys.exit(passed[0] < len(rows))


if __name__ == "__main__":
    main()
