"""Documents put into an ordinary index on a server, for as long as they are needed."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from tesa.catalog.memory import FIELDS
from tesa.catalog.server import ServerCatalog
from tesa.corpus import Document
from tesa.errors import OptionError
from tesa.index.elastic.address import is_url
from tesa.index.elastic.bulk import Action, Loader
from tesa.index.elastic.connection import Connection, EngineError, json_lines
from tesa.index.elastic.serverless import put_settings
from tesa.index.protocol import Access
from tesa.progress import Progress, silent

PREFIX = "tesa-eval-"

_PROGRESS_STEP = 1000  # records
# With one shard, every score rests on the same document frequencies.
_SETTINGS = {"number_of_shards": 1, "number_of_replicas": 0, "refresh_interval": -1}


@contextmanager
def temporary_catalog(
    engine: str,
    documents: Sequence[Document],
    access: Access | None = None,
    progress: Progress = silent,
    *,
    keep_source: bool = False,
    analyzer: str = "english",
) -> Iterator[ServerCatalog]:
    """An index with a new name on the server at `engine`. It is deleted however the block ends.

    Without the records' source the server lists hits faster, but cannot show or aggregate their text.
    """
    if not is_url(engine):
        raise OptionError("engine", "must be a server's URL, such as http://localhost:9200")
    connection = Connection(f"{engine.strip().rstrip('/')}/{PREFIX}{secrets.token_hex(8)}", access or {})
    path = connection.address.path
    properties = {name: {"type": "text", "analyzer": analyzer} for name in FIELDS}
    mappings = {"_source": {"enabled": keep_source}, "properties": properties}
    try:
        put_settings(connection, path, {"settings": _SETTINGS, "mappings": mappings}, retry=False)
        Loader(connection, path).load(_actions(documents, progress))
        connection.request("POST", f"{path}/_refresh")
        yield ServerCatalog(connection)
    except BaseException:
        with suppress(EngineError):  # the first failure says more
            connection.request("DELETE", path, retry=False)
        raise
    connection.request("DELETE", f"{path}?ignore_unavailable=true")


def _actions(documents: Sequence[Document], progress: Progress) -> Iterator[Action]:
    """`create` keeps a record that is sent twice from counting twice in the document frequencies."""
    for done, document in enumerate(documents):
        if done % _PROGRESS_STEP == 0:
            progress("Loading the engine", done, len(documents))
        source = {name: getattr(document, name) for name in FIELDS}
        yield Action(document.id, json_lines({"create": {"_id": document.id}}, source))
