"""Downloading the public thesauri."""

import re
import tempfile
from pathlib import Path

from tesa.analysis.languages import language_of
from tesa.corpus.download import check_url, fetch, page
from tesa.errors import TesaError
from tesa.progress import Progress, silent
from tesa.thesauri.reading import read_thesaurus
from tesa.thesauri.sources import Source


def download_thesaurus(
    source: Source, folder: Path, url: str | None = None, progress: Progress = silent
) -> tuple[Path, int]:
    """The file, and its number of entries. No checksum is published, so it is checked by being read."""
    url, path = check_url(url or source.url), folder / source.saved_as
    if source.editions and not re.search(f"{source.editions}$", url):
        if not (names := re.findall(source.editions, page(url := url.rstrip("/") + "/"))):
            raise TesaError(f"{url}: the page lists no file of {source.title}")
        url += max(names)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".download-") as scratch:
            fetch(url, draft := Path(scratch, source.saved_as), progress)
            progress(f"Checking {draft.name}", 0, None)
            entries = _entries(source, draft, url)
            draft.replace(path)
    except OSError as error:
        raise TesaError(f"{error.filename or folder}: {error.strerror}") from error
    return path, entries


def _entries(source: Source, path: Path, url: str) -> int:
    try:
        thesaurus = read_thesaurus(path, language=language_of(source.language))
    except TesaError as error:
        raise TesaError(str(error).replace(str(path), url)) from error
    if thesaurus.source != source.format:
        raise TesaError(f"{url}: the file is not {source.title}")
    return len(thesaurus.entries)
