import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

import tesa

KEY = "a-test-key"


class Server:
    def __init__(self, process, graph):
        self.process, self.graph = process, graph
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])

    def get(self, target, key=KEY):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request("GET", target, headers={"X-API-Key": key})
            response = connection.getresponse()
            return response.status, response.read().decode()

    def many(self, target, count=20):
        with ThreadPoolExecutor(4) as pool:
            return set(pool.map(self.get, [target] * count))

    def workers(self):
        listing = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children")
        if not listing.exists():
            pytest.skip("the workers cannot be listed on this system")
        return list(map(int, listing.read_text().split()))


def until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


@pytest.fixture
def server(graph_file, tmp_path):
    graph = shutil.copyfile(graph_file, tmp_path / "served.tesa")
    command = [sys.executable, "-m", "tesa", "serve", "-g", graph, "--port", "0", "--workers", "2"]
    environment = os.environ | {"TESA_API_KEY": KEY}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield Server(process, graph)
        finally:
            process.terminate()
        assert process.wait(timeout=60) == 0


def test_a_new_graph_fails_no_request_and_outlives_its_file_and_its_workers(server, graph_file, tmp_path):
    [old] = server.many("/expand?q=insulin")
    (tmp_path / "rules").write_text("block: metformin\n")
    fresh = tesa.load(graph_file, rules=tmp_path / "rules")
    fresh.save(server.graph)
    seen = set()

    def all_new():
        seen.update(answers := server.many("/expand?q=insulin"))
        return old not in answers

    until(all_new)
    [new] = seen - {old}
    assert json.loads(new[1]) == tesa.Expander(fresh).expand("insulin").to_dict()

    os.truncate(server.graph, 100)
    until(lambda: json.loads(server.get("/readyz")[1])["stale"])
    until(lambda: len(server.workers()) == 2)
    killed = server.workers()
    for pid in killed:
        os.kill(pid, signal.SIGKILL)
    until(lambda: len(set(server.workers()) - set(killed)) == 2)
    assert server.many("/expand?q=insulin") == {new}


def test_a_connection_that_is_kept_alive_loses_no_request_in_a_reload(server, graph_file, tmp_path):
    (tmp_path / "rules").write_text("block: metformin\n")
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:

        def has_metformin():
            connection.request("GET", "/expand?q=insulin", headers={"X-API-Key": KEY})
            return "metformin" in [term["term"] for term in json.load(connection.getresponse())["terms"]]

        assert has_metformin()
        tesa.load(graph_file, rules=tmp_path / "rules").save(server.graph)
        until(lambda: not has_metformin())


def test_metrics_count_every_worker_dead_or_alive(server):
    until(lambda: len(server.workers()) == 2)
    server.many("/expand?q=asthma", 30)
    os.kill(killed := server.workers()[0], signal.SIGKILL)
    until(lambda: killed not in server.workers())
    server.many("/expand?q=asthma", 30)
    assert server.get("/expand?q=asthma", key="wrong")[0] == 401
    for _, text in server.many("/metrics", 4):
        assert 'tesa_requests_total{route="/expand",status="200"} 60\n' in text
        assert 'tesa_requests_total{route="/expand",status="401"} 1\n' in text
        assert 'tesa_request_duration_seconds_bucket{route="/expand",le="+Inf"} 61\n' in text


def test_sigterm_finishes_a_request_under_way(server):
    body = b'{"q": "asthma"}'
    head = f"POST /expand HTTP/1.1\r\nHost: x\r\nX-API-Key: {KEY}\r\nExpect: 100-continue\r\n"
    until(lambda: len(server.workers()) == 2)
    with socket.create_connection(("127.0.0.1", server.port), 30) as client, client.makefile("rb") as reader:
        client.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode())
        assert b" 100 " in reader.readline()
        server.process.terminate()
        until(lambda: len(server.workers()) == 1)  # the idle one has left
        client.sendall(body)
        assert b'"query":"asthma"' in reader.read()
    server.process.wait(timeout=60)
