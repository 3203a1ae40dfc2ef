"""Synonym files of Solr, Elasticsearch and OpenSearch."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tesa.graph.exports.safe_synonyms import safe_synonyms
from tesa.graph.exports.selection import Exported, Selection, Write
from tesa.graph.exports.triggers import spellings, survives_analysis, typed_forms

_SYNTAX = re.compile(r"[\\,#]|=(?=>)|(?<==)>")
_WORD = re.compile(r"\w+")


class Rule(NamedTuple):
    text: str
    links: int


def export(selection: Selection, write: Write) -> Exported:
    found = rules(selection)
    for rule in found:
        write(rule.text + "\n")
    return Exported(len(found), sum(rule.links for rule in found))


def rules(selection: Selection) -> list[Rule]:
    """The rules, most useful first. Each goes one way and repeats its term, as `=>` drops what it matched."""
    frozen = selection.frozen
    found: list[Rule] = []
    taken: set[tuple[str, ...]] = set()

    def add(own: list[str], others: list[str]) -> None:
        # An engine merges the rules of one trigger, which would join two terms' meanings.
        forms = {tuple(_WORD.findall(form)): form for text in own for form in typed_forms(frozen, text)}
        if triggers := [form for words, form in forms.items() if words not in taken]:
            taken.update(forms)
            distinct = {frozen.language.stems(text): text for text in reversed(own)}
            kept = own if frozen.language.has_forms else list(distinct.values())[::-1]
            found.append(Rule(f"{_listed(triggers)} => {_listed(kept + others)}", len(kept + others) - 1))

    # The longest match wins, so a rule that adds nothing shields a protected phrase's words.
    for node in np.flatnonzero(~frozen.expandable).tolist():
        if " " in frozen.keys[node] and survives_analysis(frozen, node):
            add(spellings(frozen, node), [])
    for synonyms in sorted(safe_synonyms(selection), key=lambda synonyms: synonyms.worth, reverse=True):
        add(synonyms.spellings, synonyms.others)
    return found


def _listed(terms: Iterable[str]) -> str:
    r"""
    >>> print(_listed(["Diabetes Mellitus, Type 2", "#a => b"]))
    Diabetes Mellitus\, Type 2, \#a \=\> b
    """
    return ", ".join(_SYNTAX.sub(r"\\\g<0>", term) for term in terms)
