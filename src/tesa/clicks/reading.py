"""Reading a click log from files and from indexes on a server."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from tesa.clicks import ubi
from tesa.clicks.log import ClickLog, LogWriter
from tesa.clicks.table import read_table
from tesa.corpus.files import open_file
from tesa.errors import TesaError
from tesa.index.elastic.address import is_url, shown
from tesa.index.protocol import Access
from tesa.progress import Progress
from tesa.storage import StrPath

ClickSources = StrPath | Iterable[StrPath]


def read_clicks(
    sources: ClickSources | None, options: Mapping[str, Any], progress: Progress
) -> ClickLog | None:
    """One log from all the sources, or None for none. `options` give the encoding and a server's access."""
    sources = [sources] if isinstance(sources, str | os.PathLike) else list(sources or ())
    if not sources:
        return None
    progress("Reading the clicks", 0, None)
    writer = LogWriter()
    access = cast(Access, {name: options[name] for name in Access.__annotations__ if name in options})
    for source in {each if is_url(each) else Path(each).resolve(): each for each in _files(sources)}.values():
        if is_url(source):
            ubi.read_ubi(ubi.index_records(source, ubi.FIELDS, access), writer)
            continue
        with open_file(Path(source)) as opened:
            file = replace(opened, options={"encoding": options.get("encoding"), "skip_bad": True})
            if ubi.is_json(file):
                ubi.read_ubi(ubi.file_records(file), writer)
            else:
                read_table(file, writer)
        if file.report.bad:
            writer.passed_over["that cannot be read"] += file.report.bad
    log = writer.log()
    if not (log.record >= 0).any():
        raise TesaError(
            f"{', '.join(map(shown, sources))}: the log has no clicks.{passed_over(log)} "
            "With UBI, give both the queries and the events"
        )
    return log


def passed_over(log: ClickLog) -> str:
    return "".join(f" Rows {cause}: {count:,}." for cause, count in sorted(log.passed_over.items()))


def _files(sources: Iterable[StrPath]) -> Iterable[StrPath]:
    """A folder stands for its files."""
    for source in sources:
        if is_url(source) or not Path(source).is_dir():
            yield source
        else:
            yield from sorted(path for path in Path(source).glob("[!.]*") if path.is_file())
