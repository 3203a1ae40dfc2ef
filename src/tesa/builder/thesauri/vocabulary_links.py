"""The links that the built-in vocabulary gives for one corpus and catalogue."""

from collections.abc import Iterator, Mapping
from itertools import product

from tesa.builder import constants
from tesa.builder.lexicon.lexicon import Lexicon
from tesa.builder.lexicon.usage import Usage
from tesa.builder.thesauri.backing import backing
from tesa.builder.thesauri.keyed_vocabulary import KeyedConcept, KeyedVocabulary
from tesa.builder.thesauri.thesaurus_links import Link
from tesa.frozen.edge_weights import UNBACKED
from tesa.frozen.freeze import Node
from tesa.frozen.frozen import AMBIGUOUS_MARK, BROADER, NARROWER, RELATED, RELATIONS, SYNONYM, VOCABULARY
from tesa.storage import intersection

_SCORES = [constants.RELATION_SCORES[name] for name in RELATIONS]
_LAST_RESORT = 0.4  # the score of a link that is to fill an empty page, and no other


class VocabularyLinks:
    def __init__(self, vocabulary: KeyedVocabulary, records: Lexicon, corpus: Usage) -> None:
        """`records` are those that will be searched."""
        self.vocabulary, self._corpus, self._searched = vocabulary, corpus, records.terms.number
        self._titles = (records.terms.titles > 0).tocsc()
        self._backing = backing(vocabulary, records)
        self.cues: dict[str, list[str]] = {}
        """For each sense of an ambiguous name that has links."""
        self.links = [link for concept in vocabulary.concepts for link in self._links(concept)]

    def slang(self) -> Iterator[tuple[str, str, bool]]:
        """Pairs of a concept's name and an ambiguous typed one, such as `marijuana` and `pot`.

        With each, whether the records use the second in this sense.
        """
        for concept in self.vocabulary.concepts:
            for key in concept.typed:
                if key in concept.ambiguous and not key.isupper():
                    is_shown = (key, concept.sense) in self._backing.shown
                    yield from ((origin, key, is_shown) for origin in (*concept.names, *concept.narrower))

    def sense_word_nodes(self) -> dict[str, Node]:
        """Nodes for the words that point to a sense. A query's word can back a sense only if it is a node."""
        labels = self.vocabulary.sense_words
        return {key: Node(labels[key]) for keys in self.cues.values() for key in keys if key in labels}

    def dictionary(self) -> set[str]:
        """The keys of words, which are then no typos, and of the phrases that are not to be read by word.

        Those have an ambiguous word, or a synonym in the records: `water pills`, `flower pot`.
        """
        keys, ambiguous = self.vocabulary.keys, self.vocabulary.ambiguous
        links = (link for link in self.links if link.relation <= NARROWER)
        named = {
            link.origin for link in links if link.target in self._searched or self._is_scattered(link.target)
        }
        return named | {
            key for key in keys if " " not in key or not ambiguous.isdisjoint((key, *key.split()))
        }

    def marked(self, nodes: Mapping[str, Node]) -> dict[str, Node]:
        """Those of the nodes that are ambiguous names or only typed, with that noted."""
        changed = {key: nodes[key]._replace(addable=False) for key in self.vocabulary.unsaid & nodes.keys()}
        for key in {link.origin for link in self.links if link.sense in self.cues} & nodes.keys():
            changed[key] = changed.get(key, nodes[key])._replace(ambiguous=True)
        return changed

    def _links(self, concept: KeyedConcept) -> Iterator[Link]:
        """A concept's links: to the names that the records have, and to the corpus's usual one.

        In a sense that is not backed they are weak and only `related`, until a query backs it.
        """
        added = [key for key in concept.added if (key, concept.sense) not in self._backing.redefined]
        number, frequency = self._corpus.number, self._corpus.frequency
        usual = max((key for key in added if key in number), key=lambda k: frequency[number[k]], default=None)
        used = [key for key in added if key in self._searched] or list(filter(self._is_scattered, added))
        same = [key for key in added if key in used or key == usual]
        said = (key for key in concept.names if key in concept.ambiguous and key not in concept.typed)
        same += (key for key in said if (key, concept.sense) in self._backing.shown)
        narrower = [key for name in concept.narrower for key in self._used_name(name) if key not in added]
        yield from self._from_kinds(concept, used[0]) if used else self._to_related(concept)
        if not (same or narrower):
            return
        for origin in (*concept.names, *concept.related):
            if (origin, concept.sense) in self._backing.redefined:
                continue
            sense = concept.sense
            targets = {SYNONYM: same, NARROWER: narrower} if origin in concept.names else {RELATED: same}
            kinds = [(relation, _SCORES[relation], keys) for relation, keys in targets.items()]
            if origin in concept.ambiguous:
                sense = sense.replace(f" ({VOCABULARY}:", AMBIGUOUS_MARK)
                self.cues[sense] = concept.cues
                if (origin, concept.sense) not in self._backing.backed:
                    kinds = [(RELATED, UNBACKED * kinds[0][1], same)]
            for relation, score, keys in kinds:
                yield from (Link(origin, key, relation, score, sense) for key in keys if key != origin)

    def _from_kinds(self, concept: KeyedConcept, target: str) -> Iterator[Link]:
        """To a concept, from those of its kinds that the records lack: `sunstroke` to `heat stroke`."""
        for key in concept.narrower:
            if not (self._used_name(key) or key in self.vocabulary.ambiguous):
                yield Link(key, target, BROADER, _LAST_RESORT, concept.sense)

    def _to_related(self, concept: KeyedConcept) -> Iterator[Link]:
        """From a concept that the records lack, to its related phrases there. One word may be slang."""
        ambiguous, unsaid = self.vocabulary.ambiguous, self.vocabulary.unsaid
        targets = [key for key in concept.related if " " in key and key in self._searched]
        for origin, target in product(concept.names, targets):
            if (
                origin not in self._searched
                and ambiguous.isdisjoint((origin, target))
                and target not in unsaid
            ):
                yield Link(origin, target, RELATED, _LAST_RESORT, concept.sense)

    def _is_scattered(self, key: str) -> bool:
        """Whether a title has all of a name's words: `carbonated mineral water` has `carbonated water`."""
        columns = [self._searched.get(word, -1) for word in key.split(" ")]
        if min(columns) < 0:
            return False
        starts, records = self._titles.indptr, self._titles.indices
        return len(intersection([records[starts[n] : starts[n + 1]] for n in columns])) > 0

    def _used_name(self, key: str) -> list[str]:
        """A narrower name or, if the records do not have it, another name of its own concept; or none."""
        if concept := self.vocabulary.concept_of.get(key):
            names = sorted(concept.added, key=key.__ne__)
        else:
            names = [] if key in self.vocabulary.ambiguous else [key]
        return [name for name in names if name in self._searched][:1]
