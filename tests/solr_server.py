"""Install Solr from conda-forge and run it on loopback, for tests and benchmarks.

As a program it prints the server's URL and runs until it is interrupted.
"""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from engine_http import call
from engine_server import START_SECONDS, Node, NoEngineError, conda_environment, free_port

VERSION = "9.9.0"


def install():
    # Solr 9 starts with the security manager, which Java 24 dropped.
    return conda_environment(f"solr-{VERSION}", [f"apache-solr={VERSION}", "openjdk=21"])


@contextmanager
def running(heap="256m", port=None):
    """Run one standalone server on throw-away data."""
    prefix, port = install(), port or free_port()
    with tempfile.TemporaryDirectory(prefix="tesa-solr-") as folder:
        output = Path(folder, "output")
        environment = {
            "PATH": os.defpath,
            "SOLR_JAVA_HOME": str(prefix / "lib/jvm"),
            "SOLR_JETTY_HOST": "127.0.0.1",
            "SOLR_HEAP": heap,
            "SOLR_LOGS_DIR": f"{folder}/logs",
            "SOLR_LOG_LEVEL": "WARN",
            "SOLR_REQUESTLOG_ENABLED": "false",
            "GC_TUNE": "-XX:+UseSerialGC -XX:TieredStopAtLevel=1",  # starts sooner on few cores
        }
        command = [prefix / "libexec/apache-solr/bin/solr", "start", "-f", "--force", "-p", str(port)]
        with output.open("w") as file:
            process = subprocess.Popen(
                [*command, "--solr-home", folder],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                start_new_session=True,
            )
        node = Node(f"http://127.0.0.1:{port}/solr", process)
        try:
            _wait(node, output)
            yield node
        finally:
            node.kill()


def _wait(node, output):
    deadline = time.monotonic() + START_SECONDS
    while node.process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            return call("GET", f"{node.url}/admin/cores")
        time.sleep(0.25)
    raise RuntimeError(f"Solr did not start:\n{output.read_text()[-3000:]}")


def main():
    parser = argparse.ArgumentParser(prog="run-solr", description=__doc__)
    parser.add_argument("--port", type=int, help="a free one by default")
    parser.add_argument("--heap", default="512m")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt), running(**vars(parser.parse_args())) as node:
            print(node.url, flush=True)
            node.process.wait()
    except NoEngineError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
