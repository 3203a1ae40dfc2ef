"""Finding out what kind of index a URL names."""

from tesa.index.elastic.connection import Connection, EngineError
from tesa.index.elastic.foreign import ForeignIndex
from tesa.index.elastic.generation import current, mappings
from tesa.index.elastic.stored import ElasticIndex
from tesa.index.protocol import Access, Index

_WRONG_KIND = (
    "the wrong kind of index: it is not a corpus that tesa wrote, so only `tesa build` can use it; "
    "make one with `tesa index FILE... --to URL`"
)


def open_url(url: str, title_field: str | None, abstract_field: str | None, access: Access) -> Index:
    connection = Connection(url, access, patient=access.get("timeout") is None)
    chosen = {role: name for role, name in [("title", title_field), ("abstract", abstract_field)] if name}
    try:
        described = mappings(connection)
    except EngineError as error:
        if error.status != 403:
            raise
        # The right to read documents is enough for building, and does not include the mapping.
        return ForeignIndex(connection, {}, chosen, unfit=error)
    if not described:
        raise connection.error("no such index")
    if not chosen and (generation := current(connection, described)):
        return ElasticIndex(connection, generation)
    return ForeignIndex(connection, described, chosen, unfit=connection.error(_WRONG_KIND))
