"""What tesa writes into the mapping of an index that it made.

The name in the URL is an alias. Each run of `tesa index` makes a new index behind it, a generation,
which never changes once the alias points to it.
"""

from dataclasses import asdict, dataclass, field
from typing import Self

from tesa.es_mappings.corpus import Json
from tesa.index.elastic.connection import Connection

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Generation:
    index: str
    alias: str
    documents: int = 0
    mean_lengths: dict[str, float] = field(default_factory=dict)
    next_number: int = 0
    """No later generation uses a number again, so a handle never comes to mean another document."""
    language: str = "en"
    analysis_version: int = 1

    @classmethod
    def read(cls, connection: Connection, index: str, description: Json) -> Self:
        facts = mark(description)
        if facts.get("format") != FORMAT_VERSION:
            raise connection.error(
                f"the index has format {facts.get('format')} and this release reads {FORMAT_VERSION}; "
                "index the corpus again with --replace"
            )
        if not facts["documents"]:
            raise connection.error("the index is still being written, or its writing was cut short")
        return cls(index, **{name: value for name, value in facts.items() if name in cls.__annotations__})

    def to_meta(self) -> Json:
        facts = {name: value for name, value in asdict(self).items() if name != "index"}
        return {"_meta": {"tesa": {"format": FORMAT_VERSION, **facts}}}


def mark(description: Json) -> Json:
    """What tesa wrote into an index's mapping: nothing, if the index is someone else's."""
    found = description["mappings"].get("_meta", {}).get("tesa")
    return found if isinstance(found, dict) else {}


def describe(connection: Connection, path: str) -> dict[str, Json]:
    """The server's description of each index behind a name."""
    described = connection.request("GET", path)
    if not all(isinstance(value, dict) and "mappings" in value for value in described.values()):
        raise connection.not_an_engine()
    return described


def mappings(connection: Connection) -> dict[str, Json]:
    """The mapping of each index that the connection's URL names."""
    return describe(connection, f"{connection.address.path}/_mapping")


def current(connection: Connection, described: dict[str, Json]) -> Generation | None:
    """The generation that the URL names. Another alias may have a filter, so it counts as foreign."""
    for index, description in described.items():
        facts = mark(description)
        if len(described) == 1 and facts and connection.address.index in (index, facts.get("alias")):
            return Generation.read(connection, index, description)
    return None
