"""The plugin in a real CKAN, which holds a catalogue: its hits beside those of CKAN's own search.

    python3 -m venv /tmp/ckan && /tmp/ckan/bin/pip install 'ckan[requirements]==2.12.0' .
    python benchmarks/ckan_portal.py /tmp/ckan GRAPH CATALOG

Needs Debian's postgresql, redis-server, libpq-dev and libmagic1. It starts PostgreSQL, Redis, Solr and CKAN
on loopback, on throw-away data, and asks CKAN over HTTP. The queries are model-written. It fails where a
query loses a hit, or where CKAN does not answer as usual without its graph.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from catalog_queries import QUERIES

import tesa
from tesa.ckan.search import CKAN_DEFAULTS
from tesa.corpus import Report, read

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import solr_cores
import solr_server
from engine_http import call
from engine_server import NOBODY, START_SECONDS, free_port

MORE_QUERIES = [
    "diabetes", "asthma", "uninsured", "texas", "COVID-19 deaths", "covid19", "H1N1", "cost of care",
    "vitamin D", "medicade enrollment", "nursing home staffing by state", "teen birth rates (county)",
    "what are the leading causes of death in the U.S.", "${rows} asthma^9 /x/",
]  # fmt: skip
LOADER = """
import json, sys
from ckan.cli import load_config
from ckan.config.middleware import make_app
from ckan.plugins.toolkit import get_action

with make_app(load_config(sys.argv[1]))._wsgi_app.test_request_context():
    user = get_action("get_site_user")({"ignore_auth": True}, {})["name"]
    for dataset in json.load(sys.stdin):
        get_action("package_create")({"user": user, "return_id_only": True}, dataset)
"""


@contextmanager
def background(*command: Any, **options: Any) -> Iterator[None]:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options) as process:
        try:
            yield
        finally:
            process.terminate()


def postgres(stack: ExitStack, folder: Path) -> str:
    programs, port = max(Path("/usr/lib/postgresql").glob("*/bin")), free_port()
    folder.mkdir()
    identity: dict[str, Any] = {"cwd": folder}
    if os.getuid() == 0:  # it refuses to run as root
        os.chown(folder, NOBODY, NOBODY)
        identity |= {"user": NOBODY, "group": NOBODY}
    create = [programs / "initdb", "-D", folder, "-U", "ckan", "-E", "UTF8", "-A", "trust", "--no-sync"]
    subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **identity)
    serve = [programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", folder, "-F"]
    stack.enter_context(background(*serve, stderr=subprocess.DEVNULL, **identity))
    return f"postgresql://ckan@127.0.0.1:{port}/postgres"


def datasets(catalog: str, most: int | None) -> list[dict[str, Any]]:
    def tags(keywords: tuple[str, ...]) -> list[dict[str, str]]:
        return [{"name": tag} for tag in sorted(set(keywords)) if re.fullmatch(r"[\w .\-]{2,100}", tag)]

    records = [record for record in read([catalog], Report()) if isinstance(record, tesa.Document)]
    return [
        {"name": f"set-{n}", "title": record.title, "notes": record.abstract, "tags": tags(record.keywords)}
        for n, record in enumerate(records[:most])
    ]


def portal(stack: ExitStack, folder: Path, arguments: argparse.Namespace) -> str:
    """CKAN's address, once it holds the catalogue. Its graph file, `graph.tesa`, is not there yet."""
    ckan, ini, port, redis = arguments.venv / "bin/ckan", folder / "ckan.ini", free_port(), free_port()
    [schema] = arguments.venv.glob("lib/*/site-packages/ckan/config/solr/schema.xml")
    solr = arguments.solr or stack.enter_context(solr_server.running("512m")).url
    lists = {"synonyms.txt": "", "protwords.txt": ""}
    core = stack.enter_context(solr_cores.core(solr, schema.read_text(), files=lists))
    stack.enter_context(background("redis-server", "--bind", "127.0.0.1", "--port", redis, cwd=folder))
    settings = {
        "sqlalchemy.url": postgres(stack, folder / "postgres"),
        "solr_url": core.url,
        "ckan.redis.url": f"redis://127.0.0.1:{redis}/0",
        "ckan.site_url": f"http://127.0.0.1:{port}",
        "ckan.storage_path": folder,
        "ckan.auth.create_unowned_dataset": "true",
        "ckan.search.solr_commit": "false",
        "ckan.search.rows_max": 100_000,
        "ckan.plugins": "tesa",
        "ckanext.tesa.graph": folder / "graph.tesa",
    }
    log = {"stderr": stack.enter_context((folder / "log").open("w")), "cwd": folder}
    try:
        for command in (
            ["generate", "config", ini],
            ["config-tool", ini, *(f"{name}={value}" for name, value in settings.items())],
            ["-c", ini, "db", "init"],
        ):
            subprocess.run([ckan, *command], check=True, stdout=subprocess.DEVNULL, **log)
        records = json.dumps(datasets(arguments.catalog, arguments.records))
        subprocess.run(
            [ckan.with_name("python"), "-c", LOADER, ini], input=records, text=True, check=True, **log
        )
    except subprocess.CalledProcessError:
        sys.exit((folder / "log").read_text()[-3000:])
    core.add([])  # commits
    stack.enter_context(background(ckan, "-c", ini, "run", "-H", "127.0.0.1", "-p", port, "-r", **log))
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            call("GET", f"http://127.0.0.1:{port}/api/action/status_show")
            return f"http://127.0.0.1:{port}"
        time.sleep(0.5)
    sys.exit((folder / "log").read_text()[-3000:])


