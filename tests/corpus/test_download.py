import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tesa.corpus.download import download_pubmed
from tesa.errors import OptionError, TesaError

NAMES = [f"pubmed26n{number:04}.xml.gz" for number in (9, 10, 11)]
NEWEST = NAMES[-1]
BODY = bytes(range(256)) * 4


class Baseline(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path.removeprefix("/baseline/")
        if name not in server.pages:
            return self.send_error(404)
        body, status, wanted = server.pages[name], 200, self.headers["Range"]
        if name in NAMES:
            server.ranges.append(wanted)
        if wanted and server.honours_range:
            body, status = body[int(wanted.removeprefix("bytes=").rstrip("-")) :], 206
            if not body:
                return self.send_error(416)
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: server.cut_at] if name in NAMES else body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Baseline) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/baseline"
        server.ranges, server.honours_range, server.cut_at = [], True, None
        server.pages = {"": "".join(f'<a href="{name}">{name}</a>' for name in reversed(NAMES)).encode()}
        for name in NAMES:
            server.pages[name] = BODY
            server.pages[f"{name}.md5"] = f"MD5({name})= {hashlib.md5(BODY).hexdigest()}\n".encode()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_the_newest_files_are_fetched_once(server, tmp_path):
    folder = tmp_path / "new"
    assert download_pubmed(folder, 1, server.url) == ([folder / NEWEST], 0)
    assert download_pubmed(folder, 2, server.url) == ([folder / name for name in NAMES[1:]], 1)
    assert len(server.ranges) == 2


@pytest.mark.parametrize("honours_range", [True, False])
def test_a_broken_download_is_resumed(server, tmp_path, honours_range):
    server.cut_at, server.honours_range = 100, honours_range
    with pytest.raises(TesaError, match="run again"):
        download_pubmed(tmp_path, 1, server.url)
    assert not (tmp_path / NEWEST).exists()
    server.cut_at, calls = None, []
    download_pubmed(tmp_path, 1, server.url, lambda *call: calls.append(call))
    assert (tmp_path / NEWEST).read_bytes() == BODY
    assert server.ranges == [None, "bytes=100-"]
    assert calls[-1] == (f"Downloading {NEWEST}", len(BODY), len(BODY))


@pytest.mark.parametrize(
    ("suffix", "content"),
    [(".part", BODY), (".part", BODY * 2), (".part", b"junk"), ("", b"junk")],
    ids=["whole part", "long part", "damaged part", "damaged file"],
)
def test_leftovers_end_as_a_verified_file(server, tmp_path, suffix, content):
    (tmp_path / f"{NEWEST}{suffix}").write_bytes(content)
    download_pubmed(tmp_path, 1, server.url)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {NEWEST: BODY}


@pytest.mark.parametrize(
    ("page", "message"),
    [(NEWEST, "does not match its MD5"), (f"{NEWEST}.md5", "holds no MD5"), ("", "lists no PubMed files")],
)
def test_a_wrong_page_is_named_and_leaves_nothing(server, tmp_path, page, message):
    server.pages[page] = b"junk"
    with pytest.raises(TesaError, match=message):
        download_pubmed(tmp_path, 1, server.url)
    assert not list(tmp_path.iterdir())


def test_bad_arguments_are_named(server, tmp_path):
    with pytest.raises(TesaError, match="answered 404"):
        download_pubmed(tmp_path, 1, f"{server.url}/missing")
    with pytest.raises(OptionError, match="files"):
        download_pubmed(tmp_path, 0, server.url)
    (tmp_path / "file").touch()
    with pytest.raises(TesaError, match="file: File exists"):
        download_pubmed(tmp_path / "file", 1, server.url)
