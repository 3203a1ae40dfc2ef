"""The stretches of plain words in a `query_string` or a `simple_query_string`.

tesa works out only which words of a stretch are required. For the rest it writes the string again, with a
clause that always matches in place of the words. That is what a record must satisfy where an added term
stands for them, and the engine reads it as it reads the caller's string:

    flu shots AND state:TX -draft    ->    *:* *:* AND state:TX -draft
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tesa.rewriter.text_clauses import TextClause, number

LONGEST_STRING = 20_000  # characters
_DEEPEST = 20  # brackets
_MOST_MET = 8  # needs that one word meets, so that a long string's needs stay in proportion

_TERM = r"""(?:\\.|[^\s\\+\-!():^\[\]"{}~/])(?:\\.|[^\s\\!():^\[\]"{}~/])*+"""
_TOKEN = re.compile(
    rf"""\s*+(?:
        (?P<join> (?:AND|OR|&&|\|\|) (?![^\s!():^\[\]"{{}}~/]) )
      | (?P<sign> NOT (?![^\s!():^\[\]"{{}}~/]) | [-+!](?!\s) )
      | (?P<field> {_TERM} ) \s*+ :
      | (?P<open> \( )
      | (?: (?P<close> \) ) | (?P<word> {_TERM} | [-+!] ) | (?P<other>
            "(?:\\.|[^"\\])*+" | /(?:\\.|[^/\\])*+/ | [\[{{] (?:"[^"]*+"|[^\]}}])*+ [\]}}] ) )
        (?: ~[\d.]*+ | \^(?P<boost> [\d.]++ ) )*+
    )""",
    re.VERBOSE | re.DOTALL,
)
_SIMPLE_TOKEN = re.compile(
    r"""\s*+(?:
        (?P<ignored> -- | -(?![^\s+|)]) | \\\Z )
      | (?P<join> [+|] ) | (?P<sign> - ) | (?P<open> \( ) | (?P<close> \) )
      | (?: (?P<other> "(?:\\.|[^"\\])*+" ) | (?P<word> (?:\\.|[^\s\\+|()"]) (?:\\.|[^\s\\+|()"~])*+ ) )
        (?: ~[^\s+|()"]*+ )?
    )""",
    re.VERBOSE | re.DOTALL,
)
_BRACKET = re.compile(r"\\.|[()]", re.DOTALL)
_PIECE = re.compile(r'"(?:\\.|[^"\\])*+"|\\.|.', re.DOTALL)
_SIMPLE_OPERATOR = re.compile(r'[+|"*()~\\]|(?<!\S)-')
_SPECIAL = re.compile(r"""[-+!():^\[\]"{}~*?|&/\\]""")
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
# A wildcard, a comparison or a Unicode escape. A question mark that ends a word ends a question.
_NO_WORD = re.compile(r"(?<!\\)(?:\*|\?(?!\?*$))|^[<>?]|\\u")
_AND, _OR = ("AND", "&&", "+"), ("OR", "||", "|")
# The simple syntax has no clause for all records, so a word that no record has is excluded.
_ALWAYS = {"query_string": "*:*", "simple_query_string": "-0q0x0z0q0"}

Needs = tuple[tuple[str, ...], ...]
"""A record needs one word of each tuple."""


class UnreadableError(Exception):
    """Its message says why no added term could be held to the string's restrictions."""


class Stretch(NamedTuple):
    text: str
    field: str | None
    """The one that the string names for it."""
    operator: str
    is_joined: bool
    """Whether operators stand between its words, so that each may match in another field."""
    boost: float
    rest: str | None
    """What a record must satisfy too. None where these words are enough."""
    needs: Needs = ()
    """Where fewer words will do than the operator `and` asks for."""
    is_demanded: bool = False
    """Whether a `+` or an `AND` requires any of its words, or sets its brackets beside other text."""


@dataclass
class _Clause:
    start: int
    end: int
    join: str
    """The operator before it, if any."""
    sign: str
    field: str | None
    """Its own, or that of the brackets around it."""
    word: str | None = None
    boost: float = 1.0
    inner: "list[_Clause] | None" = None
    is_named: bool = False
    """Whether the field is its own."""

    @property
    def is_excluded(self) -> bool:
        return self.sign not in ("", "+")


@dataclass
class QueryString:
    """
    >>> from tesa.rewriter.text_clauses import text_clause
    >>> clause = text_clause({"query_string": {"query": "flu shots AND state:TX -draft"}})
    >>> [(s.text, s.field, s.needs, s.rest) for s in QueryString(clause).stretches()][0]
    ('flu shots', None, (('shots',),), '*:* *:* AND state:TX -draft')
    """

    clause: TextClause
    _clauses: list[_Clause] = field(init=False)

    def __post_init__(self) -> None:
        text, parameters = self.clause.text, self.clause.parameters
        self._is_simple = self.clause.kind == "simple_query_string"
        if len(text) > LONGEST_STRING:
            raise UnreadableError(f"it has more than {LONGEST_STRING:,} characters")
        flags = str(parameters.get("flags", "ALL")).upper()
        if flags == "NONE" or str(parameters.get("escape")).lower() == "true":
            text = _SPECIAL.sub(r"\\\g<0>", text)
        elif "ALL" not in flags.split("|") and _SIMPLE_OPERATOR.search(text):
            raise UnreadableError("it has operators, and flags that turn some of them off")
        self._text = "".join(_without_strays(text)) if self._is_simple else text
        self._clauses = self._group(self._tokens(), None, 0)

    def terms(self) -> Iterator[tuple[str | None, str | None]]:
        """Each thing that is searched for or excluded: its field, and its text if it is a word."""
        clauses = list(self._clauses)
        while clauses:
            if (clause := clauses.pop()).inner is None:
                yield clause.field, clause.word
            clauses += clause.inner or ()

    def stretches(self) -> Iterator[Stretch]:
        """Those that are not excluded, there or anywhere else: `flu -flu` must not find `influenza`."""
        excluded = set(_excluded_words(self._clauses))
        found = self._stretches(self._clauses, [(0, len(self._text))], 1.0, in_demanded=False)
        return (stretch for stretch in found if excluded.isdisjoint(stretch.text.lower().split()))

    def _tokens(self) -> Iterator[re.Match[str]]:
        at, end = 0, len(self._text.rstrip())
        while at < end:
            if not (token := (_SIMPLE_TOKEN if self._is_simple else _TOKEN).match(self._text, at)):
                raise UnreadableError(f"its syntax is not valid at character {at + 1}")
            at = token.end()
            if token.lastgroup != "ignored":
                yield token

    def _group(self, tokens: Iterator[re.Match[str]], outer: str | None, depth: int) -> list[_Clause]:
        clauses: list[_Clause] = []
        before: dict[str, str] = {}
        start = None
        for token in tokens:
            found = {name: text for name, text in token.groupdict().items() if text}
            if "close" in found:
                if not depth:
                    break
                self._closing = token
                return clauses
            if "join" in found or "sign" in found:
                before = found | before if "join" in found else before | found
                continue
            start = token.end() - len(token[0].lstrip()) if start is None else start
            if "field" in found:
                before["field"] = _ESCAPED.sub(r"\1", found["field"])
                continue
            name, inner = before.get("field", outer), None
            if "open" in found:
                if depth == _DEEPEST:
                    raise UnreadableError(f"it has more than {_DEEPEST} levels of brackets")
                inner, token = self._group(tokens, name, depth + 1), self._closing
            word = found.get("word")
            word = None if word is None or _NO_WORD.search(word) else _ESCAPED.sub(r"\1", word)
            join, sign, boost = before.get("join", ""), before.get("sign", ""), token.groupdict().get("boost")
            clauses.append(
                _Clause(start, token.end(), join, sign, name, word, number(boost), inner, "field" in before)
            )
            before, start = {}, None
        else:
            if not depth:
                return clauses
        raise UnreadableError("its brackets do not match")

    def _stretches(
        self, clauses: list[_Clause], enough: list[tuple[int, int]], boost: float, *, in_demanded: bool
    ) -> Iterator[Stretch]:
        """`enough` is the span of the widest part of the string that matches wherever these clauses do."""
        is_or = self.clause.operator == "or"
        if self._is_simple and is_or and any(c.is_excluded and c.join != "+" for c in clauses):
            raise UnreadableError("with default_operator or, a minus finds all the records that lack a word")
        runs = _runs(clauses)
        # Between two parts that are both optional, the join is OR.
        is_choice = all(not c.sign and (c.join in _OR or (is_or and not c.join)) for c in clauses[1:])
        is_choice = is_choice and not any(c.sign or c.join in _AND for c in clauses[:1])
        has_and = self._is_simple and any(clause.join == "+" for clause in clauses)
        for run, after in zip(runs, [*runs[1:], []], strict=False):
            first = run[0]
            if first.is_excluded:
                continue
            own = [(first.start, run[-1].end)] if self._is_simple else [(c.start, c.end) for c in run]
            spans = enough if is_choice or len(runs) == 1 else own
            next_join = after[0].join if after else ""
            is_demanded = in_demanded or has_and or next_join in _AND
            is_demanded = is_demanded or any(c.sign or c.join in _AND for c in run)
            if first.inner is not None:
                # In `(flu shots) AND state:TX`, the brackets hold the search text, as a `must` would.
                others = [c.is_named or c.is_excluded for c in clauses if c is not first]
                is_text = bool(others) and all(others) and not first.sign
                demands = in_demanded if is_text else is_demanded
                yield from self._stretches(first.inner, spans, boost * first.boost, in_demanded=demands)
            elif first.word is not None:
                words = [str(clause.word) for clause in run]
                needs = _simple_needs(run, is_or) if self._is_simple else _needs(run, next_join, is_or)
                yield Stretch(
                    " ".join(words),
                    first.field,
                    "and" if needs else "or",
                    self._is_simple or any(clause.sign or clause.join for clause in run[1:]),
                    boost * min(clause.boost for clause in run),
                    self._without(spans),
                    needs if len(needs) < len(words) else (),
                    is_demanded,
                )

    def _without(self, spans: list[tuple[int, int]]) -> str | None:
        text = self._text
        if spans == [(0, len(text))]:
            return None
        for start, end in reversed(spans):
            gap = " " if text[end : end + 1].strip(" )") else ""
            text = text[:start] + _ALWAYS[self.clause.kind] + gap + text[end:]
        return text


def _without_strays(text: str) -> Iterator[str]:
    """The simple syntax ignores what has no partner. It pairs brackets first, and quotes within them.

    >>> "".join(_without_strays('(30") fridge :)'))
    '(30 ) fridge : '
    """
    opened, closes = [], {}
    for bracket in _BRACKET.finditer(text):
        if bracket[0] == "(":
            opened.append(bracket.start())
        elif bracket[0] == ")" and opened:
            closes[opened.pop()] = bracket.end()
    at, ends = 0, [len(text) + 1]
    while piece := _PIECE.match(text, at, ends[-1]):
        if at in closes:
            ends.append(closes[at])
            yield "("
        elif piece.end() == ends[-1]:
            ends.pop()
            yield ")"
        elif piece[0] in ('"', "(", ")"):
            yield " "
        else:  # a phrase's brackets are escaped, so that they pair with none
            yield _BRACKET.sub(lambda found: "\\" + found[0][-1], piece[0])
        at = piece.end()


def _needs(run: list[_Clause], next_join: str, is_or: bool) -> Needs:
    """An AND requires the words on both its sides. With the default operator `and`, an OR frees them."""

    def is_required(clause: _Clause, after: str) -> bool:
        if is_or:
            return bool(clause.sign) or clause.join in _AND or after in _AND
        return after in _AND or not (clause.join in _OR or after in _OR)

    joins = [*(clause.join for clause in run[1:]), next_join]
    return tuple((str(c.word),) for c, after in zip(run, joins, strict=True) if is_required(c, after))


def _simple_needs(run: list[_Clause], is_or: bool) -> Needs:
    """An operator joins a word to all that is before it: with `or`, `a + b c` is `(a | c) + (b | c)`."""
    needs: list[list[str]] = []
    for clause in run:
        if needs and is_or and not clause.join:
            for need in needs[-_MOST_MET:]:
                need.append(str(clause.word))
        else:
            needs.append([str(clause.word)])
    return () if is_or and len(needs) == 1 else tuple(map(tuple, needs))


def _excluded_words(clauses: list[_Clause], *, is_excluded: bool = False) -> Iterator[str]:
    for clause in clauses:
        yield from _excluded_words(clause.inner or [], is_excluded=is_excluded or clause.is_excluded)
        if clause.word and not clause.field and (is_excluded or clause.is_excluded):
            yield clause.word.lower()


def _runs(clauses: list[_Clause]) -> list[list[_Clause]]:
    """Words side by side or joined by AND are one run. Any other clause is a run by itself."""

    def is_plain(clause: _Clause) -> bool:
        return clause.word is not None and not (clause.is_excluded or clause.is_named)

    runs: list[list[_Clause]] = []
    for clause in clauses:
        if runs and is_plain(runs[-1][-1]) and is_plain(clause) and clause.join not in _OR:
            runs[-1].append(clause)
        else:
            runs.append([clause])
    return runs
