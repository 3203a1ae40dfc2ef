"""Finding the vocabulary's names in another order or form: `pain in lower back`, `ulcers gastric`."""

from collections.abc import Container, Iterable, Sequence

from tesa.analysis.words import BREAK
from tesa.expander.reading import constants
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.term_matching import Term, linked_by
from tesa.frozen.frozen import VOCABULARY, Frozen


class Rewordings:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen, conventions = frozen, frozen.language.conventions
        self._loose = conventions.loose_words
        self._negating = {*conventions.negating_prefixes, *conventions.negating_suffixes}
        if "rewordings" not in frozen.shared:
            phrases = (key for key in frozen.keys.take(linked_by(frozen, VOCABULARY)[0]) if " " in key)
            frozen.shared["rewordings"] = {self._bag(key.split(" ")): key for key in phrases}
        self._names: dict[tuple[str, ...], str] = frozen.shared["rewordings"]
        self._stems = {stem for bag in self._names if len(bag) > 1 for stem in bag}

    def longest(self, words: Sequence[Word], at: int, ends: Container[int]) -> Term | None:
        """The longest name from `words[at]`. It stops at one of the `ends`, so it cuts no other term."""
        frozen, keys, best = self._frozen, [], None
        for word in words[at : at + constants.LONGEST_REWORDED]:
            keys.append(word.key)
            if word.key in self._loose and len(keys) > 1:
                continue
            is_protected = word.node >= 0 and not frozen.expandable[word.node]
            if word.key == BREAK or is_protected or self._stem(word.key) not in self._stems:
                break
            name = len(keys) > 1 and at + len(keys) in ends and self._names.get(self._bag(keys))
            if name and not frozen.in_dictionary(" ".join(keys)):  # `house boat` is no `boat house`
                best = Term(len(keys), frozen.keys.find(name), whole=True)
        return best

    def _bag(self, keys: Iterable[str]) -> tuple[str, ...]:
        """The stems that count, sorted. A negation keeps its place: `sugar free` is not `free sugar`."""
        stems = [self._stem(key) for key in keys if key not in self._loose]
        return tuple(sorted(stems) if self._negating.isdisjoint(stems) else stems)

    def _stem(self, key: str) -> str:
        return self._frozen.language.stems(key.replace("'", "")) or key
