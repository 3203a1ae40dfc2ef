"""Install OpenSearch from conda-forge and run it on loopback, for tests and benchmarks.

As a program it prints the server's URL and runs until it is interrupted.
"""

import argparse
import fcntl
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

VERSION = "3.5.0"
NOBODY = 65534  # the server refuses to run as root
START_SECONDS = 240


class NoEngineError(Exception):
    """No server can be installed on this machine."""


class Node(NamedTuple):
    url: str
    process: subprocess.Popen

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


def conda_environment(name, packages):
    """The folder that holds these packages. Root's is outside its home, which others cannot read."""
    own = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = (Path("/var/cache") if os.getuid() == 0 else own) / "tesa-engines"
    folder.mkdir(parents=True, exist_ok=True)
    prefix = folder / name
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / "installed").exists():
            if not shutil.which("micromamba"):
                raise NoEngineError(f"micromamba, which installs {name}, is not on the PATH")
            shutil.rmtree(prefix, ignore_errors=True)
            options = ["-qy", "-p", prefix, "--override-channels", "-c", "conda-forge"]
            done = subprocess.run(
                ["micromamba", "create", *options, *packages], capture_output=True, text=True
            )
            if done.returncode:
                raise NoEngineError(f"micromamba could not install {name}: {done.stderr.strip()[-300:]}")
            (prefix / "installed").touch()
    return prefix


def install(version=VERSION):
    # OpenSearch 2 needs the security manager, which Java 24 dropped.
    packages = [f"opensearch={version}", *(["openjdk=21"] if version.startswith("2") else [])]
    prefix = conda_environment(f"opensearch-{version}", packages)
    (prefix / "libexec/opensearch/plugins").mkdir(exist_ok=True)
    return prefix


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def cluster(version=VERSION, nodes=1, heap="512m", port=None):
    """Run a cluster on throw-away data, and give its nodes. Only the first can be the cluster's manager."""
    prefix = install(version)
    manager_port = free_port()
    with ExitStack() as stack:
        started = []
        for number in range(nodes):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tesa-engine-")))
            http_port = port if port and not number else free_port()
            settings = {
                "node.name": f"node{number}",
                "node.roles": ["data", "ingest"] + ([] if number else ["cluster_manager"]),
                "network.host": "127.0.0.1",
                "http.port": http_port,
                "transport.port": free_port() if number else manager_port,
                "discovery.seed_hosts": [f"127.0.0.1:{manager_port}"],
                "cluster.initial_cluster_manager_nodes": ["node0"],
                "cluster.routing.allocation.disk.threshold_enabled": False,
                "path.data": str(folder / "data"),
                "path.logs": str(folder / "logs"),
            }
            node = Node(f"http://127.0.0.1:{http_port}", _launch(prefix, folder, settings, heap))
            stack.callback(node.kill)
            started.append((node, folder / "output"))
        for node, output in started:
            _wait(node, nodes, output)
        yield [node for node, _ in started]


def _launch(prefix, folder, settings, heap):
    home, config = prefix / "libexec/opensearch", folder / "config"
    shutil.copytree(home / "config", config)
    (config / "opensearch.yml").write_text("".join(f"{k}: {json.dumps(v)}\n" for k, v in settings.items()))
    options = (config / "jvm.options").read_text().splitlines()
    kept = [line for line in options if not re.search(r"^-Xm[sx]|logs/|HeapDump", line)]
    (config / "jvm.options").write_text("\n".join([*kept, f"-Xms{heap}", f"-Xmx{heap}", ""]))
    identity = {}
    if os.getuid() == 0:
        identity = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        for path in [folder, *folder.rglob("*")]:
            os.chown(path, NOBODY, NOBODY)
    environment = {
        "PATH": os.defpath,
        "OPENSEARCH_JAVA_HOME": str(prefix / "lib/jvm"),
        "OPENSEARCH_PATH_CONF": str(config),
        "OPENSEARCH_TMPDIR": str(folder),
    }
    with (folder / "output").open("w") as output:
        return subprocess.Popen(
            [home / "bin/opensearch"],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            **identity,
        )


def _wait(node, nodes, output):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + START_SECONDS
    while node.process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            direct.open(f"{node.url}/_cluster/health?wait_for_nodes={nodes}&timeout=5s", timeout=10).close()
            return
        time.sleep(0.25)
    raise RuntimeError(f"OpenSearch did not start:\n{output.read_text()[-3000:]}")


def main():
    parser = argparse.ArgumentParser(prog="run-engine", description=__doc__)
    parser.add_argument("--version", default=VERSION, help="of OpenSearch, such as 2.19.1")
    parser.add_argument("--port", type=int, help="a free one by default")
    parser.add_argument("--heap", default="1500m")
    parser.add_argument("--nodes", type=int, default=1)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt), cluster(**vars(parser.parse_args())) as nodes:
            print(nodes[0].url, flush=True)
            nodes[0].process.wait()
    except NoEngineError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
