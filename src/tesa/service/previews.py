"""Editions with rules that are not saved. Only the request that names them is answered from one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from tesa.graph.frozen import Frozen
from tesa.graph.graph import Graph, frozen_of
from tesa.graph.rules import apply_rules
from tesa.graph.rules_check import rule_warnings
from tesa.graph.rules_file import parse_rules
from tesa.service.admission import Turns
from tesa.service.edition import Edition
from tesa.service.reloading import Basis, Fixed, Reloader
from tesa.service.rules_text import edited, plain

_KEPT = 2  # in each worker; each may have its own copy of the graph's edges
_MOST_WAITING = 6  # of a worker's threads, so that previews do not hold up /expand


class Previews:
    def __init__(self, editions: Fixed | Reloader) -> None:
        self._editions = editions
        self._kept: dict[tuple[str, ...], Edition] = {}
        self._turns = Turns(_MOST_WAITING, "too many previews are waiting; /expand still works")

    def edition(self, add: Sequence[str], remove: Sequence[str]) -> Edition:
        """What would be served once these changes were saved."""
        with self._turn() as basis:
            key = basis.edition.version, *add, "", *remove
            found = self._kept.pop(key, None) or _changed(basis, add, remove)
            others = [item for item in self._kept.items() if item[0][0] == key[0]]
            self._kept = dict([*others, (key, found)][-_KEPT:])
            return found

    def warnings(self, add: Sequence[str], remove: Sequence[str]) -> list[tuple[str, str]]:
        """Each added line that can have no effect, or not the one that was probably meant, and why."""
        with self._turn() as basis:
            text = plain(edited(basis.rules, add, remove))
            first = text.count("\n") - len(add) + 1
            found = rule_warnings(frozen_of(basis.unruled), text)
            return [(add[line - first], message) for line, message in found if line >= first]

    @contextmanager
    def _turn(self) -> Iterator[Basis]:
        with self._turns.take():
            yield self._editions.basis()


def _changed(basis: Basis, add: Sequence[str], remove: Sequence[str]) -> Edition:
    live, unruled, rules = basis
    added = parse_rules(edited("", add, ()))
    if not remove and all(rule.verb == "block" for rule in added):
        frozen = apply_rules(frozen_of(live.graph), added)  # blocks change no edge, so none is copied
    else:
        frozen = apply_rules(frozen_of(unruled), parse_rules(plain(edited(rules, add, remove))))
    _borrow(frozen, frozen_of(live.graph))
    graph = Graph(frozen)
    return replace(live, graph=graph, expander=live.expander_of(graph))


def _borrow(frozen: Frozen, other: Frozen) -> None:
    """Take what is dear to work out from a graph that differs only by rules."""
    if all(np.array_equal(part, other.keys.arrays[name]) for name, part in frozen.keys.arrays.items()):
        frozen.stem_hits, frozen.stem_signatures = other.stem_hits, other.stem_signatures
        frozen.encodings = other.encodings
    elif frozen.encodings and other.encodings and "encoder" in vars(other.encodings):
        frozen.encodings.encoder = other.encodings.encoder
