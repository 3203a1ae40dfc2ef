"""Finding the records in JSON and JSON Lines, one at a time."""

import io
import json
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any

from tesa.corpus.document import Document, Withdrawal
from tesa.corpus.fields import FieldError, Fields
from tesa.corpus.files import CorpusFile, suffix_of
from tesa.corpus.header import listed
from tesa.corpus.json_scanner import DECODER, TOO_DEEP, Scanner
from tesa.corpus.lines import lines, text_of, undecodable
from tesa.corpus.options import named_fields

RECORD_LISTS = (
    *("dataset", "datasets", "result", "results", "hits", "items", "records"),
    *("data", "features", "response", "docs", "documents"),
)
"""The keys of a list of records, and of the objects on the way to it, as in `result.results`."""
_CATALOGUE_LISTS = ("catalog", "hasPart")  # DCAT's catalogues within a catalogue
_TEXT = {"title", "abstract"}

Item = tuple[int, object]
"""A line, and the value that starts there."""


def documents(file: CorpusFile, values: Iterable[tuple[int, int, object]]) -> Iterator[Document | Withdrawal]:
    """Each value comes after its line, and the number that stands in for a missing id."""
    fields, origin = Fields(named_fields(file.options)), file.origin
    for line, number, value in values:
        if not isinstance(value, dict):
            file.reject(line, "not a JSON object")
            continue
        try:
            yield fields.document(value, number, origin)
        except FieldError as error:
            file.reject(line, str(error))
    fields.check_found(str(file.path))
    for role, key in fields.used:
        file.note_source(role, key)
    if {role for role, _ in fields.used} == {"abstract"}:
        file.remark("Files with no titles (see --title-field)", f"which has {listed(fields.example)}")


def json_lines(file: CorpusFile) -> Iterator[Item]:
    """The number and the value of each line of JSON Lines."""
    for number, line in lines(file):
        if not (text := line.strip()):
            continue
        if not text.isascii() and (cause := undecodable(file, line)):
            file.reject(number, cause)
            continue
        try:
            value, end = DECODER.raw_decode(text)
            if end < len(text):
                raise json.JSONDecodeError("Extra data", text, end)
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            file.reject(number, f"not one whole JSON object on a line ({cause})")
        except (RecursionError, ValueError):
            file.reject(number, TOO_DEEP)
        else:
            yield number, value


def is_json_lines(file: CorpusFile) -> bool:
    """Whether each line is a record, and not a reply that holds records or a part of one."""
    first, _, rest = file.start.partition("\n")
    is_named_so = suffix_of(file.path) in (".jsonl", ".ndjson")
    if not first.startswith("{"):
        return False
    try:
        value = DECODER.decode(first)
    except (ValueError, RecursionError):
        return is_named_so
    lists = {key for key, member in value.items() if isinstance(member, dict | list)}
    roles = Fields(named_fields(file.options)).roles
    if not roles(value) & _TEXT:
        return is_named_so and lists.isdisjoint(RECORD_LISTS)
    return not _holds_records(value, roles) and (is_named_so or bool(rest.strip()))


def _holds_records(value: object, roles: Callable[[object], set[str]]) -> bool:
    """Whether a value is a list of records, a reply or a catalogue, and so is no record itself."""
    if isinstance(value, list):
        return any(roles(item) & _TEXT or _holds_records(item, roles) for item in value)
    if not isinstance(value, dict) or value.keys().isdisjoint(RECORD_LISTS + _CATALOGUE_LISTS):
        return False
    if not roles(value) & {"id", *_TEXT}:
        return _holds_records([value.get(key) for key in RECORD_LISTS + _CATALOGUE_LISTS], roles)
    # Of the objects that hold records, only a DCAT catalogue has a title of its own.
    parts = (part for key in _CATALOGUE_LISTS if isinstance(value.get(key), list) for part in value[key])
    datasets = value["dataset"] if isinstance(value.get("dataset"), list) else []
    return any(_holds_records(each, roles) for each in (datasets, *parts))


