"""OBO 1.0 to 1.4. Only an `EXACT` synonym is a name; one of another scope is an entry of its own.

HPO marks what patients say as `layperson`. Such a synonym stands for its term even where it is only
`RELATED`, as `high blood pressure` is to `hypertension`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from tesa.analysis.language import Language
from tesa.corpus.files import CorpusFile
from tesa.corpus.lines import list_lines
from tesa.thesauri.entry import Entry

Tags = defaultdict[str, list[tuple[int, str]]]
"""For each tag of a stanza, its lines' numbers and values."""

_SYNONYM_TAGS = ("synonym", "exact_synonym", "narrow_synonym", "broad_synonym", "related_synonym")
_QUOTED = re.compile(r'"((?:\\.|[^"\\])*)"\s*(EXACT|NARROW|BROAD|RELATED)?\s*(layperson\b)?')
_MODIFIERS = r'\{[^{}=]*=(?:\\.|"(?:\\.|[^"\\])*+"|[^{}"\\])*+\}'
_TRAILER = re.compile(rf"(?:^|\s)(?:!.*|(?:{_MODIFIERS}\s*+){{1,9}}(?:!.*)?)$")  # a comment, or modifiers
_ESCAPE = re.compile(r"\\(.)")


def read(file: CorpusFile, language: Language) -> Iterator[Entry]:
    for line, tags in _terms(file):
        if not (ids := _values(tags, "id")):
            raise file.error(line, "the term has no id")
        if "true" in _values(tags, "is_obsolete"):
            file.remark("Obsolete terms passed over", line)
        else:
            yield from _entries(file, ids[0], tags)


def _terms(file: CorpusFile) -> Iterator[tuple[int, Tags]]:
    start = 0
    tags: Tags = defaultdict(list)
    for number, line in chain(list_lines(file), [(0, "[End]")]):
        if line.startswith("[") and "]" in line:
            if start:
                yield start, tags
            start, tags = number if line.startswith("[Term]") else 0, defaultdict(list)
        elif line and not line.startswith(("!", "#")):
            tag, colon, value = line.partition(":")
            if not colon:
                raise file.error(number, f"expected `tag: value` or a stanza's name, not {line[:40]!r}")
            tags[tag].append((number, value.strip()))


def _entries(file: CorpusFile, id: str, tags: Tags) -> Iterator[Entry]:
    gloss = next((_quoted(file, *found)[0] for found in tags["def"]), "")
    yield Entry(id, tuple(_values(tags, "name")), broader=tuple(_values(tags, "is_a")), gloss=gloss)
    for tag in _SYNONYM_TAGS:
        for line, value in tags[tag]:
            name, scope, lay = _quoted(file, line, value)
            scope, other = scope or tag.partition("_")[0].upper(), f"{id}/{name}"
            if scope == "EXACT":
                yield Entry(id, (name,), lay=(name,) if lay else ())
            elif scope == "RELATED" and lay:
                yield Entry(id, (), aliases=(name,))
            elif scope == "NARROW":
                yield Entry(other, (name,), broader=(id,))
            elif scope == "BROAD":
                yield from (Entry(other, (name,)), Entry(id, (), broader=(other,)))
            else:
                yield from (Entry(other, (name,), related=(id,)), Entry(id, (), related=(other,)))


def _values(tags: Tags, tag: str) -> list[str]:
    return [plain for _, value in tags[tag] if (plain := _unescaped(_TRAILER.sub("", value)))]


def _quoted(file: CorpusFile, line: int, value: str) -> tuple[str, str | None, bool]:
    """The text in quotes, the scope that follows it, and whether it is marked `layperson`."""
    if not (match := _QUOTED.match(value)):
        raise file.error(line, f"expected a text in double quotes, not {value[:40]!r}")
    return _unescaped(match[1]), match[2], bool(match[3])


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: " " if match[1] in "ntW" else match[1], text).strip()
