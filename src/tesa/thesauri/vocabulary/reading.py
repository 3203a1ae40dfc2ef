"""Reading the vocabulary's text files into concepts."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tesa.errors import TesaError

FOLDER = Path(__file__).parent

_LABELS = ("everyday", "typed", "narrower", "related", "sense")


class Concept(NamedTuple):
    """One line. Its names are without their `?`."""

    topic: str
    """The folder and the file, as in `health/digestion`."""
    line: int
    ambiguous: frozenset[str]
    """The names that end in `?`."""
    formal: list[str]
    everyday: list[str]
    typed: list[str]
    narrower: list[str]
    related: list[str]
    sense: list[str]


def vocabulary_files() -> list[Path]:
    return sorted(FOLDER.glob("*/*.txt"))


def read_vocabulary() -> Iterator[Concept]:
    for path in vocabulary_files():
        for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
            if line.strip() and not line.lstrip().startswith("#"):
                yield _concept(path, number, line)


def _concept(path: Path, number: int, line: str) -> Concept:
    first, *rest = line.split("|")
    parts = {"formal": first}
    for part in rest:
        label, _, names = map(str.strip, part.partition(":"))
        if label not in _LABELS or label in parts:
            raise TesaError(f"{path}, line {number}: {label!r} is repeated, or none of {', '.join(_LABELS)}")
        parts[label] = names
    written = [list(map(str.strip, parts[p].split(","))) if p in parts else [] for p in ("formal", *_LABELS)]
    plain = [[name.removesuffix("?") for name in names] for names in written]
    if not all(map(all, plain)):
        raise TesaError(f"{path}, line {number}: a name is empty")
    ambiguous = frozenset(name[:-1] for names in written for name in names if name.endswith("?"))
    return Concept(f"{path.parent.name}/{path.stem}", number, ambiguous, *plain)
