"""Reading the operator's rules file. See docs/rules.md."""

import math
import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH
from tesa.errors import TesaError
from tesa.frozen.frozen import RELATIONS
from tesa.storage import StrPath

LARGEST_FILE = 8 << 20
_MOST_RULES = 1_500_000  # more than the largest file holds without lists, which multiply
_VERBS = (*RELATIONS, "weight", "block", "protect")
_INVERSE = {"narrower": "broader", "broader": "narrower"}
RULE_START = re.compile(rf"(?<!\w)(?:{'|'.join(_VERBS)}) ?:", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_ARROW = re.compile(r"(<?-{1,9}>)")
OTHER_ARROW = re.compile(r"(<?[-=–—]{1,9} ?>|<>|<-{1,9}|[←→↔⇐⇒⇔⟵⟶⟷➔➜➝➞➡])")
"""These count only on a line with no plain arrow, as `age => 65` may be a term."""
_BOTH_WAYS = re.compile(r"<.*>|[↔⇔⟷]")
_BACKWARDS = re.compile(r"<-+|[←⇐⟵]")
_BARE_WEIGHT = re.compile(r"(?<=[\s(\[=:@*~])(0?\.\d+|1\.0+)[)\]]?$")


class Rule(NamedTuple):
    verb: str
    terms: tuple[str, ...]
    """One term, or a link's two ends."""
    weight: float | None


class Line(NamedTuple):
    number: int
    rules: list[Rule]
    """One for each pair of its terms, and for each direction."""
    has_bare_weight: bool
    """Whether a last number with no `^` was read as the weight."""
    comment: str = ""


def read_rules(path: StrPath, language: Language = ENGLISH) -> list[Rule]:
    return parse_rules(rules_text(path), str(path), language)


def rules_text(path: StrPath) -> str:
    try:
        if Path(path).stat().st_size > LARGEST_FILE:
            raise TesaError(
                f"{path}: a rules file may have {LARGEST_FILE >> 20} MB; give long lists as a thesaurus"
            )
        return Path(path).read_text("utf-8-sig")
    except OSError as error:
        raise TesaError(f"{path}: cannot read the rules: {error.strerror}") from error
    except UnicodeError as error:
        raise TesaError(f"{path}: the rules are not utf-8 text; save the file as UTF-8") from error


def parse_rules(text: str, name: str = "rules", language: Language = ENGLISH) -> list[Rule]:
    """The rules in a file's text. An error starts with `name` and the line's number."""
    return [rule for line in parse_lines(text, name, language) for rule in line.rules]


def parse_lines(text: str, name: str = "rules", language: Language = ENGLISH) -> Iterator[Line]:
    room = _MOST_RULES
    for number, written in enumerate(text.split("\n"), 1):
        if rule := without_comment(written).strip():
            try:
                line = _parse(number, rule, room, language)
            except ValueError as error:
                raise TesaError(f"{name}, line {number}: {error}") from None
            room -= len(line.rules)
            comment = _COMMENT.search(written)
            yield line._replace(comment=comment[0].strip()) if comment else line


def without_comment(line: str) -> str:
    return _COMMENT.sub("", line)


def _parse(number: int, written: str, room: int, language: Language) -> Line:
    verb, colon, rest = written.partition(":")
    verb = verb.strip().lower()
    if not colon or verb not in _VERBS:
        raise ValueError(f"a rule starts with one of {', '.join(_VERBS)}, and a colon")
    is_link = verb not in ("block", "protect")
    rest, caret, digits = rest.partition("^")
    weight = _weight(digits) if caret else None
    if bare := (_BARE_WEIGHT.search(rest) if is_link and not caret else None):
        rest, weight = rest[: bare.start()].rstrip(" \t([=:@*~,"), _weight(bare[1])

    pieces = (_ARROW if _ARROW.search(rest) else OTHER_ARROW).split(rest)
    sides, arrow = pieces[::2], "".join(pieces[1:2])
    if len(sides) > (1 if verb == "protect" else 2) or (len(sides) == 1 and is_link):
        raise ValueError(
            f"{verb} takes " + ("one term" if verb == "protect" else "two terms, joined by -> or <->")
        )
    if _BACKWARDS.fullmatch(arrow):
        raise ValueError(f"{arrow} points backwards; put the typed term first, and join them by -> or <->")
    lists = [[_term(text, language) for text in side.split("|")] for side in sides]
    if verb == "weight" and weight is None:
        raise ValueError("the weight is missing; end the line with one, as in ^0.3")
    if not is_link and weight is not None:
        raise ValueError(f"{verb} takes no weight")
    both_ways = bool(_BOTH_WAYS.fullmatch(arrow))
    if math.prod(map(len, lists)) * (1 + both_ways) > room:
        raise ValueError(f"the lists make over {_MOST_RULES:,} rules; give long lists as a thesaurus")

    rules = []
    for terms in product(*lists):
        if is_link and language.rule_key(terms[0]) == language.rule_key(terms[1]):
            raise ValueError(f"{terms[0]!r} and {terms[1]!r} are the same term")
        rules.append(Rule(verb, terms, weight))
        if both_ways:
            rules.append(Rule(_INVERSE.get(verb, verb), terms[::-1], weight))
    return Line(number, rules, bool(bare))


def _term(text: str, language: Language) -> str:
    term = " ".join(text.split())
    if not any(map(str.isalnum, term)) or language.stop_words.issuperset(language.rule_key(term).split()):
        raise ValueError(f"{term!r} is no term: it needs a number, or a word that is not a stop word")
    return term


def _weight(text: str) -> float:
    if not re.fullmatch(r"(?:\d*\.)?\d+", text.strip()) or not 0 < float(text) <= 1:
        raise ValueError(f"the weight must be a number above 0 and at most 1, not {text.strip()!r}")
    return float(text)
