"""Reading the operator's rules file. See docs/expansion.md."""

import re
from pathlib import Path
from typing import NamedTuple

from tesa.analysis.words import is_word, term_key
from tesa.errors import TesaError
from tesa.graph.frozen import RELATIONS
from tesa.storage import StrPath

_LARGEST_FILE = 8 << 20
_VERBS = (*RELATIONS, "weight", "block", "protect")
_INVERSE = {"narrower": "broader", "broader": "narrower"}
_COMMENT = re.compile(r"(?:^|\s)#.*")
_ARROW = re.compile(r"(<->|->)")


class Rule(NamedTuple):
    verb: str
    terms: tuple[str, ...]
    """One term, or a link's two ends."""
    weight: float | None


def read_rules(path: StrPath) -> list[Rule]:
    try:
        if Path(path).stat().st_size > _LARGEST_FILE:
            raise TesaError(
                f"{path}: a rules file may have {_LARGEST_FILE >> 20} MB; give long lists as a thesaurus"
            )
        text = Path(path).read_text("utf-8-sig")
    except OSError as error:
        raise TesaError(f"{path}: cannot read the rules: {error.strerror}") from error
    except UnicodeError as error:
        raise TesaError(f"{path}: the rules are not utf-8 text; save the file as UTF-8") from error
    return parse_rules(text, str(path))


def parse_rules(text: str, name: str = "rules") -> list[Rule]:
    """The rules in a file's text. An error starts with `name` and the line's number."""
    rules = []
    for number, line in enumerate(text.split("\n"), 1):
        if line := _COMMENT.sub("", line).strip():
            try:
                rules += _parse(line)
            except ValueError as error:
                raise TesaError(f"{name}, line {number}: {error}") from None
    return rules


def _parse(line: str) -> list[Rule]:
    verb, colon, rest = line.partition(":")
    verb = verb.strip().lower()
    if not colon or verb not in _VERBS:
        raise ValueError(f"a rule starts with one of {', '.join(_VERBS)}, and a colon")
    rest, caret, number = rest.partition("^")
    weight = _weight(number) if caret else None
    pieces = [" ".join(piece.split()) for piece in _ARROW.split(rest)]
    terms = tuple(pieces[::2])
    if len(terms) > (1 if verb == "protect" else 2) or (len(terms) == 1 and verb not in ("block", "protect")):
        raise ValueError(
            f"{verb} takes " + ("one term" if verb == "protect" else "two terms, joined by -> or <->")
        )
    for term in terms:
        if not term_key(term) or not any(map(is_word, term_key(term).split(" "))):
            raise ValueError(f"{term!r} is no term: it needs a word that is not a stop word or a number")
    if len(terms) == 2 and term_key(terms[0]) == term_key(terms[1]):
        raise ValueError(f"{terms[0]!r} and {terms[1]!r} are the same term")
    if verb == "weight" and weight is None:
        raise ValueError("the weight is missing; end the line with one, as in ^0.3")
    if verb in ("block", "protect") and weight is not None:
        raise ValueError(f"{verb} takes no weight")
    back = [Rule(_INVERSE.get(verb, verb), terms[::-1], weight)] if "<->" in pieces else []
    return [Rule(verb, terms, weight), *back]


def _weight(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+", text.strip()) or not 0 < float(text) <= 1:
        raise ValueError(f"the weight must be a number above 0 and at most 1, not {text.strip()!r}")
    return float(text)
