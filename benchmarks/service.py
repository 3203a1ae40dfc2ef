"""The service on loopback: its speed against an empty route, its memory, and what failures do to it.

    python benchmarks/service.py GRAPH QUERIES.jsonl

Prints a table of docs/speed.md, in about a minute. Linux only, as it reads /proc.
"""

import argparse
import json
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, repeat
from pathlib import Path
from statistics import quantiles
from urllib.parse import quote_plus

from service_load import Load, drive

from tesa.service.web.answer_cache import DEFAULT_MEGABYTES

ROUNDS, ROUND_SECONDS = 10, 1.0
CONNECTIONS = 4
REPEATED = 100  # queries, for the cache
EMPTY = "Empty Flask route"
LONGEST_RELOAD = 20
MEGABYTE = 1e6

# The product's app and server, with one more route. With no graph and cache size, that route alone.
WITH_EMPTY_ROUTE = """
import sys, flask
from tesa.service import create_app
from tesa.service.server import running
app = create_app(sys.argv[2], cache_mb=float(sys.argv[3])) if sys.argv[2:] else flask.Flask("empty")
app.add_url_rule("/empty", "empty", lambda: "")
running.run(app, "127.0.0.1", 0, int(sys.argv[1]), lambda url: print(url, flush=True))
"""


@contextmanager
def serving(*arguments: str | Path) -> Iterator[tuple[int, int]]:
    """The server's process id and its port."""
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    environment.pop("TESA_API_KEY", None)
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stdout
            if not (announced := re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())):
                raise SystemExit("the server did not start")
            yield server.pid, int(announced[1])
        finally:
            server.terminate()


def workers_of(server: int) -> list[int]:
    return [int(pid) for pid in Path(f"/proc/{server}/task/{server}/children").read_text().split()]


