"""Which terms may not join a query, however well they score. No check changes anything."""

from copy import copy
from fnmatch import fnmatchcase

from tesa.analysis.words import is_label
from tesa.expander.choosing.blocking import blocked_names
from tesa.expander.choosing.hits import words_meet
from tesa.expander.options import Options
from tesa.expander.related.topic import Topic
from tesa.expander.synonyms.constants import LEAST_SYNONYM
from tesa.expander.synonyms.links import Synonym
from tesa.frozen.edge_weights import NARROWER_WEIGHT
from tesa.frozen.frozen import OFFENSIVE, PEOPLE, RELATED, RULES, SYNONYM
from tesa.frozen.rules_blocks import name_of
from tesa.graph.graph import relation_codes

_ROMAN = {"i": "1", "II": "2", "ii": "2", "III": "3", "iii": "3", "IV": "4"}


class Filters:
    def __init__(self, topic: Topic, options: Options) -> None:
        reading, excluded = topic.reading, topic.reading.excluded
        frozen = self._frozen = reading.frozen
        self._has_exact_fields = bool(options.exact_fields)
        self._typed = reading.stems
        self._widest_ruled = SYNONYM if options.strength == "synonyms" else RELATED
        self.relations = relation_codes(options.relations)
        self._excluded = [
            f" {stem} " for m in excluded if m.is_text and (stem := frozen.language.stems(m.text))
        ]
        self._patterns = [match.text.lower() for match in excluded if match.kind == "wildcard"]
        keys = [frozen.keys[concept.node] for concept in reading.concepts if concept.node >= 0]
        self._labelled = [split for key in keys if " " in key and (split := _words_and_labels(key))[1]]
        named = ({each.node for each in reading.concepts} | {word.node for word in reading.words}) - {-1}
        self._named = set(named)
        named |= {synonym.node for synonym in topic.synonyms.found if synonym.is_sure}
        self._opposites = {
            f" {frozen.keys[each]} " for node in named for each in frozen.opposites(node) - named
        }
        self.blocked = blocked_names(topic)
        """The names of the terms that the rules keep from this query. Only `with_blocks` refuses them."""
        self._refused: set[str] = set()
        self._is_choosy = bool(excluded or self.blocked)

    def with_blocks(self) -> "Filters":
        filters = copy(self)
        filters._refused = self.blocked
        return filters

    def allows_spelling(self, text: str) -> bool:
        node = self._frozen.keys.find(self._frozen.language.term_key(text))
        offends = node >= 0 and self._frozen.kinds[node] == OFFENSIVE
        return SYNONYM in self.relations and not offends and self._is_wanted(text)

    def allows_synonym(self, synonym: Synonym) -> bool:
        node, relation = synonym.node, synonym.relation
        if relation not in self.relations:
            return False
        if RULES in synonym.sources:
            return relation <= self._widest_ruled and self._can_be_sent(node)
        return (
            synonym.strength >= LEAST_SYNONYM * (1 if relation == SYNONYM else NARROWER_WEIGHT)
            and self._frozen.kinds[node] != OFFENSIVE
            and (
                not synonym.is_everyday
                or self._frozen.stem_hits.item(node) > 0
                or words_meet(self._frozen, node)
            )
            and self.allows_related(node, self._frozen.stems[node])
        )

    def allows_related(self, node: int, stem: str) -> bool:
        """Whether a term may be added as related. Typed words may not: `home`, for `nursing home`."""
        is_new = self._frozen.exact_only[node] or not self._typed.issuperset(stem.split())
        return (
            bool(is_new)
            and not (self._is_sibling(node) or self._is_opposite(node))
            and self._can_be_sent(node)
        )

    def names_another_group(self, node: int) -> bool:
        """Whether a phrase has a group of people that the query does not name: `Hispanic origin`.

        A group by age or by trade, as in `child care`, is no stereotype: it is in lower case, and unlisted.
        """
        frozen = self._frozen
        if " " not in (key := frozen.keys[node]):
            return False  # only a topic is a candidate
        words = set(map(frozen.keys.find, key.split(" "))) - self._named - {-1}
        return any(
            frozen.kinds[word] == PEOPLE
            and (frozen.labels[word][0].isupper() or frozen.keys[word] in frozen.language.listed_kinds)
            for word in words
        )

    def _is_opposite(self, node: int) -> bool:
        """Whether a term has an antonym of a typed one, as `urban areas` has for `rural`."""
        key = f" {self._frozen.keys[node]} "
        return any(opposite in key for opposite in self._opposites)

    def _can_be_sent(self, node: int) -> bool:
        has_field = self._has_exact_fields or not self._frozen.exact_only[node]
        return has_field and (not self._is_choosy or self._is_wanted(self._frozen.labels[node], node))

    def _is_wanted(self, text: str, node: int = -1) -> bool:
        """Whether a term is neither blocked by a rule nor excluded by the query."""
        stem = self._frozen.stems[node] if node >= 0 else self._frozen.language.stems(text)
        return not (
            (self._refused and name_of(self._frozen, text, node) in self._refused)
            or any(excluded in f" {stem} " for excluded in self._excluded)
            or any(fnmatchcase(word, pattern) for pattern in self._patterns for word in stem.split())
        )

    def _is_sibling(self, node: int) -> bool:
        """Whether a term differs from a typed one by its number or letter: `type 2` and `type 1 diabetes`."""
        if not self._labelled:
            return False
        words, labels = _words_and_labels(self._frozen.keys[node])
        return bool(labels) and any(words & typed and labels != theirs for typed, theirs in self._labelled)


def _words_and_labels(key: str) -> tuple[set[str], set[str]]:
    words = {_ROMAN.get(word, word) for word in key.split(" ")}
    labels = set(filter(is_label, words))
    return words - labels, labels
