"""Writing a corpus to a server: into a draft, which takes the alias in one step when it is complete."""

import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from tesa.analysis.language import Language
from tesa.analysis.languages import stored_language
from tesa.corpus import Deletion, Document, Report
from tesa.errors import OptionError, TesaError
from tesa.es_mappings import corpus
from tesa.es_mappings.corpus import Json
from tesa.index.analyzed import same_language, with_language
from tesa.index.elastic.bulk import Action, Loader
from tesa.index.elastic.connection import Connection, EngineError, json_lines
from tesa.index.elastic.documents import identity, to_source
from tesa.index.elastic.generation import Generation, describe, mark
from tesa.index.elastic.serverless import put_settings
from tesa.index.elastic.summary import shared_ids, sizes
from tesa.index.protocol import Access, Mode
from tesa.progress import Progress

_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,199}")
_MOST_SHARDS = 1024  # the server's limit
_INHERITED = ("number_of_shards", "number_of_replicas", "auto_expand_replicas")


def write_url(
    records: Iterable[Document | Deletion],
    url: str,
    mode: Mode,
    language: Language | None,
    shards: int | None,
    access: Access,
    report: Report,
    progress: Progress,
) -> None:
    """Index `records` at a URL. What it held stays whole, and searchable, until the new index is."""
    if shards is not None and (type(shards) is not int or not 1 <= shards <= _MOST_SHARDS):
        raise OptionError("shards", f"must be a whole number from 1 to {_MOST_SHARDS}, not {shards!r}")
    connection = Connection(url, access)
    name = connection.address.index
    if not _NAME.fullmatch(name):
        raise connection.error("an index's name takes up to 200 lower-case letters, digits, '.', '_' and '-'")
    old = _replaceable(connection, mode)
    base = Generation.read(connection, *old) if old and mode == "append" else None
    layout = _layout(old[1] if old else None, shards, base is not None)
    stored = same_language(stored_language(vars(base)), language) if base else None
    records, language = with_language(records, stored or language)
    _discard_leftovers(connection)

    draft = Generation(f"{name}-tesa-{secrets.token_hex(6)}", name, **language.stored)
    try:
        _create(connection, draft, base, layout)
        actions = _VersionedActions(mark(old[1]).get("next_number", 0) if old else 0, language)
        loader = Loader(connection, f"/{_write_alias(draft.index)}", require_alias=True)
        loader.load(map(actions.of, records))
        progress("Finishing the index", 0, None)
        documents, mean_lengths = sizes(connection, draft.index)
        report.deleted = loader.deleted
        report.revised = (base.documents if base else 0) + actions.written - loader.deleted - documents
        if not documents:
            raise TesaError(f"no documents to work with: {report.summary()}")
        report.documents = documents
        report.shared_ids = shared_ids(connection, draft.index)
        whole = replace(
            draft, documents=documents, mean_lengths=mean_lengths, next_number=actions.next_number
        )
        _publish(connection, whole, old)
    except BaseException:
        with suppress(EngineError):  # then the next run discards it
            _discard(connection, draft.index)
        raise


class _VersionedActions:
    """Makes bulk actions with rising versions, so that one that is sent twice or late does no harm."""

    def __init__(self, next_number: int, language: Language) -> None:
        self._language = language
        self.next_number = next_number
        self.written = 0

    def of(self, record: Document | Deletion) -> Action:
        number = self.next_number
        self.next_number += 1
        target = {"_id": identity(record), "version": number, "version_type": "external_gte"}
        if isinstance(record, Deletion):
            return Action(record.key, json_lines({"delete": target}))
        self.written += 1
        return Action(record.key, json_lines({"index": target}, to_source(record, number, self._language)))


def _write_alias(draft: str) -> str:
    """The alias through which a draft is written. To publish or discard a draft, one must take it away."""
    return f"{draft}-draft"


