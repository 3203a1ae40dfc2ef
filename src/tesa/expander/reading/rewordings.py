"""Finding the vocabulary's names in another order or form: `pain in my lower back`, `ulcers gastric`."""

from collections.abc import Container, Sequence

from tesa.expander.reading import constants
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.term_matching import Term, linked_by
from tesa.frozen.frozen import VOCABULARY, Frozen


class Rewordings:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen, conventions = frozen, frozen.language.conventions
        self._determiners, self._prepositions = conventions.determiners, conventions.inverting_prepositions
        self._negating = {*conventions.negating_prefixes, *conventions.negating_suffixes}
        if "rewordings" not in frozen.shared:
            phrases = (key for key in frozen.keys.take(linked_by(frozen, VOCABULARY)[0]) if " " in key)
            names = {self._in_order(key.split(" ")): key for key in phrases}
            frozen.shared["rewordings"] = names, {stem for stems in names if len(stems) > 1 for stem in stems}
        self._names: dict[tuple[str, ...], str]
        self._names, self._stems = frozen.shared["rewordings"]

    def longest(self, words: Sequence[Word], at: int, ends: Container[int]) -> Term | None:
        """The longest name from `words[at]`. It stops at one of the `ends`, so it cuts no other term."""
        keys, best = [], None
        for word in words[at : at + constants.LONGEST_REWORDED]:
            keys.append(word.key)
            if len(keys) > 1 and (word.key in self._determiners or word.key in self._prepositions):
                continue
            if self._stem(word.key) not in self._stems:
                break
            is_run = len(keys) > 1 and at + len(keys) in ends
            if is_run and (name := self._name(keys, is_alone=len(keys) == len(words))):
                best = Term(len(keys), self._frozen.keys.find(name), whole=True)
        return best

    def _name(self, keys: list[str], *, is_alone: bool) -> str | None:
        """Bare words that are the whole text may be turned about, as in an index: `blood pressure high`."""
        stems = self._in_order(keys)
        may_turn = is_alone and len(stems) == len(keys) and self._negating.isdisjoint(keys)
        turns = (stems[n:] + stems[:n] for n in range(len(stems) if may_turn else 1))
        name = next(filter(None, map(self._names.get, turns)), None)
        return None if name and self._frozen.in_dictionary(" ".join(keys)) else name  # `house boat`

    def _in_order(self, keys: list[str]) -> tuple[str, ...]:
        """The stems in the order of a compound: `pain in my chest` gives those of `chest pain`."""
        keys = [key for key in keys if key not in self._determiners]
        for at, key in enumerate(keys):
            if key in self._prepositions:
                return tuple(map(self._stem, [*keys[at + 1 :], *keys[:at]]))
        return tuple(map(self._stem, keys))

    def _stem(self, key: str) -> str:
        return self._frozen.language.stems(key.replace("'", "")) or key