def private_megabytes(server: int) -> float:
    """Of the worker that has most."""
    maps = (Path(f"/proc/{pid}/smaps").read_text() for pid in workers_of(server))
    return (
        max(sum(map(int, re.findall(r"Private_(?:Clean|Dirty): +(\d+)", m))) for m in maps) * 1024 / MEGABYTE
    )


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def status_of(port: int, target: str) -> int:
    with closing(HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request("GET", target)
        return connection.getresponse().status


def row(name: str, value: str) -> None:
    print(f"| {name} | {value} |", flush=True)


def speed(graph: Path, targets: list[str]) -> None:
    """Every figure is with the cache off, but for the one that says otherwise."""
    one = [f"{target}&dialect=elasticsearch" for target in targets]
    against_empty(graph, 0, {"`/expand`": targets, "`/expand`, one dialect": one})
    against_empty(graph, DEFAULT_MEGABYTES, {"`/expand`, from the cache": one[:REPEATED]})


def against_empty(graph: Path, cache_mb: float, asked: dict[str, list[str]]) -> None:
    """One worker, so that the client has a core of its own. The routes take turns, so noise hits all."""
    routes = {name: cycle(targets) for name, targets in ({EMPTY: ["/empty"]} | asked).items()}
    loads, cpu = {name: Load() for name in routes}, dict.fromkeys(routes, 0.0)
    with serving("-c", WITH_EMPTY_ROUTE, "1", graph, str(cache_mb)) as (server, port):
        for route in routes.values():
            drive(port, route, CONNECTIONS, 1, Load())
        [worker] = workers_of(server)
        for _ in range(ROUNDS):
            for name, route in routes.items():
                before = cpu_seconds(worker)
                drive(port, route, CONNECTIONS, ROUND_SECONDS, loads[name])
                cpu[name] += cpu_seconds(worker) - before
    rates = {name: len(load.latencies) / load.seconds for name, load in loads.items()}
    costs = {name: cpu[name] / len(load.latencies) for name, load in loads.items()}
    for name, load in loads.items():
        cuts = quantiles(load.latencies, n=100)
        times = f"p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms, CPU {costs[name] * 1000:.2f} ms"
        ratios = f"{rates[name] / rates[EMPTY]:.2f} by rate, {costs[EMPTY] / costs[name]:.2f} by CPU"
        against = f"; against the empty route, {ratios}" * (name != EMPTY)
        if against or not cache_mb:
            row(name, f"{rates[name]:,.0f} requests/s, {times}, {load.failed} failed{against}")


def steadiness(graph: Path, targets: Iterator[str], folder: Path) -> None:
    import tesa

    with serving("-c", WITH_EMPTY_ROUTE, "2") as (server, port):
        drive(port, repeat("/empty"), CONNECTIONS, 1, Load())
        bare = private_megabytes(server)
    served, fresh, rules = folder / "served.tesa", folder / "fresh.tesa", folder / "rules.txt"
    shutil.copyfile(graph, served)
    rules.write_text("synonym: diabetes -> glucose\n")
    tesa.load(graph, rules=rules).save(fresh)

    def during(name: str, change: threading.Timer, versions: int = 1) -> None:
        """The load goes on until `versions` have been served, and then for the other worker to follow."""
        change.start()
        load = drive(port, targets, 2 * CONNECTIONS, 1, Load())
        while len(load.tags) < versions and load.seconds < LONGEST_RELOAD:
            drive(port, targets, 2 * CONNECTIONS, 1, load)
        drive(port, targets, 2 * CONNECTIONS, 2, load)
        change.join()
        asked = len(load.latencies) + load.failed
        row(name, f"{load.failed} of {asked:,} requests failed; graph versions seen: {len(load.tags)}")

    def memory(name: str) -> None:
        used, size = private_megabytes(server), graph.stat().st_size / MEGABYTE
        share = f"{(used - bare) / size:.1%} of the {size:.0f} MB graph"
        row(name, f"{used:.1f} MB; beyond an empty app's {bare:.1f} MB, {share}")

    with socket.socket() as stopped:  # bound and never listening, so the port is ours and refuses
        stopped.bind(("127.0.0.1", 0))
        catalog = f"http://127.0.0.1:{stopped.getsockname()[1]}/catalog"
        options = "--port", "0", "--cache-mb", "0", "--catalog", catalog
        with serving("-m", "tesa", "serve", "-g", served, *options) as (server, port):
            drive(port, targets, 2 * CONNECTIONS, 5, Load())
            memory("A worker's private memory, after load")
            during("Graph replaced by a rename", threading.Timer(0.5, fresh.replace, [served]), versions=2)
            during(
                "Graph overwritten in place",
                threading.Timer(0.5, shutil.copyfile, [graph, served]),
                versions=2,
            )
            during("Graph cut short in place", threading.Timer(0.5, os.truncate, [served, 1000]))
            memory("A worker's private memory, after reloads")
            victim = workers_of(server)[0]
            during("Worker killed", threading.Timer(0.5, os.kill, [victim, signal.SIGKILL]))
            after = drive(port, targets, 2 * CONNECTIONS, 2, Load())
            asked = len(after.latencies) + after.failed
            row(
                "After that",
                f"{len(workers_of(server))} workers; {after.failed} of {asked:,} requests failed",
            )
            statuses = (f"`{path}` {status_of(port, f'{path}?q=gout')}" for path in ("/expand", "/search"))
            row("Engine stopped", ", ".join(statuses))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the service on loopback.")
    parser.add_argument("graph", type=Path)
    parser.add_argument("queries", type=Path, nargs="+", help="JSON lines with `text`, as BEIR has them")
    parser.add_argument("--speed-only", action="store_true")
    arguments = parser.parse_args()
    lines = [line for path in arguments.queries for line in path.read_text().splitlines()]
    queries = sorted({json.loads(line)["text"] for line in lines})
    random.Random(0).shuffle(queries)
    targets = [f"/expand?q={quote_plus(query)}" for query in queries]

    print("| Measure | Result |\n| --- | --- |")
    row(
        "Queries",
        f"{len(queries):,} distinct, of {sum(len(q.split()) for q in queries) / len(queries):.1f} words",
    )
    speed(arguments.graph, targets)
    if not arguments.speed_only:
        with tempfile.TemporaryDirectory() as folder:
            steadiness(arguments.graph, cycle(targets), Path(folder))


if __name__ == "__main__":
    main()