def _replaceable(connection: Connection, mode: Mode) -> tuple[str, Json] | None:
    """The name and description of the generation at the URL, if there is one."""
    name = connection.address.index
    described = describe(connection, f"/{name}?ignore_unavailable=true&expand_wildcards=all")
    for index, description in described.items():
        if len(described) > 1 or not _is_ours(name, index, description):
            raise connection.error("tesa did not make this index or alias, and will not change it")
        if mode == "create":
            raise connection.error("the index exists; pass --append or --replace")
        return index, description
    return None


def _is_ours(name: str, index: str, description: Json) -> bool:
    """Whether tesa made this index for the alias. Someone's copy of it has the mark, but not the name."""
    named = re.fullmatch(rf"{re.escape(name)}-tesa-[0-9a-f]{{12}}", index)
    return named is not None and mark(description).get("alias") == name


def _layout(old: Json | None, shards: int | None, appending: bool) -> Json:
    """The settings for shards and replicas, which stay as the operator left them."""
    before = old["settings"]["index"] if old else {}
    layout = {name: before[name] for name in _INHERITED if name in before}
    if shards and appending and shards != int(layout.get("number_of_shards", shards)):
        raise OptionError(
            "shards", f"the index has {layout['number_of_shards']}; only --replace changes that"
        )
    return layout | ({"number_of_shards": shards} if shards else {})


def _create(connection: Connection, draft: Generation, base: Generation | None, layout: Json) -> None:
    """Create the draft. For an append it is a clone, which shares the old files and costs no indexing."""
    # A deletion must be remembered for as long as an earlier record can still be sent again.
    settings = layout | {"refresh_interval": "-1", "gc_deletes": "1h"}
    body: Json
    if base:
        path, body = f"/{base.index}/_clone/{draft.index}", {"settings": settings | {"blocks.write": False}}
    else:
        path = f"/{draft.index}"
        body = {"settings": corpus.settings() | settings, "mappings": corpus.mappings() | draft.to_meta()}
    try:
        put_settings(connection, path, body | {"aliases": {_write_alias(draft.index): {}}})
    except EngineError as error:
        if base and error.kind == "api_not_available_exception":
            problem = "this server cannot clone an index, as --append must; index all files with --replace"
            raise connection.error(problem) from error
        if error.kind != "resource_already_exists_exception":  # by a try whose answer was lost
            raise


def _publish(connection: Connection, new: Generation, old: tuple[str, Json] | None) -> None:
    connection.request("PUT", f"/{new.index}/_mapping", new.to_meta())
    sealed = {"blocks.write": True, "refresh_interval": None, "gc_deletes": None}
    put_settings(connection, f"/{new.index}/_settings", {"settings": sealed})
    # An alias has one write index at most, so of two runs that create it one fails.
    aliases = (old[1]["aliases"] if old else {}) | {new.alias: {"is_write_index": True}}
    actions = [
        {"remove": {"index": new.index, "alias": _write_alias(new.index), "must_exist": True}},
        *({"add": {"index": new.index, "alias": alias, **how}} for alias, how in aliases.items()),
        *([{"remove_index": {"index": old[0]}}] if old else []),
    ]
    try:
        connection.request("POST", "/_aliases", {"actions": actions})
    except EngineError as error:
        if new.index in describe(connection, f"/{new.alias}?ignore_unavailable=true"):
            return  # by a try whose answer was lost
        if error.status == 404 or error.kind == "illegal_state_exception":
            raise connection.error("another run took over the writing of this index") from error
        raise


def _discard_leftovers(connection: Connection) -> None:
    name = connection.address.index
    for index, description in describe(connection, f"/{name}-tesa-*").items():
        if _is_ours(name, index, description) and _write_alias(index) in description["aliases"]:
            _discard(connection, index)


def _discard(connection: Connection, draft: str) -> None:
    try:
        connection.request("DELETE", f"/{draft}/_alias/{_write_alias(draft)}", retry=False)
    except EngineError as error:
        if error.status != 404:
            raise
    else:
        connection.request("DELETE", f"/{draft}", retry=False)
