"""Reading what a user typed. Nothing is a syntax error: what is no operator is text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH
from tesa.query.tree import Match

_DEEPEST = 6  # brackets below this depth only separate words

_BOUND = r'(?:\*|[\w.:+/|-]{1,64}|"[\w .:+/-]{1,64}")'
_RANGE = rf"[\[{{]\ ?{_BOUND}\ +TO\ +{_BOUND}\ ?[\]}}]"
_PIECE = re.compile(
    r"""
    (?P<sign> (?<![^\s(]) [-+] (?=[^\W\d]|["“(@]) )?
    (?: (?P<field>
            [a-z][A-Za-z0-9_]{0,63} (?:\.[a-z][A-Za-z0-9_]{0,63}){0,4}
            (?= : (?: [\w"“(] | [<>]=?-?\w | \*(?![^\s)]) ) )
          | _exists_ (?= :\w )
          | [A-Za-z_@][A-Za-z0-9_.]{0,199} (?= :RANGE )  # no prose looks like this, so any name will do
    ) : )?
    (?: ["“] (?P<quoted> [^"“”]+ ) ["”] | (?P<range> RANGE ) | (?P<bracket> [()] ) | (?P<word> [^\s()]+ ) )
    """.replace("RANGE", _RANGE),
    re.VERBOSE,
)
# Every operator, sign, quotation, field, range and wildcard has one of these.
_MAYBE_SYNTAX = re.compile(r"""AND|OR|NOT|TO|(?<![^\s(])[-+]|["“:*?]""")
_CHUNK = re.compile(r"\S+")
_NAME = re.compile(r"[\w.]{1,200}")
_COMPARISON = re.compile(rf"([<>]=?)({_BOUND})")
_AS_RANGE = {">": "{%s TO *]", ">=": "[%s TO *]", "<": "[* TO %s}", "<=": "[* TO %s]"}
_WILDCARD = re.compile(r"\w{1,40}(?:[*?]\w{0,20}){1,5}")
_MOST_STARS = 2  # each one multiplies an engine's work


class Text(NamedTuple):
    """A stretch of the query that may be expanded."""

    start: int
    end: int

    def chunks(self, query: str) -> list[re.Match[str]]:
        """Its pieces between spaces."""
        return list(_CHUNK.finditer(query, self.start, self.end))


class Clause(NamedTuple):
    content: "Text | Match | Group"
    """A `Match` is kept as typed: a quotation, a field, a range or a wildcard."""
    required: bool = False


class Group(NamedTuple):
    alternatives: list[list[Clause]]
    """Joined by OR."""
    excluded: list[Clause]


def parse(query: str, syntax: str = "default", language: Language = ENGLISH) -> Group:
    """
    >>> parse("diabetes -insulin").excluded
    [Clause(content=Text(start=10, end=17), required=False)]
    """
    if syntax != "default" or not _MAYBE_SYNTAX.search(query):
        return _as_text(query)
    pieces = list(_PIECE.finditer(query))
    operators = {n for n in range(len(pieces)) if _is_operator(pieces, n)}
    brackets = bool(operators) or any(p["sign"] or (p["field"] and p["bracket"]) for p in pieces)
    if not brackets and not any(map(_literal, pieces)):
        return _as_text(query)
    return _Parser(pieces, operators, brackets, language).group(0, None)


def _as_text(query: str) -> Group:
    return Group([[Clause(Text(0, len(query)))]], [])


def contents(group: Group, *, excluded: bool = False) -> Iterator[tuple[Text | Match, bool]]:
    """The parts of a query, brackets opened, each with whether it is excluded."""
    wanted = [(clause, excluded) for clauses in group.alternatives for clause in clauses]
    for (content, _), negated in wanted + [(clause, True) for clause in group.excluded]:
        if isinstance(content, Group):
            yield from contents(content, excluded=negated)
        else:
            yield content, negated


def _is_operator(pieces: list[re.Match[str]], n: int) -> bool:
    """AND and OR need something on each side, and NOT needs something after it."""
    word = pieces[n][0]
    if word not in ("AND", "OR", "NOT") or n + 1 == len(pieces) or pieces[n + 1][0] in (")", "AND", "OR"):
        return False
    return word == "NOT" or (n > 0 and pieces[n - 1]["bracket"] != "(")


def _literal(piece: re.Match[str], field: str | None = None) -> Match | None:
    fields = (name,) if (name := piece["field"] or field) else ()
    if piece["quoted"]:
        return Match(piece["quoted"], "phrase", fields=fields)
    if piece["range"]:
        return Match(piece["range"], "range", fields=fields)
    if not (word := piece["word"]):
        return None
    if word == "*:*":
        return Match(word, "everything")
    if name == "_exists_":
        return Match("*", "wildcard", fields=(word,)) if _NAME.fullmatch(word) else None
    if fields and (compared := _COMPARISON.fullmatch(word)):
        return Match(_AS_RANGE[compared[1]] % compared[2], "range", fields=fields)
    pattern = word.rstrip(",.;?!")  # a question mark that ends a word ends a question
    if (_WILDCARD.fullmatch(pattern) and pattern.count("*") <= _MOST_STARS) or (fields and word == "*"):
        return Match(pattern, "wildcard", fields=fields)
    return Match(word, "phrase", fields=fields) if fields else None


def _required(clause: Clause, language: Language) -> Clause:
    """The clause as a required one, unless it is a quotation of stop words, which would find nothing."""
    content = clause.content
    if (
        isinstance(content, Match)
        and content.kind == "phrase"
        and not (content.fields or language.stems(content.text))
    ):
        return clause
    return clause._replace(required=True)


class _Parser:
    def __init__(
        self, pieces: list[re.Match[str]], operators: set[int], brackets: bool, language: Language
    ) -> None:
        self._language = language
        self._pieces = enumerate(pieces)
        self._operators, self._brackets = operators, brackets

    def group(self, depth: int, field: str | None) -> Group:
        group = Group([[]], [])
        negate = conjoin = in_text = after_exclusion = False
        too_deep = 0
        for n, piece in self._pieces:
            clauses = group.alternatives[-1]
            if n in self._operators:
                negate, in_text = piece[0] == "NOT", False
                if piece[0] == "OR":
                    group.alternatives.append([])
                conjoin = conjoin or piece[0] == "AND"
                continue

            content: Text | Match | Group | None = _literal(piece, field)
            if piece["bracket"] and self._brackets:
                in_text = False
                if piece["bracket"] == ")":
                    if depth and not too_deep:
                        break
                    too_deep = max(too_deep - 1, 0)
                    continue
                if depth == _DEEPEST:
                    too_deep += 1
                    negate = negate or piece["sign"] == "-"
                    continue
                content = self.group(depth + 1, piece["field"] or field)
            elif content is None:
                content = Text(piece.start("word" if piece["word"] else "bracket"), piece.end())

            if conjoin and clauses and not after_exclusion:
                clauses[-1] = _required(clauses[-1], self._language)
            last = clauses[-1].content if clauses else None
            after_exclusion = negate or piece["sign"] == "-"
            if after_exclusion:
                group.excluded.append(Clause(content))
            elif isinstance(content, Group) and not content.alternatives:
                group.excluded.extend(content.excluded)  # by themselves they would match nearly everything
                after_exclusion = True
            elif in_text and not piece["sign"] and isinstance(content, Text) and isinstance(last, Text):
                clauses[-1] = clauses[-1]._replace(content=Text(last.start, content.end))
            elif conjoin or piece["sign"] == "+":
                clauses.append(_required(Clause(content), self._language))
            else:
                clauses.append(Clause(content))
            in_text = isinstance(content, Text) and not (negate or piece["sign"])
            negate = conjoin = False
        return Group([clauses for clauses in group.alternatives if clauses], group.excluded)