def items(file: CorpusFile, *, nested: bool = False) -> Iterator[Item]:
    """The records of each JSON value in the file.

    They are the items of an array, or those of an object's `RECORD_LISTS`. An object with none of
    these is itself a record if it has an id and text. Otherwise its longest list of records is taken.
    With `nested`, an item that holds records is read as a file of it would be.
    """
    with text_of(file) as text:
        yield from _Finder(file, Scanner(file, text), nested).records()


class _Finder:
    def __init__(self, file: CorpusFile, scanner: Scanner, nested: bool) -> None:
        self._file, self._scanner, self._nested = file, scanner, nested
        self._roles = Fields(named_fields(file.options)).roles

    def records(self) -> Iterator[Item]:
        while start := self._scanner.peek():
            line = self._scanner.line
            try:
                if start == "[":
                    yield from self.array()
                elif (rest := (yield from self.members())) is not None:
                    yield from ((line, record) for record in self.likeliest(rest))
            except RecursionError as error:
                raise self._file.error(line, TOO_DEEP) from error

    def array(self) -> Iterator[Item]:
        for _ in self._scanner.members("[", "]"):
            for line, source, value in self._value():
                if self._nested and _holds_records(value, self._roles):
                    inner = Scanner(self._file, io.StringIO(source), line)
                    yield from _Finder(self._file, inner, nested=True).records()
                else:
                    yield line, value

    def members(self) -> Generator[Item, None, dict[str, Any] | None]:
        """Yield the records in the usual lists. If there is no such list, return the whole object."""
        scanner, rest, has_lists = self._scanner, dict[str, Any](), False
        for _ in scanner.members("{", "}"):
            key = str(scanner.value()[2])
            scanner.take(":")
            start = scanner.peek()
            if key in RECORD_LISTS and start == "{":
                rest[key] = yield from self.members()
                has_lists |= rest[key] is None
            elif key in RECORD_LISTS + _CATALOGUE_LISTS and start == "[":
                yield from self.array() if key in RECORD_LISTS else self._catalogues()
                has_lists = True
            else:
                rest.update((key, value) for _, _, value in self._value())
        if has_lists:
            self._count_others(rest, None)
        return None if has_lists else rest

    def likeliest(self, whole: dict[str, Any]) -> list[Any]:
        """The records of an object that has no usual list."""
        roles = self._roles(whole)
        if roles & _TEXT and "id" in roles:
            return [whole]
        for key in () if roles & _TEXT else RECORD_LISTS:
            if isinstance(whole.get(key), dict):
                return self.likeliest(whole[key])
        # In an object that has text of its own, a list of bare names is its authors or its tags.
        least = len(_TEXT) if roles & _TEXT else 1
        lists = (each for each in whole.values() if isinstance(each, list))
        with_text = (each for each in lists if any(len(self._roles(item) & _TEXT) >= least for item in each))
        longest = max(with_text, key=len, default=[whole])
        self._count_others(whole, longest)
        return longest

    def _catalogues(self) -> Iterator[Item]:
        for _ in self._scanner.members("[", "]"):
            is_object, line = self._scanner.peek() == "{", self._scanner.line
            if ((yield from self.members()) if is_object else self._scanner.value()) is not None:
                self._file.remark("Catalogues within a catalogue that list no datasets", line)

    def _count_others(self, members: dict[str, Any], taken: Any) -> None:
        for key, value in members.items():
            others = value if isinstance(value, list) and value is not taken else []
            if count := sum(self._roles(item) >= _TEXT for item in others):
                self._file.remark("Records passed over in other lists", repr(key), count)

    def _value(self) -> Iterator[tuple[int, str, object]]:
        """The next value after its line and its text, unless its bytes are bad."""
        line, source, value = self._scanner.value()
        if cause := undecodable(self._file, source):
            sound = re.split("[\ud800-\udfff]", source, maxsplit=1)[0]
            self._file.reject(line + sound.count("\n"), cause)
        else:
            yield line, source, value
