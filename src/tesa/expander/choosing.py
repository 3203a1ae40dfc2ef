"""Choosing what to add: stand-ins for each concept, and related terms for the whole query."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tesa.analysis.engine import stems
from tesa.analysis.words import is_label
from tesa.expander.context import Context
from tesa.expander.expansion import Addition
from tesa.expander.options import STRENGTHS, Options
from tesa.expander.tuning import Tuning
from tesa.graph.frozen import NARROWER, RELATED, RELATIONS, SCALE, SYNONYM, VECTOR_SCALE, Frozen
from tesa.graph.graph import relation_codes
from tesa.storage import gather

_MOST_STAND_INS = 4
_LEAST_STAND_IN = 0.35  # the weight that an edge needs for its term to stand in for a concept
_NARROWER_WEIGHT = 0.6  # against a synonym's
_MOST_RELATED_WEIGHT = 0.5
_SPELLING_WEIGHT = 0.9


class Choice(NamedTuple):
    addition: Addition
    stands_for: int = -1
    """The concept that it may take the place of; -1 for a related term."""
    exact: bool = False
    """It goes to the exact fields only."""
    loose: bool = False
    """Another spelling of what was typed, whose words match apart as the typed ones do."""


class Chooser:
    """Lives for one query."""

    def __init__(
        self,
        frozen: Frozen,
        query: str,
        context: Context,
        excluded: list[str],
        options: Options,
        tuning: Tuning,
    ) -> None:
        self._frozen, self._query, self._context = frozen, query, context
        self._options, self._tuning = options, tuning
        self._relations = relation_codes(options.relations)
        self._texts = [query[concept.start : concept.end] for concept in context.concepts]
        self._names = [
            frozen.labels[concept.node] if concept.node >= 0 else text
            for concept, text in zip(context.concepts, self._texts, strict=True)
        ]
        self._typed = set(stems(query).split())
        self._excluded = [f" {stem} " for text in excluded if (stem := stems(text))]
        self._taken = set(map(stems, self._texts))
        self._labelled = [
            (stem, labels)
            for stem, labels in map(_without_labels, (c.key for c in context.concepts))
            if labels
        ]

    def choose(self) -> list[Choice]:
        choices = []
        for n, concept in enumerate(self._context.concepts):
            if SYNONYM in self._relations:
                choices += self._spellings(n)
            if concept.node >= 0 and not concept.is_filler:
                choices += self._stand_ins(n)
        choices += self._related()
        choices = [
            choice for choice in choices if choice.addition.weight >= max(self._options.min_weight, 1e-4)
        ]
        choices.sort(key=lambda choice: -choice.addition.weight)
        return choices[: self._options.limit]

    def _spellings(self, n: int) -> Iterator[Choice]:
        """The concept with a word spelled another way: `tumor` for `tumour`, `diabetes` for `diabetis`."""
        frozen, concept = self._frozen, self._context.concepts[n]
        for word in concept.words:
            if word.node < 0 or concept.is_filler:
                continue
            for spelling in (frozen.variants[word.node] or frozen.labels[word.node]).split("\t"):
                text = (
                    self._query[concept.start : word.start] + spelling + self._query[word.end : concept.end]
                )
                if self._is_new(stems(text)):
                    addition = Addition(
                        text, _SPELLING_WEIGHT, "synonym", (self._names[n],), {"spelling": 1.0}
                    )
                    yield Choice(addition, n, loose=True)

    def _stand_ins(self, n: int) -> Iterator[Choice]:
        """Synonyms and narrower terms. One that is rarer than the concept is scaled down to its IDF."""
        frozen, context = self._frozen, self._context
        concept = context.concepts[n]
        edges = frozen.edges(concept.node)
        weights, relations = context.edge_weights(n), frozen.relations[edges]
        typed = sum(context.rarity(word.node) for word in concept.words if word.node >= 0)
        count = 0
        for at in np.argsort(-weights, kind="stable")[
            (relations <= NARROWER)[np.argsort(-weights, kind="stable")]
        ]:
            target, relation = int(frozen.targets[edges][at]), int(relations[at])
            if count == _MOST_STAND_INS or weights[at] < _LEAST_STAND_IN:
                break
            if relation not in self._relations or (
                relation == NARROWER and self._options.strength == "synonyms"
            ):
                continue
            if self._is_usable(target) and self._is_new(frozen.stems[target]):
                count += 1
                words = [frozen.keys.find(key) for key in frozen.keys[target].split(" ")]
                rarity = sum(context.rarity(word) for word in words if word >= 0) or context.rarity(target)
                weight = self._tuning.synonym_weight * weights[at] * min(1, (typed or rarity) / rarity)
                weight *= _NARROWER_WEIGHT if relation == NARROWER else 1
                yield self._choice(target, weight, relation, [n], edges.start + at)._replace(stands_for=n)

    def _related(self) -> list[Choice]:
        """The seeds' tESA vectors are summed, so terms that several concepts agree on win."""
        frozen, tuning, seeds = self._frozen, self._tuning, self._context.seeds
        strength = STRENGTHS[self._options.strength]
        if not seeds or not strength:
            return []
        at, bounds = gather(frozen.starts, np.array([seed.node for seed in seeds]))
        owners = np.repeat(np.arange(len(seeds)), np.diff(bounds))
        votes = frozen.weights[at] * (tuning.link_vote / SCALE) * (frozen.weights[at] / SCALE)
        if "tesa_association" in frozen.sources:
            votes += frozen.scores[at, frozen.sources.index("tesa_association")] / SCALE
        votes *= np.array([seed.weight for seed in seeds])[owners]
        candidates, places = np.unique(frozen.targets[at], return_inverse=True)
        scores = np.bincount(places, votes) ** tuning.vote_power * frozen.addable[candidates]
        cosines = frozen.vectors[candidates] @ self._context.vector() / VECTOR_SCALE
        if cosines.any():
            scores *= cosines.clip(min=0.01) ** tuning.context_power

        wanted = (
            round(tuning.related_terms * strength) if self._options.limit is None else self._options.limit
        )
        chosen = []
        for n in np.argsort(-scores, kind="stable").tolist():
            if len(chosen) == wanted or scores[n] <= 0:
                break
            target = int(candidates[n])
            stem = frozen.stems[target]
            if self._typed.issuperset(stem.split()) or not self._is_usable(target):
                continue
            voters = np.flatnonzero(places == n)
            voters = voters[np.argsort(-votes[voters], kind="stable")]
            edge, seed = at[voters[0]], seeds[owners[voters[0]]]
            direct = seed.node == self._context.concepts[seed.concept].node
            relation = int(frozen.relations[edge]) if direct else RELATED
            if relation != SYNONYM and relation in self._relations and self._is_new(stem):
                concepts = [seeds[owner].concept for owner in owners[voters].tolist()]
                chosen.append((target, float(scores[n]), relation, concepts, edge))

        typed = sum(len(concept.words) for concept in self._context.concepts if not concept.is_filler)
        scale = strength * tuning.related_weight * typed / max(sum(item[1] for item in chosen), 1e-12)
        return [
            self._choice(
                target,
                min(score * scale / len(frozen.stems[target].split() or " "), _MOST_RELATED_WEIGHT),
                *rest,
            )
            for target, score, *rest in chosen
        ]

    def _choice(self, target: int, weight: float, relation: int, concepts: list[int], edge: int) -> Choice:
        frozen = self._frozen
        names = tuple(dict.fromkeys(self._names[n] for n in concepts))
        sources = frozen.edge_sources(frozen.scores[edge].tolist())
        addition = Addition(
            frozen.labels[target], round(float(weight), 4), RELATIONS[relation], names, sources
        )
        return Choice(addition, exact=bool(frozen.fragile[target]))

    def _is_usable(self, target: int) -> bool:
        if self._frozen.fragile[target] and not self._options.exact_fields:
            return False
        if not self._labelled:
            return True
        stem, labels = _without_labels(self._frozen.keys[target])
        return not (labels and any(stem & typed and labels != theirs for typed, theirs in self._labelled))

    def _is_new(self, stem: str) -> bool:
        """Take these stems, unless the query has them already or excludes them."""
        if stem in self._taken or any(excluded in f" {stem} " for excluded in self._excluded):
            return False
        self._taken.add(stem)
        return True


_ROMAN = {"i": "1", "II": "2", "ii": "2", "III": "3", "iii": "3", "IV": "4"}


def _without_labels(key: str) -> tuple[set[str], set[str]]:
    """A term's words, and its labels: `type 2 diabetes` is no addition to `type 1 diabetes`."""
    words = {_ROMAN.get(word, word) for word in key.split(" ")}
    labels = set(filter(is_label, words))
    return words - labels, labels
