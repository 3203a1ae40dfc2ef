"""Short queries on loopback: alone, beside stalled connections, and beside clients that send large batches.

    python benchmarks/service_crowd.py GRAPH QUERIES.jsonl

Prints a table of docs/speed.md, in about a minute.
"""

import argparse
import json
import multiprocessing
import random
import resource
import socket
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, repeat
from pathlib import Path
from statistics import quantiles
from urllib.parse import quote_plus

from service import row, serving
from service_load import Load, drive

from tesa.service.schema.models import MAX_BATCH, MAX_BATCH_CHARACTERS

STALLED, BATCH_CLIENTS = 1000, 32
ROUNDS, ROUND_SECONDS = 6, 2.0  # a round ends before the service drops a stalled connection
BATCH_SECONDS = 20.0
HALF_REQUESTS = (b"", b"GET /hea", b"POST /expand HTTP/1.1\r\nHost: x\r\nContent-Length: 50\r\n\r\n{")


@contextmanager
def stalling(port: int) -> Iterator[None]:
    with ExitStack() as stack:
        for n in range(STALLED):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            client.sendall(HALF_REQUESTS[n % len(HALF_REQUESTS)])
        yield


def send_batches(port: int, queries: list[str]) -> Counter[int]:
    """How often each status came. A client sends again at once, and ignores Retry-After."""
    end = time.monotonic() + BATCH_SECONDS + 2

    def client(seed: int) -> Counter[int]:
        chance, statuses = random.Random(seed), Counter[int]()
        texts = (" ".join(chance.choices(queries, k=50)) for _ in range(MAX_BATCH))
        body = json.dumps({"queries": [text[: MAX_BATCH_CHARACTERS // MAX_BATCH] for text in texts]}).encode()
        with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            while time.monotonic() < end:
                connection.request("POST", "/expand/batch", body)
                response = connection.getresponse()
                response.read()
                statuses[response.status] += 1
        return statuses

    with ThreadPoolExecutor(BATCH_CLIENTS) as pool:
        return sum(pool.map(client, range(BATCH_CLIENTS)), Counter())


def slowest_health_check(port: int) -> float:
    """Each is on a new connection, as a monitor's is."""
    slowest, end = 0.0, time.monotonic() + BATCH_SECONDS
    while (start := time.monotonic()) < end:
        if drive(port, repeat("/healthz"), 1, 0, Load()).failed:
            raise SystemExit("/healthz failed")
        slowest = max(slowest, time.monotonic() - start)
        time.sleep(0.1)
    return slowest


def report(name: str, load: Load, idle: Load) -> None:
    cuts, base = quantiles(load.latencies, n=100), quantiles(idle.latencies, n=100)[98]
    times = f"p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms"
    ratio = "" if load is idle else f", {cuts[98] / base:.1f} times the idle p99"
    row(name, f"{times}{ratio}; {load.failed} of {len(load.latencies) + load.failed:,} failed")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure short queries beside other clients.")
    parser.add_argument("graph", type=Path)
    parser.add_argument("queries", type=Path, help="JSON lines with `text`, as BEIR has them")
    arguments = parser.parse_args()
    queries = sorted({json.loads(line)["text"] for line in arguments.queries.read_text().splitlines()})
    random.Random(0).shuffle(queries)
    targets = cycle([f"/expand?q={quote_plus(query)}" for query in queries])
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * STALLED), hard))

    print("| Measure | Result |\n| --- | --- |")
    with serving("-m", "tesa", "serve", "-g", arguments.graph, "--port", "0", "--cache-mb", "0") as (_, port):
        drive(port, targets, 8, 4, Load())
        idle, stalled = Load(), Load()
        for _ in range(ROUNDS):  # by turns, so that noise hits both
            drive(port, targets, 1, ROUND_SECONDS, idle)
            with stalling(port):
                drive(port, targets, 1, ROUND_SECONDS, stalled)
            time.sleep(0.5)  # for the service to close them
        report("Short queries, idle", idle, idle)
        report(f"Beside {STALLED:,} stalled connections", stalled, idle)
        with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
            statuses = pool.submit(send_batches, port, queries)
            time.sleep(1)
            health = pool.submit(slowest_health_check, port)
            beside = drive(port, targets, 1, BATCH_SECONDS, Load())
        report(f"Beside {BATCH_CLIENTS} clients that send the largest batch", beside, idle)
        row("The slowest `/healthz` beside those", f"{health.result() * 1000:.0f} ms")
        row("Their batches", ", ".join(f"{n:,} got {code}" for code, n in sorted(statuses.result().items())))


if __name__ == "__main__":
    main()
