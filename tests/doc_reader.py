"""A reader who follows one page from top to bottom, in the current folder.

The addresses in an example are replaced: port 9200 by the test engine, with a prefix on the index's name;
any other local port by the reader's own `tesa serve`; and NLM by a mirror on loopback.
"""

import doctest
import json
import re
import shlex
import subprocess
import uuid
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from urllib.parse import urlencode

import doc_files
import engine_http
import flask
import playwright
from elasticsearch import Elasticsearch

import tesa

NODE = Path(playwright.__file__).parent / "driver" / "node"
SECONDS = 120

_ENGINE = re.compile(r"(?:http://)?(?:localhost|127\.0\.0\.1):9200(/(?=[a-z]))?")
_SERVICE = re.compile(r"(?:localhost|127\.0\.0\.1):(?!9200\b)\d+")
_SERVE = re.compile(r"^((?:\w+=\S+ +)*tesa serve .*)$", re.MULTILINE)
_OUTSIDE = re.compile(
    r"\b(pip install|docker |make |micromamba |apt-get |scripts/|benchmarks/)"
    r"|https?://(?!localhost:|127\.0\.0\.1:)"
)
_DOWNLOAD = "tesa download pubmed"
_PRELUDE = 'set -euo pipefail; curl() { command curl --silent --show-error --fail-with-body "$@"; }\n'


class Reader(ExitStack):
    def __init__(self, engine, mirror):
        """`engine` is a function, so that a page that needs no server runs without one."""
        super().__init__()
        self._find_engine, self._mirror = engine, mirror
        self._prefix = f"docs-{uuid.uuid4().hex[:8]}-"
        self._serving = self.enter_context(ExitStack())
        self._address = None

    def follow(self, block):
        LANGUAGES[block.language](self, block)

    def sh(self, block):
        script = re.sub(r"(?m)(^|\s)# .*", "", block.text).replace("\\\n", "")
        if outside := _OUTSIDE.search(re.sub(r"--cors-origin \S+", "", script)):
            raise AssertionError(f"{outside[0]!r} leaves the test's folder; mark the block as not run")
        for part in _SERVE.split(script):
            if _SERVE.fullmatch(part):
                self._serve(part)
            elif part.strip():
                mirrored = self._localized(part).replace(_DOWNLOAD, f"{_DOWNLOAD} --url {self._mirror}")
                _run("bash", "-c", _PRELUDE + mirrored)

    def console(self, block):
        lines = block.text.replace("\\\n", "").splitlines()
        commands = [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]
        assert commands, "no line starts with '$ '"
        self.sh(block._replace(text="\n".join(commands)))

    def python(self, block):
        source = "\n" * block.line + self._localized(block.text)  # tracebacks give the page's own lines
        exec(compile(source, block.page, "exec"), self._names)

    def pycon(self, block):
        examples = doctest.DocTestParser().get_examples(block.text)
        self.python(block._replace(text="".join(example.source for example in examples)))

    def verify(self, block):
        """Follow a `pycon` block, and compare what it prints with what the page says."""
        test = doctest.DocTestParser().get_doctest(block.text, {}, block.place, str(block.page), block.line)
        test.globs, report = self._names, []
        failed, tried = doctest.DocTestRunner(verbose=False).run(test, out=report.append, clear_globs=False)
        assert tried and not failed, "".join(report)

    def js(self, block):
        return _run(NODE, "--input-type=module", "--eval", self._localized(block.text))

    def json(self, block):
        json.loads(block.text)

    def rules(self, block):
        Path("example-rules.txt").write_text(block.text, "utf-8")
        tesa.load("health.tesa", rules="example-rules.txt")

    def stop_service(self):
        """Later examples still go to its address."""
        self._serving.close()

    def request(self, method, path, *, params=None, body=None, **_):
        """For `Elasticsearch.perform_request`, which refuses OpenSearch."""
        path = re.sub(r"^/(?=[a-z])", f"/{self._prefix}", path)
        return engine_http.call(method, f"{self._engine}{path}?{urlencode(params or {})}", body)

    @cached_property
    def _names(self):
        """What a Python example may take for granted. The page's blocks share these and their own."""
        return {
            "tesa": tesa,
            "graph": tesa.load("health.tesa"),
            "es": Elasticsearch("http://localhost:9200"),
            "app": flask.Flask("docs"),
            "__name__": "docs",
        }

    @cached_property
    def _engine(self):
        """Its URL, once it has the index `catalog`."""
        url = self._find_engine()
        self.callback(engine_http.delete_indexes, url, self._prefix)
        catalog = f"{url}/{self._prefix}catalog"
        engine_http.call("PUT", catalog, {"settings": {"number_of_replicas": 0}})
        for record in doc_files.engine_records():
            engine_http.call("POST", f"{catalog}/_doc", record)
        engine_http.call("POST", f"{catalog}/_refresh")
        return url

    def _localized(self, text):
        if _SERVICE.search(text):
            if not self._address:
                self._serve("tesa serve -g health.tesa --catalog data.json")
            text = _SERVICE.sub(self._address, text)
        return _ENGINE.sub(lambda found: self._engine + (f"/{self._prefix}" if found[1] else ""), text)

    def _serve(self, line):
        """It runs until the page ends or starts another."""
        self.stop_service()
        words = shlex.split(self._localized(line).rstrip("& "))
        server = subprocess.Popen(["env", *words, "--port", "0"], stdout=subprocess.PIPE, text=True)
        self._serving.enter_context(server)
        self._serving.callback(server.terminate)
        announced = re.search(r"127\.0\.0\.1:\d+", server.stdout.readline())
        assert announced, f"{line!r} did not start"
        self._address = announced[0]
        assert engine_http.call("GET", f"http://{self._address}/readyz")["status"]


LANGUAGES = {
    name: getattr(Reader, name) for name in ("sh", "console", "python", "pycon", "js", "json", "rules")
}


def _run(*command):
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=SECONDS)
    assert done.returncode == 0, f"{done.stdout[-1000:]}{done.stderr}"
    return done.stdout
