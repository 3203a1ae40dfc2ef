"""Synonym files of Solr and Elasticsearch: `a, b` goes both ways, and `a => b` one way."""

import re
from collections.abc import Iterator

from tesa.analysis.language import Language
from tesa.corpus.files import CorpusFile
from tesa.corpus.lines import list_lines
from tesa.thesauri.entry import Entry
from tesa.thesauri.names import distinct

_PIECE = re.compile(r"\\(?P<escaped>.)|\|\s*(?P<weight>[0-9]++\.?[0-9]*+|\.[0-9]+)\s*(?=,|=>|$)|=>|.")
_OTHER_SEPARATOR = re.compile(r"[;\t]\s*[^\s;]")


def read(file: CorpusFile, language: Language) -> Iterator[Entry]:
    for number, line in list_lines(file):
        if not line or line.startswith("#"):
            continue
        sides, weights = _sides(line)
        if len(sides) == 1 and len(sides[0]) == 1 and _OTHER_SEPARATOR.search(line):
            raise file.error(number, "synonyms are separated by commas, not by semicolons or tabs")
        if len(sides) > 2:
            raise file.error(number, "a rule may have only one =>")
        if len(sides) == 2 and not all(sides):
            raise file.error(number, "=> needs a term on each side")
        if any(weight > 1 for weight in weights.values()):
            file.remark("Lines with a weight above 1, which counts as 1", number)
        entries = list(
            _entries(number, distinct(sides[0], language), distinct(sides[-1], language), language)
        )
        if not entries:
            file.remark("Lines passed over, having no two different terms", number)
        for entry in entries:
            lighter = ((name, weights[name]) for name in entry.names if weights.get(name, 1) < 1)
            yield entry._replace(weights=tuple(lighter))


def _sides(line: str) -> tuple[list[list[str]], dict[str, float]]:
    r"""The terms on each side of `=>`, and the weights of those that have one.

    >>> _sides(r"a\, b, c => d|0.8")
    ([['a, b', 'c'], ['d']], {'d': 0.8})
    """
    sides, weights = [[""]], {}
    for piece in _PIECE.finditer(line):
        if piece[0] == "=>":
            sides.append([""])
        elif piece[0] == ",":
            sides[-1].append("")
        elif piece["weight"]:
            weights[" ".join(sides[-1][-1].split())] = float(piece["weight"])
        else:
            sides[-1][-1] += piece["escaped"] or piece[0]
    return [[term.strip() for term in side if term.strip()] for side in sides], weights


def _entries(line: int, left: tuple[str, ...], right: tuple[str, ...], language: Language) -> Iterator[Entry]:
    """Terms on both sides lead to one another. A term on the right alone leads nowhere, so stands alone."""
    typed = set(map(language.name_key, left))
    mutual = tuple(term for term in right if language.name_key(term) in typed)
    if mutual and len(left) > 1:
        yield Entry(str(line), mutual, aliases=left)
    for n, term in enumerate(right, 1):
        if left and term not in mutual:
            yield Entry(f"{line}.{n}", (term,), aliases=left)
