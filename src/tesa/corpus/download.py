"""NLM's PubMed baseline, downloaded resumably and verified."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from typing import NamedTuple
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from tesa.errors import OptionError, TesaError
from tesa.progress import Progress, silent

PUBMED_BASELINE = "https://ftp.ncbi.nlm.nih.gov/pubmed/baseline/"

_TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 1 << 16
# The listing of a whole baseline is well under a megabyte.
_MAX_PAGE_BYTES = 16_000_000
_FILE_NAME = re.compile(r"pubmed(\d+)n(\d+)\.xml\.gz")
_CHECKSUM = re.compile(r"\b[0-9a-f]{32}\b")


class Download(NamedTuple):
    paths: list[Path]
    """The verified files, oldest first, which is the order to read them in."""
    already_there: int
    """How many of them needed no download."""


def download_pubmed(
    folder: Path, files: int, url: str = PUBMED_BASELINE, progress: Progress = silent
) -> Download:
    """Put the newest `files` files of the listing at `url` into `folder`, or all if it has fewer."""
    if files < 1:
        raise OptionError("files", f"must be at least 1, not {files}")
    url = check_url(url).rstrip("/") + "/"
    paths = [folder / name for name in _listing(url)[-files:]]
    already_there = 0
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in paths:
            checksum = _published_checksum(url + path.name)
            if path.exists() and _checksum(path) == checksum:
                already_there += 1
            else:
                _download(url + path.name, path, checksum, progress)
    except OSError as error:
        raise TesaError(f"{error.filename or folder}: {error.strerror}") from error
    return Download(paths, already_there)


def check_url(url: str) -> str:
    if not url.startswith(("http://", "https://")):
        raise OptionError("url", f"must start with http:// or https://, not {url!r}")
    return url


def _listing(url: str) -> list[str]:
    order = {name[0]: (int(name[1]), int(name[2])) for name in _FILE_NAME.finditer(page(url))}
    if not order:
        raise TesaError(f"{url}: the page lists no PubMed files")
    return sorted(order, key=order.__getitem__)


def _published_checksum(url: str) -> str:
    found = _CHECKSUM.search(page(f"{url}.md5").lower())
    if not found:
        raise TesaError(f"{url}.md5: the file holds no MD5 checksum")
    return found[0]


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


def _download(url: str, path: Path, checksum: str, progress: Progress) -> None:
    part = path.with_name(f"{path.name}.part")
    # What an earlier run left may be damaged, so a resumed download gets a second try from the start.
    for _ in range(2 if part.exists() else 1):
        fetch(url, part, progress)
        if _checksum(part) == checksum:
            part.replace(path)
            return
        part.unlink()
    raise TesaError(f"{url}: the download does not match its MD5 checksum, and was discarded")


def fetch(url: str, part: Path, progress: Progress) -> None:
    """Download what `part` lacks."""
    done = part.stat().st_size if part.exists() else 0
    with _network(url):
        try:
            response = _open(url, {"Range": f"bytes={done}-"} if done else {})
        except HTTPError as error:
            if done and error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                error.close()
                return
            raise
    if response.status != HTTPStatus.PARTIAL_CONTENT:
        done = 0
    total = None if response.length is None else done + response.length
    with response, part.open("ab" if done else "wb") as file:
        for chunk in _chunks(url, response):
            done += file.write(chunk)
            progress(f"Downloading {url.rpartition('/')[2]}", done, total)
    if total is not None and done < total:
        raise TesaError(f"{url}: the connection closed at byte {done:,} of {total:,}; run again")


def _chunks(url: str, response: HTTPResponse) -> Iterator[bytes]:
    with _network(url, advice="; run again"):
        while chunk := response.read(_CHUNK_BYTES):
            yield chunk


def page(url: str) -> str:
    with _network(url), _open(url, {}) as response:
        return response.read(_MAX_PAGE_BYTES).decode(errors="replace")


def _open(url: str, headers: dict[str, str]) -> HTTPResponse:
    response: HTTPResponse = urlopen(Request(url, headers=headers), timeout=_TIMEOUT_SECONDS)
    return response


@contextmanager
def _network(url: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except HTTPError as error:
        error.close()
        raise TesaError(f"{url}: the server answered {error.code} {error.reason}") from error
    except (OSError, HTTPException, ValueError) as error:
        cause = " ".join(str(error.reason if isinstance(error, URLError) else error).split())
        raise TesaError(f"{url}: cannot download ({cause}){advice}") from error
