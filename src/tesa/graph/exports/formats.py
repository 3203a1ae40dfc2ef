"""The table of formats, and writing one of them."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import IO

from tesa.errors import OptionError, TesaError
from tesa.graph.exports import elasticsearch, gexf, graphml, node_link, querqy, skos, solr, spreadsheet
from tesa.graph.exports.selection import Exported, Selection, Write
from tesa.storage import StrPath, replacing

FORMATS: dict[str, Callable[[Selection, Write], Exported]] = {
    "solr": solr.export,
    "elasticsearch": elasticsearch.export,
    "querqy": querqy.export,
    "graphml": graphml.export,
    "gexf": gexf.export,
    "json": node_link.export,
    "skos": skos.export,
    "csv": spreadsheet.export,
}


def export(selection: Selection, target: StrPath | IO[bytes], format: str) -> Exported:
    if format not in FORMATS:
        raise OptionError("format", f"{format!r} is not one of {', '.join(FORMATS)}")
    if not isinstance(target, str | os.PathLike):
        return FORMATS[format](selection, lambda text: target.write(text.encode()))
    if Path(target).exists() and not Path(target).is_file():
        raise TesaError(f"{target}: cannot be written: it is not a regular file")
    with replacing(target) as file:
        return export(selection, file, format)
