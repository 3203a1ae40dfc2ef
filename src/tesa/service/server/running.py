"""Gunicorn's parent process and its workers."""

import os
import resource
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

import gevent.socket
from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.ggevent import GeventWorker

from tesa.errors import TesaError
from tesa.service.editions.memory import prepare_to_fork
from tesa.service.editions.reloading import Reloader
from tesa.service.server.handover import CLIENT_SECONDS, Handover
from tesa.service.web.failures import error_response

# The most that gunicorn allows, short of no limit at all.
MAX_REQUEST_LINE_BYTES = 8190
HEAD_SECONDS = 5
"""For a connection, new or kept alive, to send a request's line and headers."""
_MOST_CONNECTIONS = 4096  # for each worker
_OTHER_FILES = 128
_SWITCH_SECONDS = 0.0005  # after each system call, the event loop waits this long for a busy thread
_SETTLE_SECONDS = 0.2  # for which a changed file must stay the same
_STOP_SIGNALS = (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)


def run(app: Flask, host: str, port: int, workers: int, on_ready: Callable[[str], None]) -> None:
    """Serve until a signal ends the process. `on_ready` gets the base URL."""
    listener = _listen(host, port)
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    settings = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": f"{__name__}.{_Worker.__name__}",
        "worker_connections": _room_for_connections(),
        "keepalive": HEAD_SECONDS,
        "limit_request_line": MAX_REQUEST_LINE_BYTES,
        "loglevel": "warning",
        "control_socket_disable": True,
        "when_ready": lambda arbiter: on_ready(url),
    }
    reloaders = [service.editions for service in app.extensions.get("tesa", ())]
    for reloader in reloaders:
        reloader.watches = False
    prepare_to_fork()
    # A new worker would lose a signal that came before its handlers are set, and then be slow to stop.
    os.register_at_fork(before=_hold_signals, after_in_parent=_release_signals)
    _Parent(_Application(app, settings), reloaders).run()


def _room_for_connections() -> int:
    """Each is an open file, and the usual soft limit on those is 1,024."""
    wanted = _MOST_CONNECTIONS + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(allowed - _OTHER_FILES, allowed // 2)


def _hold_signals() -> None:
    signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)


def _release_signals() -> None:
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)


def _listen(host: str, port: int) -> socket.socket:
    """Bind here, as gunicorn would retry a busy port for five seconds and log each try."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family, backlog=socket.SOMAXCONN)
    except (socket.gaierror, UnicodeError) as error:
        raise TesaError(f"cannot listen on {host}:{port}: no such host") from error
    except OSError as error:
        raise TesaError(f"cannot listen on {host}:{port}: {os.strerror(error.errno or 0)}") from error


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: WSGIApplication, settings: dict[str, Any]) -> None:
        self._app = app
        self._settings = settings
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            if name in self.cfg.settings:  # older releases have no control socket
                self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return Handover(self._app)


class _Parent(Arbiter):  # type: ignore[misc]
    """Loads changed files itself and then forks new workers, so that they share one copy of the graph."""

    def __init__(self, app: _Application, reloaders: list[Reloader]) -> None:
        super().__init__(app)
        self._reloaders = reloaders

    def manage_workers(self) -> None:
        """Gunicorn calls it every second. Its own part tells the oldest spare workers to finish and leave."""
        tried = sum(reloader.check() for reloader in self._reloaders)
        if any(reloader.is_changed for reloader in self._reloaders):
            time.sleep(_SETTLE_SECONDS)
            tried += sum(reloader.check() for reloader in self._reloaders)
        if tried:
            prepare_to_fork()
            for _ in range(self.num_workers):
                self.spawn_worker()
        super().manage_workers()


class _Worker(GeventWorker):  # type: ignore[misc]
    sockets: list[Any]

    def patch(self) -> None:
        """Only the clients' sockets are gevent's. The app keeps real threads, which the system interrupts."""
        self.sockets = [gevent.socket.socket(each.FAMILY, fileno=each.sock.detach()) for each in self.sockets]
        sys.setswitchinterval(_SWITCH_SECONDS)

    def handle_request(self, name: object, request: object, client: socket.socket, address: object) -> None:
        """Drop a client that does not take its answer."""
        client.settimeout(CLIENT_SECONDS)
        try:
            super().handle_request(name, request, client, address)
        except TimeoutError as error:
            raise StopIteration from error  # gunicorn's sign to close the connection

    def init_signals(self) -> None:
        super().init_signals()
        _release_signals()

    def handle_quit(self, number: int, frame: object) -> None:
        """Leave at once on Ctrl-C. Gunicorn's handler would wait for the threads."""
        os._exit(0)

    def handle_error(self, request: object, client: socket.socket, address: object, error: Exception) -> None:
        """Answer in JSON the requests that gunicorn refuses before the app sees them."""
        if isinstance(error, LimitRequestLine):
            limit = f"{MAX_REQUEST_LINE_BYTES:,} bytes"
            response = error_response(414, f"the request line is over the limit of {limit}; use POST")
        elif isinstance(error, LimitRequestHeaders):
            response = error_response(431, "the headers are too large")
        elif isinstance(error, ParseException):
            response = error_response(400, "the request is not valid HTTP")
        else:
            super().handle_error(request, client, address, error)
            return
        head = f"HTTP/1.1 {response.status}\r\nConnection: close\r\n{response.headers}"
        with suppress(OSError):
            client.sendall(head.encode() + response.get_data())
