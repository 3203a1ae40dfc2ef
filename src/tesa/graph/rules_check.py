"""Warnings of rules that can have no effect on a graph, or not the one that was probably meant."""

import logging
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tesa.analysis.symbols import has_symbol
from tesa.frozen.frozen import Frozen
from tesa.graph.rules import known_key
from tesa.graph.rules_file import OTHER_ARROW, RULE_START, Line, Rule, parse_lines

_MOST_LOGGED = 5
_ENDS_LIKE_WEIGHT = re.compile(r"(.+) (\d+[.,]\d+|\d+ ?%)")


class RuleWarning(NamedTuple):
    line: int
    message: str


def rule_warnings(frozen: Frozen, text: str, name: str = "rules") -> list[RuleWarning]:
    """The warnings for a rules file's text, against a graph with no rules. A bad line is a `TesaError`."""
    lines = list(parse_lines(text, name, frozen.language))
    checker = _Checker(frozen, lines)
    found = (RuleWarning(line.number, message) for line in lines for message in checker.messages(line))
    return list(dict.fromkeys(found))


def log_warnings(frozen: Frozen, text: str, name: str) -> None:
    log, warnings = logging.getLogger("tesa"), rule_warnings(frozen, text, name)
    for line, message in warnings[:_MOST_LOGGED]:
        log.warning("%s, line %d: %s", name, line, message)
    if len(warnings) > _MOST_LOGGED:
        log.warning("%s: %d more warnings; `tesa check-rules` lists them", name, len(warnings) - _MOST_LOGGED)


class _Checker:
    def __init__(self, frozen: Frozen, lines: list[Line]) -> None:
        self._frozen = frozen
        rules = [(line.number, rule) for line in lines for rule in line.rules]
        self._keys = {term: known_key(frozen, term) for _, rule in rules for term in rule.terms}
        self._last = {(rule.verb, *self._ends(rule)): number for number, rule in rules}
        """The last line with each verb and terms."""
        self._last_link = {self._ends(rule): (n, rule.verb) for n, rule in rules if rule.verb != "weight"}
        self._linked = {self._ends(rule)[-1] for _, rule in rules if _is_link(rule)}

    def messages(self, line: Line) -> Iterator[str]:
        if line.has_bare_weight:
            yield (
                f"{line.rules[0].weight} is read as the weight; write ^ before it, "
                "or add a weight after it if it is part of the term"
            )
        if numbered := re.match(r"#\d+", line.comment):
            yield f"{numbered[0]} starts a comment; if it is part of the term, leave out the #"
        for rule in line.rules:
            misread = [message for term in rule.terms for message in self._misread(term)]
            yield from misread
            yield from self._overruled(line.number, rule)
            if rule.verb == "protect" or len(rule.terms) == 2:
                yield from self._other_case(rule)
            if _is_link(rule):
                yield from self._unsent(rule)
            elif rule.verb == "block" and not misread:
                yield from self._never_added(rule)
        targets = dict.fromkeys(rule.terms[1] for rule in line.rules if _is_link(rule))
        if targets and all(map(self._finds_nothing, targets)):
            yield f"no record of the catalogue has {' or '.join(f'“{term}”' for term in targets)}"

    def _misread(self, term: str) -> Iterator[str]:
        """Warnings of a term that looks like a list, a link or a weight, unless the graph has it."""
        if self._node(term) >= 0:
            return
        if re.search(r"[,;](?!\d)", term):
            yield f"“{term}” is read as one term; a list is written with |"
        if OTHER_ARROW.search(term) or re.search(r" [>=] ", term):
            yield f"“{term}” is read as one term; two terms are joined by -> or <->"
        if RULE_START.search(term):
            yield f"“{term}” is read as one term; each rule needs a line of its own"
        number = _ENDS_LIKE_WEIGHT.fullmatch(term)
        if number and self._frozen.find(known_key(self._frozen, number[1])) >= 0:
            yield f"{number[2]} is read as part of “{term}”; a weight is written as in ^0.3"

    def _overruled(self, number: int, rule: Rule) -> Iterator[str]:
        ends, named = self._ends(rule), " -> ".join(rule.terms)
        if len(ends) == 1:
            return
        later, verb = self._last_link.get(ends, (0, ""))
        reweighed = self._last.get(("weight", *ends), 0)
        if later > number and not (verb == rule.verb == "block" and ends[0] == ends[1]):
            yield f"line {later} {'repeats or overrules' if verb == rule.verb else 'overrules'} “{named}”"
        elif reweighed > number and rule.verb in ("weight", "block"):
            yield f"line {reweighed} overrules “{named}”"
        elif _is_link(rule) and (banned := self._last.get(("block", ends[1]))):
            yield f"“{rule.terms[1]}” is never added, as line {banned} blocks it everywhere"

    def _other_case(self, rule: Rule) -> Iterator[str]:
        """Warnings that a rule names only one of two terms that differ by case, as `snap` and `SNAP` do."""
        first, *rest = self._ends(rule)
        words = first.split(" ")
        for at, word in enumerate(words):
            twin = " ".join([*words[:at], self._frozen.language.other_case(word), *words[at + 1 :]])
            node = self._frozen.keys.find(twin)
            if node >= 0 and twin != first and (rule.verb, twin, *rest) not in self._last:
                term, other = rule.terms[0], self._frozen.labels[node]
                yield f"the graph keeps “{other}” apart from “{term}”; to name both, write {term} | {other}"

    def _unsent(self, rule: Rule) -> Iterator[str]:
        first, term = rule.terms
        if self._keys[first] == self._keys[term]:
            yield f"the graph takes “{first}” and “{term}” for one term"
        elif (node := self._node(term)) >= 0 and self._frozen.exact_only[node]:
            yield f"“{term}” is added only with exact_fields, as an engine would take it for another word"
        elif (
            self._frozen.language.is_literal(term)
            and has_symbol(term)
            and len(read := self._frozen.language.stems(term)) < 2
        ):
            yield f"an engine's standard analyzer reads “{term}” as " + (f"“{read}”" if read else "nothing")

    def _never_added(self, rule: Rule) -> Iterator[str]:
        term, ends = rule.terms[-1], self._ends(rule)
        if (
            self._node(term) < 0
            and ends[-1] not in self._linked
            and self._frozen.language.stems(term) not in self._stems
        ):
            yield f"the graph has no term “{term}” to block"

    def _finds_nothing(self, term: str) -> bool:
        """Whether the graph has the term, and no record of the catalogue does."""
        frozen, node = self._frozen, self._node(term)
        return frozen.has_catalog and node >= 0 and not frozen.stem_hits[node]

    def _ends(self, rule: Rule) -> tuple[str, ...]:
        return tuple(self._keys[term] for term in rule.terms)

    def _node(self, term: str) -> int:
        return self._frozen.keys.find(self._keys[term])

    @cached_property
    def _stems(self) -> set[str]:
        return set(self._frozen.stems)


def _is_link(rule: Rule) -> bool:
    return rule.verb not in ("block", "protect")
