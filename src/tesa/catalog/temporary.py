"""Documents put into an ordinary index on a server, for as long as they are needed."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from tesa.catalog.memory import FIELDS
from tesa.catalog.server import ServerCatalog
from tesa.corpus import Document
from tesa.errors import OptionError
from tesa.index.elastic.address import is_url
from tesa.index.elastic.connection import BUSY, Connection, EngineError, json_lines, tries
from tesa.index.protocol import Access
from tesa.progress import Progress, silent

PREFIX = "tesa-eval-"

_BATCH_RECORDS = 1000
# With one shard, every score rests on the same document frequencies.
_SETTINGS = {"number_of_shards": 1, "number_of_replicas": 0, "refresh_interval": -1}
_PROPERTIES = {name: {"type": "text", "analyzer": "english"} for name in FIELDS}


@contextmanager
def temporary_catalog(
    engine: str,
    documents: Sequence[Document],
    access: Access | None = None,
    progress: Progress = silent,
    *,
    keep_source: bool = False,
) -> Iterator[ServerCatalog]:
    """An index with a new name on the server at `engine`. It is deleted however the block ends.

    Without the records' source the server lists hits faster, but cannot show or aggregate their text.
    """
    if not is_url(engine):
        raise OptionError("engine", "must be a server's URL, such as http://localhost:9200")
    connection = Connection(f"{engine.strip().rstrip('/')}/{PREFIX}{secrets.token_hex(8)}", access or {})
    path = connection.address.path
    mappings = {"_source": {"enabled": keep_source}, "properties": _PROPERTIES}
    try:
        connection.request("PUT", path, {"settings": _SETTINGS, "mappings": mappings}, retry=False)
        for start in range(0, len(documents), _BATCH_RECORDS):
            progress("Loading the engine", start, len(documents))
            _load(connection, documents[start : start + _BATCH_RECORDS])
        connection.request("POST", f"{path}/_refresh")
        yield ServerCatalog(connection)
    except BaseException:
        with suppress(EngineError):  # the first failure says more
            connection.request("DELETE", path, retry=False)
        raise
    connection.request("DELETE", f"{path}?ignore_unavailable=true")


def _load(connection: Connection, documents: Sequence[Document]) -> None:
    """`create` keeps a record that is sent twice from counting twice in the document frequencies."""
    path = f"{connection.address.path}/_bulk?filter_path=items.*.status,items.*.error"
    for last in tries():
        lines = b"".join(
            json_lines({"create": {"_id": document.id}}, {name: getattr(document, name) for name in FIELDS})
            for document in documents
        )
        items = connection.request("POST", path, lines).get("items", ())
        if len(items) != len(documents):
            raise connection.error("the server did not account for every record of a batch")
        again = []
        for document, item in zip(documents, items, strict=True):
            status, error = item["create"]["status"], item["create"].get("error")
            if status in BUSY and not last:
                again.append(document)
            elif error and status != 409:
                raise connection.error(f"the server rejected {document.id!r} ({connection.reason(error)})")
        if not (documents := again):
            return
