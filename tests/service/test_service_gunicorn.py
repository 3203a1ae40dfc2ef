import json
import os
import re
import resource
import selectors
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

import tesa
from tesa.service.server.running import MAX_REQUEST_LINE_BYTES
from tesa.service.web.parsing import MAX_BODY_BYTES

SERVE = [sys.executable, "-m", "tesa", "serve", "--workers", "1"]


def announced_port(server):
    return int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])


@pytest.fixture(scope="module")
def port(graph_file):
    command = [*SERVE, "-g", graph_file, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield announced_port(server)
        finally:
            server.terminate()
        assert server.wait(timeout=30) == 0


def ask(port, *request, **options):
    with closing(HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request(*request, **options)
        response = connection.getresponse()
        assert response.headers["Content-Type"] == "application/json"
        return response.status, json.load(response)


def test_it_expands(port):
    status, answer = ask(port, "GET", "/expand?q=diabetes")
    assert status == 200
    assert "insulin" in [term["term"] for term in answer["terms"]]
    assert ask(port, "POST", "/expand", '{"q": "diabetes"}') == (200, answer)


def test_a_thousand_stalled_clients_hold_up_no_other_and_are_dropped(port):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    post = b"POST /expand HTTP/1.1\r\nHost: x\r\n"
    last_words = {
        b"": b"",
        b"GET /hea": b"",
        b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n": b"HTTP/1.1 200",
        post + b"Content-Length: 50\r\n\r\n{": b"HTTP/1.1 408",
        post + b"Transfer-Encoding: chunked\r\n\r\n5\r\n{": b"HTTP/1.1 408",
    }
    with ExitStack() as stack:
        stalled = []
        for sent in [*last_words] * 200:
            client = stack.enter_context(socket.create_connection(("127.0.0.1", port), 40))
            client.sendall(sent)
            stalled.append((client, sent))
        assert ask(port, "GET", "/healthz") == (200, {"status": "ok"})
        assert ask(port, "GET", "/expand?q=diabetes")[0] == 200
        with selectors.DefaultSelector() as selector:  # the answers did not wait for a client to be dropped
            selector.register(stalled[3][0], selectors.EVENT_READ)
            assert not selector.select(0)
        for client, sent in stalled:
            with client.makefile("rb") as reader:
                assert reader.read()[:12] == last_words[sent]


def test_a_client_that_takes_no_answer_is_dropped(port):
    with socket.create_connection(("127.0.0.1", port), 40) as deaf, pytest.raises(ConnectionError):
        while True:
            deaf.sendall(b"GET /openapi.json HTTP/1.1\r\nHost: x\r\n\r\n" * 1000)
    assert ask(port, "GET", "/healthz")[0] == 200


def test_a_body_with_bad_chunks_is_refused(port):
    status, answer = ask(port, "POST", "/expand", b"zz\r\n", headers={"Transfer-Encoding": "chunked"})
    assert status == 400
    assert "not valid" in answer["error"]["message"]


def test_a_long_url_is_served_up_to_the_limit_and_then_told_to_post(port):
    room = MAX_REQUEST_LINE_BYTES - len("GET /expand?q= HTTP/1.1")
    target = "/expand?q=" + "%20" * (room // 3 - 1) + "a" * (3 + room % 3)
    assert ask(port, "GET", target)[0] == 200
    status, answer = ask(port, "GET", target + "a")
    assert status == answer["error"]["status"] == 414
    assert "POST" in answer["error"]["message"]


def test_bad_headers_are_refused_in_json(port):
    assert ask(port, "GET", "/healthz", headers={"Cookie": "a" * 9000})[1]["error"]["status"] == 431
    assert ask(port, "POST", "/expand", headers={"Content-Length": "many"})[1]["error"]["status"] == 400


def test_a_chunked_body_has_the_same_limit(port):
    body = b'{"q": "diabetes"}'.ljust(MAX_BODY_BYTES)
    assert ask(port, "POST", "/expand", iter([body]))[0] == 200
    assert ask(port, "POST", "/expand", iter([body, b" "]))[0] == 413


def test_a_busy_port_gives_one_line(port, graph_file):
    command = [*SERVE, "-g", graph_file, "--port", str(port)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"tesa: cannot listen on 127.0.0.1:{port}: Address already in use\n"


def test_ctrl_c_stops_it_at_once_and_quietly(graph_file):
    command = [*SERVE, "-g", graph_file, "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, process_group=0) as server:
        address = "127.0.0.1", announced_port(server)
        with socket.create_connection(address) as stalled:
            stalled.sendall(b"GET /hea")
            ask(address[1], "GET", "/healthz")
            os.killpg(server.pid, signal.SIGINT)
            assert server.communicate(timeout=10) == ("", "")
    assert server.returncode == 0


def test_writing_over_a_live_index_does_no_harm(graph_file, corpus_file, tmp_path):
    tesa.write_index(corpus_file, tmp_path / "index")
    command = [*SERVE, "-g", graph_file, "--port", "0", "--index", tmp_path / "index"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = announced_port(server)
            status, answer = ask(port, "GET", "/expand?q=diabetes")
            assert (status, answer["mode"]) == (200, "live")
            (tmp_path / "index" / "index.bin").write_bytes(b"")
            assert ask(port, "GET", "/expand?q=diabetes") == (200, answer)
        finally:
            server.terminate()