def compare(url: str, folder: Path, graph: Path) -> None:
    def hits(**parameters: str) -> set[str]:
        body = {"rows": 100_000, "fl": "name", **parameters}
        result = call("POST", f"{url}/api/action/package_search", body)["result"]
        return {dataset["name"] for dataset in result["results"]}

    def seconds(**parameters: str) -> float:
        started = time.perf_counter()
        call("GET", f"{url}/api/action/package_search?{urlencode(parameters)}")
        return time.perf_counter() - started

    def failures() -> int:
        return (folder / "log").read_text().count("searching without expansion")

    print("CKAN", call("GET", f"{url}/api/action/status_show")["result"]["ckan_version"], end=", ")
    print(f"{len(hits()):,} datasets")
    assert hits(q="diabetes") == hits(q="diabetes", ext_tesa="false") != set() and failures() == 1
    print("Without its graph, the plugin logs why and the plain query runs.\n")
    shutil.copy(graph, folder / "graph.tesa")

    expander, losing, rows = tesa.Expander(tesa.load(graph)), 0, []
    print("| Query | CKAN | With the plugin | `to_solr` | Hits lost |\n| --- | --- | --- | --- | --- |")
    for query in QUERIES + MORE_QUERIES:
        plain, widened = hits(q=query, ext_tesa="false"), hits(q=query)
        direct = hits(**expander.expand(query).to_solr(CKAN_DEFAULTS["qf"].split()))
        lost = plain - (widened & direct)
        losing += bool(lost)
        rows.append((len(plain), len(widened), seconds(q=query) / seconds(q=query, ext_tesa="false")))
        print(f"| `{query}` | {len(plain)} | {len(widened)} | {len(direct)} | {len(lost)} |", flush=True)
    print(f"\nOf {len(rows)} queries, {sum(a < b for a, b, _ in rows)} gain hits and {losing} lose any.")
    print(f"Median time against the plain search: {statistics.median(row[2] for row in rows):.2f}")
    assert not losing and failures() == 1, (folder / "log").read_text()[-3000:]

    direct_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    page = direct_opener.open(f"{url}/dataset/?q=doctors", timeout=120).read().decode()
    assert f"{len(hits(q='doctors'))} datasets found" in page and 'value="doctors"' in page
    print("The search page shows the widened count, and the query as it was typed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("venv", type=lambda text: Path(text).absolute(), help="it holds CKAN and tesa")
    parser.add_argument("graph", type=Path)
    parser.add_argument("catalog")
    parser.add_argument("--records", type=int, help="load only so many")
    parser.add_argument("--solr", help="a running Solr on this machine")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tesa-ckan-")))
        folder.chmod(0o711)  # PostgreSQL may run as another user
        compare(portal(stack, folder, arguments), folder, arguments.graph)


if __name__ == "__main__":
    main()
