"""Editions with rules that are not saved. Only the request that names them is answered from one."""

from dataclasses import replace

import numpy as np
from werkzeug.exceptions import Forbidden

from tesa.frozen.frozen import Frozen
from tesa.graph.graph import Graph, frozen_of
from tesa.graph.rules import apply_rules, known_key
from tesa.graph.rules_check import rule_warnings
from tesa.graph.rules_file import Rule, parse_rules
from tesa.service.editions.edition import Edition
from tesa.service.editions.reloading import Live, Reloader
from tesa.service.routes.saving import edited, new_rules, plain
from tesa.service.schema.models import Changes
from tesa.service.web.admission import Turns

MOST_OPEN_RULES = 2000
"""The most rules that are applied for a caller without the edit key. Each pair of terms is one rule."""

_KEPT = 2  # in each worker; each may have its own copy of the graph's edges
_MOST_WAITING = 6  # of a worker's threads, so that previews do not hold up /expand


class Previews:
    def __init__(self, editions: Reloader) -> None:
        self._editions = editions
        self._kept: dict[tuple[str, ...], Edition] = {}
        self._turns = Turns(_MOST_WAITING, "too many previews are waiting; /expand still works")

    def edition(self, changes: Changes, *, is_editor: bool) -> Edition:
        """What would be served once these changes were saved."""
        with self._turns.take():
            live = self._editions.live
            key = live.edition.version, repr((changes.add, changes.remove, changes.replace))
            found = self._kept.pop(key, None) or _changed(live, changes, is_editor)
            others = [item for item in self._kept.items() if item[0][0] == key[0]]
            self._kept = dict([*others, (key, found)][-_KEPT:])
            return found

    def warnings(self, changes: Changes, *, is_editor: bool) -> list[tuple[str, str]]:
        """Each new line that can have no effect, or not the one that was probably meant, and why."""
        with self._turns.take():
            live = self._editions.live
            _afford(len(new_rules(changes, frozen_of(live.unruled).language)) + _saved_count(live), is_editor)
            text = plain(edited(live.rules, changes))
            lines, new = (
                text.split("\n"),
                {line.strip() for line in (*changes.add, *changes.replace.values())},
            )
            found = rule_warnings(frozen_of(live.unruled), text)
            return [(lines[number - 1], message) for number, message in found if lines[number - 1] in new]


def _changed(live: Live, changes: Changes, is_editor: bool) -> Edition:
    ruled = frozen_of(live.edition.graph)
    added = new_rules(changes, ruled.language)
    if changes.remove or changes.replace or any(_may_lift_block(ruled, rule) for rule in added):
        _afford(len(added) + _saved_count(live), is_editor)
        rules = parse_rules(plain(edited(live.rules, changes)), language=ruled.language)
        frozen = apply_rules(frozen_of(live.unruled), rules)
    else:
        frozen = apply_rules(ruled, added)
    _borrow(frozen, ruled)
    graph = Graph(frozen)
    return replace(live.edition, graph=graph, expander=live.edition.expander_of(graph))


def _may_lift_block(frozen: Frozen, rule: Rule) -> bool:
    """A link overrules an earlier block of the same pair, but only where both are applied together."""
    return rule.verb != "block" and known_key(frozen, rule.terms[0]) in frozen.blocks.names


def _saved_count(live: Live) -> int:
    return int(frozen_of(live.edition.graph).meta.get("rules", 0)) if live.rules else 0


def _afford(rules: int, is_editor: bool) -> None:
    if rules > MOST_OPEN_RULES and not is_editor:
        raise Forbidden(
            f"this applies all {rules:,} rules again, and over {MOST_OPEN_RULES:,} need the edit key"
        )


def _borrow(frozen: Frozen, other: Frozen) -> None:
    """Reuse the costly tables of a graph that differs only by rules."""
    if all(np.array_equal(part, other.keys.arrays[name]) for name, part in frozen.keys.arrays.items()):
        frozen.stem_hits, frozen.stem_signatures = other.stem_hits, other.stem_signatures
        frozen.encodings = other.encodings
    elif frozen.encodings and other.encodings and "encoder" in vars(other.encodings):
        frozen.encodings.encoder = other.encodings.encoder
