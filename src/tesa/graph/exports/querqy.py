"""Rules for Querqy's Common Rules Rewriter."""

import re
from functools import cache

from tesa.frozen.edge_weights import NARROWER_WEIGHT, SPELLING_WEIGHT
from tesa.frozen.frozen import NARROWER, OFFENSIVE, RULES, SCALE, SYNONYM, TOPIC
from tesa.graph.exports.selection import Exported, Selection, Write
from tesa.graph.exports.triggers import (
    is_blocked,
    may_trigger,
    needs_backing,
    spellings,
    survives_analysis,
    typed_forms,
)

# Querqy applies every instruction of every rule that matches, and knows no budget of clauses.
_MOST_SYNONYMS = 6
_MOST_BOOSTS = 5

# Querqy cannot escape all of its syntax (`field:`, `$1`), and an analyzer drops punctuation anyway.
_WORD = re.compile(r"[^\W_][\w\u0300-\u036f]*(?:[-'’.][\w\u0300-\u036f]+)*")


def export(selection: Selection, write: Write) -> Exported:
    frozen, writer = selection.frozen, _Instructions(selection)
    taken: set[str] = set()
    rules = links = 0
    # Where two terms are typed alike, the commoner has the rule.
    nodes = selection.scope.nonzero()[0]
    for node in nodes[(-frozen.frequency[nodes]).argsort(kind="stable")].tolist():
        if may_trigger(frozen, node):
            own, edges = spellings(frozen, node), writer.of_edges(node)
            for text in own:
                if not (lines := writer.of_spellings(node, text, own) + edges):
                    continue
                for form in _inputs(typed_forms(frozen, text)):
                    if form not in taken:
                        taken.add(form)
                        write(f"{form} =>\n{''.join(lines)}\n")
                        rules, links = rules + 1, links + len(lines)
    return Exported(rules, links)


class _Instructions:
    def __init__(self, selection: Selection) -> None:
        self._selection, self._frozen = selection, selection.frozen
        self._words = cache(self._words_of)

    def of_spellings(self, node: int, typed: str, own: list[str]) -> list[str]:
        if SYNONYM not in self._selection.relations:
            return []
        others = [text for text in own if text != typed and not is_blocked(self._frozen, node, text)]
        return [f"  SYNONYM({SPELLING_WEIGHT}): {words}\n" for words in map(_plain, others) if words]

    def of_edges(self, node: int) -> list[str]:
        """A node's instructions: `SYNONYM` for synonyms and narrower terms, and `UP` for the others."""
        frozen, at = self._frozen, self._selection.edges_from(node)
        column = frozen.column(RULES)
        ruled = (frozen.scores[at, column] > 0).tolist() if column >= 0 else [False] * len(at)
        typed = set(frozen.stems[node].split())
        synonyms: list[str] = []
        boosts: list[str] = []
        columns = (at, frozen.targets[at], frozen.weights[at] / SCALE, frozen.relations[at])
        for is_ruled, edge, target, weight, relation in zip(
            ruled, *(c.tolist() for c in columns), strict=True
        ):
            if relation <= NARROWER:
                has_room = len(synonyms) < _MOST_SYNONYMS
            else:
                has_room = len(boosts) < _MOST_BOOSTS and frozen.addable[target]
                has_room &= frozen.kinds[node] == frozen.kinds[target] == TOPIC
            has_room = has_room and frozen.kinds[target] != OFFENSIVE and not needs_backing(frozen, edge)
            if not is_ruled and (not has_room or typed.issuperset(frozen.stems[target].split())):
                continue
            if not (words := self._words(target)) or (
                frozen.blocks.names and is_blocked(frozen, node, words)
            ):
                continue
            if relation > NARROWER:
                required = "+" + words.replace(" ", " +") if " " in words else words
                boosts.append(f"  UP({weight:g}): {required}\n")
            else:
                weight *= NARROWER_WEIGHT if relation == NARROWER and not is_ruled else 1
                synonyms.append(f"  SYNONYM({round(weight, 4):g}): {words}\n")
        return synonyms + boosts

    def _words_of(self, node: int) -> str:
        """A term without its stop words, as Querqy requires each word and the analyzer drops those."""
        if not survives_analysis(self._frozen, node):
            return ""
        return " ".join(filter(self._frozen.language.stems, _plain(self._frozen.labels[node]).split()))


def _plain(text: str) -> str:
    """A text's words in lower case, so that `AND` and `OR` are no operators."""
    return " ".join(_WORD.findall(text.lower()))


def _inputs(typed: list[str]) -> list[str]:
    """The inputs of a term's rules. Querqy splits a query at spaces only, so hyphens need both forms.

    >>> _inputs(["covid-19"])
    ['covid-19', 'covid 19']
    """
    forms = [form for form in map(_plain, typed) if form]
    return list(dict.fromkeys(forms + [form.replace("-", " ") for form in forms]))
