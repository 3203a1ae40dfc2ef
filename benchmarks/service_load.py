"""A small keep-alive HTTP client for loopback, cheap enough to leave the server most of the machine."""

import selectors
import socket
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

_PATIENCE = 10.0


@dataclass
class Load:
    seconds: float = 0.0
    latencies: list[float] = field(default_factory=list)
    """Of the requests that got a 200."""
    failed: int = 0
    tags: set[bytes] = field(default_factory=set)


@dataclass
class _Exchange:
    sent: float
    received: bytes = b""


def drive(port: int, targets: Iterator[str], connections: int, seconds: float, load: Load) -> Load:
    """Add to `load`. Each connection sends its next request when the last is answered, and retries none."""
    start = time.perf_counter()
    with selectors.DefaultSelector() as selector:

        def send(client: socket.socket | None) -> None:
            if client is None:
                client = socket.create_connection(("127.0.0.1", port), _PATIENCE)
                selector.register(client, selectors.EVENT_READ)
            selector.modify(client, selectors.EVENT_READ, _Exchange(time.perf_counter()))
            try:
                client.sendall(f"GET {next(targets)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            except OSError:
                return  # the read that follows counts the failure

        for _ in range(connections):
            send(None)
        while selector.get_map():
            if not (ready := selector.select(_PATIENCE)):
                raise TimeoutError("the server stopped answering")
            for key, _ in ready:
                client = key.fileobj
                assert isinstance(client, socket.socket)
                if (reusable := _receive(client, key.data, load)) is None:
                    continue
                more = time.perf_counter() - start < seconds
                if not (reusable and more):
                    selector.unregister(client)
                    client.close()
                if more:
                    send(client if reusable else None)
    load.seconds += time.perf_counter() - start
    return load


def _receive(client: socket.socket, exchange: _Exchange, load: Load) -> bool | None:
    """Whether the connection can be used again; None while the answer is incomplete."""
    try:
        data = client.recv(1 << 17)
    except OSError:
        data = b""
    if not data:
        load.failed += 1
        return False
    exchange.received += data
    head, blank, body = exchange.received.partition(b"\r\n\r\n")
    if not blank or len(body) < int(_header(head, b"Content-Length")):
        return None
    if head.startswith(b"HTTP/1.1 200"):
        load.latencies.append(time.perf_counter() - exchange.sent)
        load.tags.add(_header(head, b"ETag"))
    else:
        load.failed += 1
    return _header(head, b"Connection") != b"close"


def _header(head: bytes, name: bytes) -> bytes:
    return head.partition(b"\r\n" + name + b": ")[2].partition(b"\r\n")[0]
