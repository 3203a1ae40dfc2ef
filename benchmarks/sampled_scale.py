"""How the memory and the time of a sampled build grow with a corpus on a server.

    python benchmarks/sampled_scale.py DATA/medline http://localhost:9200 WORK [--millions 2]

Each million synthetic records goes into an ordinary index, `tesa-synthetic-N`, and an alias joins them.
The indexes stay on the server for the next run: delete `tesa-synthetic-*` when you are done.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

from processes import TESA, cost_of
from scale_synthetic import write_synthetic
from search_tables import print_table

import tesa
from tesa.index.capacity import DEFAULT_SAMPLE
from tesa.index.elastic.bulk import Action, Loader
from tesa.index.elastic.connection import Connection, json_lines

MILLION = 1_000_000
INDEX = {
    "settings": {"number_of_replicas": 0, "refresh_interval": -1, "translog.durability": "async"},
    "mappings": {"dynamic": False, "properties": {name: {"type": "text"} for name in ("title", "abstract")}},
}


def load(server: Connection, corpus: Path, part: int) -> None:
    path = f"/tesa-synthetic-{part}"
    if server.request("GET", f"{path}/_count?ignore_unavailable=true")["count"] == MILLION:
        return
    server.request("DELETE", f"{path}?ignore_unavailable=true")
    server.request("PUT", path, INDEX)
    with corpus.open("rb") as lines:
        ids = ((json.loads(line)["id"], line) for line in islice(lines, part * MILLION, (part + 1) * MILLION))
        Loader(server, path).load(Action(id, json_lines({"create": {"_id": id}}) + line) for id, line in ids)
    server.request("POST", f"{path}/_refresh")


def searching(server: Connection) -> tuple[int, float]:
    """The searches that the index's shards have run so far, and the seconds that they took."""
    totals = server.request("GET", f"{server.address.path}/_stats/search")["_all"]["total"]["search"]
    return totals["query_total"], (totals["query_time_in_millis"] + totals["fetch_time_in_millis"]) / 1000


def measured(engine: str, millions: int, graph: Path) -> list[str]:
    url = f"{engine}/tesa-synthetic-{millions}-million"
    server = Connection(url, {})
    for part in range(millions):
        server.request("PUT", f"/tesa-synthetic-{part}/_alias{server.address.path}")
    before = searching(server)
    cost = cost_of(TESA, "build", url, "--sample", str(DEFAULT_SAMPLE), "-o", graph)
    searches, seconds = (now - then for now, then in zip(searching(server), before, strict=True))
    info = tesa.load(graph).info()
    return [
        f"{info['corpus']['documents']:,}",
        str(cost),
        f"{searches / millions:,.0f} searches, {seconds:,.0f} s",
        f"{info['terms']:,} terms, {graph.stat().st_size / 1e6:,.0f} MB",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("medline", type=Path, help="a folder of .jsonl.xz files")
    parser.add_argument("engine")
    parser.add_argument("work", type=Path)
    parser.add_argument("--millions", type=int, nargs="+", default=[1, 2], help="a build for each size")
    arguments = parser.parse_args()
    most, work = max(arguments.millions), arguments.work
    work.mkdir(parents=True, exist_ok=True)
    corpus = work / f"synthetic-{most * MILLION}.jsonl"
    if not corpus.exists():
        with ProcessPoolExecutor(1) as apart:  # a child's peak memory starts from its parent's
            parts = sorted(arguments.medline.glob("*.jsonl.xz"))
            apart.submit(write_synthetic, parts, most * MILLION, corpus).result()
    for part in range(most):
        load(Connection(f"{arguments.engine}/tesa-synthetic-{part}", {}), corpus, part)
    rows = [measured(arguments.engine, millions, work / "sampled.tesa") for millions in arguments.millions]
    print_table(f"--sample {DEFAULT_SAMPLE}", ["Records", "`tesa build`", "The server", "Graph"], rows)


if __name__ == "__main__":
    main()
