"""A proxy on loopback that stands before a real server and goes wrong on demand."""

import json
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import urlsplit


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes
    port: int
    """The client's, which tells its connections apart."""


class Proxy(ThreadingHTTPServer):
    def __init__(self, engine, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.requests = []
        self._engine = urlsplit(engine).netloc
        self._faults = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def before(self, url):
        """The URL of the same index through this proxy."""
        return self.url + urlsplit(url).path

    def on(self, part, fault, times=None):
        """Let `fault(request)` answer where the method and path hold `part`.

        It gives a status and a body, or None to drop the connection.
        """
        self._faults.append({"part": part, "fault": fault, "left": times})

    def edit(self, part, change, times=None):
        """Let `change` alter the server's answer in place."""

        def fault(request):
            status, body = self.forward(request)
            change(body)
            return status, body

        self.on(part, fault, times)

    def lose_answer(self, request):
        self.forward(request)

    def forward(self, request):
        with closing(HTTPConnection(self._engine, timeout=120)) as server:
            headers = {name: request.headers[name] for name in ["content-type"] if name in request.headers}
            server.request(request.method, request.path, request.body or None, headers)
            answer = server.getresponse()
            return answer.status, json.load(answer)

    def answer(self, request):
        self.requests.append(request)
        for rule in self._faults:
            if rule["part"] in f"{request.method} {request.path}" and rule["left"] != 0:
                rule["left"] = rule["left"] and rule["left"] - 1
                return rule["fault"](request)
        return self.forward(request)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        answer = self.server.answer(Request(self.command, self.path, headers, body, self.client_address[1]))
        if answer is None:
            self.close_connection = True
            return
        status, body = answer
        is_page = isinstance(body, str)
        data = (body if is_page else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("content-type", "text/html" if is_page else "application/json")
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = do_DELETE = relay

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass
