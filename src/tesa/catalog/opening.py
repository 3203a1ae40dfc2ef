"""Opening a catalogue by its target: files, an embedded index, or the URL of an index on a server."""

import os
from collections.abc import Sequence
from pathlib import Path

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH
from tesa.catalog.memory import MemoryCatalog
from tesa.catalog.protocol import Browsable
from tesa.catalog.recovering import recover
from tesa.corpus import Deletion, Document, Report, read
from tesa.errors import OptionError, TesaError
from tesa.index.elastic.address import is_url
from tesa.index.embedded import EmbeddedIndex, is_index
from tesa.query.fields import DEFAULT_FIELDS
from tesa.storage import StrPath

_TIMEOUT = 5.0  # someone is waiting for the page


def open_catalog(
    targets: StrPath | Sequence[StrPath],
    title_field: str | None = None,
    abstract_field: str | None = None,
    fields: Sequence[str] = (),
    language: Language = ENGLISH,
    id_field: str | None = None,
) -> tuple[Browsable, tuple[str, ...]]:
    """The catalogue, and the fields that hold its titles and abstracts.

    Of an index on a server, only those two and `fields` can be searched.
    """
    targets = [targets] if isinstance(targets, str | os.PathLike) else targets
    if len(targets) > 1 and any(is_url(target) or is_index(target) for target in targets):
        raise OptionError("catalog", "an index must be the only source")
    if id_field and (is_url(targets[0]) or is_index(targets[0])):
        raise OptionError("id_field", "applies only to a catalogue in files")
    if is_url(url := targets[0]):
        from tesa.catalog.remote import RemoteCatalog
        from tesa.index.elastic.connection import Connection

        timeout = None if os.environ.get("TESA_ES_TIMEOUT") else _TIMEOUT
        shown = title_field or "title", abstract_field or "abstract"
        return RemoteCatalog(Connection(url, {"timeout": timeout}, patient=False), *shown, fields), shown
    name = ", ".join(Path(target).name for target in targets)
    if is_index(targets[0]):
        if title_field or abstract_field:
            option = "title_field" if title_field else "abstract_field"
            raise OptionError(option, "does not apply to an embedded index")
        recovered = list(recover(EmbeddedIndex.open(targets[0]).analyzed()))
        return MemoryCatalog(recovered, language, name), DEFAULT_FIELDS

    report = Report()
    documents: dict[str, Document] = {}
    for record in read(
        targets, report, title_field=title_field, abstract_field=abstract_field, id_field=id_field
    ):
        documents.pop(record.key, None)
        if not isinstance(record, Deletion):
            documents[record.key] = record
    if not documents:
        raise TesaError(f"the catalogue has no records: {report.summary()}")
    return MemoryCatalog(list(documents.values()), language, name), DEFAULT_FIELDS
