"""The graph's words as a speller sees them: which are near a typed word, and how likely each is."""

import re
from math import exp, log, sqrt
from typing import NamedTuple

from tesa.analysis.slips import CUT_SHORT, ONE_SLIP
from tesa.analysis.spelling import MOST_SCORED
from tesa.analysis.word_cache import word_cache
from tesa.expander.reading import constants
from tesa.expander.reading.word_tables import corpus_size, plain_letters, typing_shares, word_tables
from tesa.frozen.frozen import Frozen
from tesa.graph.completion import completions


class Candidate(NamedTuple):
    word: str
    """As the speller has it."""
    node: int
    typed: str
    """What was typed, in the number of `word`: `ston`, where `stons` is taken for `stone`.

    It is `word` itself where only a mark was left out, which costs no more than the other number.
    """
    key: str


class Lexicon:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen, self._language = frozen, frozen.language
        self.speller, self._keys, _ = word_tables(frozen)
        self._shares, size = typing_shares(frozen), corpus_size(frozen)
        self._rarest, self._unknown = 1 / size, constants.UNKNOWN_WORDS / sqrt(size)
        self._inflections = [
            (re.compile(each), base) for each, base in self._language.conventions.inflections
        ]
        self.near = word_cache(self._near, constants.CACHED_WORDS)
        self.scored = word_cache(self._scored, constants.CACHED_WORDS)

    def plain(self, text: str) -> str:
        return plain_letters(self._language, text)

    def share(self, node: int) -> float:
        """How likely a term is to be typed. For -1, a listed word that no document has."""
        return self._shares.item(node) if node >= 0 else self._rarest

    def as_new_word(self, text: str) -> float:
        """The probability that a real word which the graph lacks is typed, and is this one."""
        odds = 1 if text.islower() else constants.NAME_ODDS
        return odds * self._unknown * self.speller.as_new_word(self.plain(text))

    def is_listed(self, text: str, key: str) -> bool:
        """Whether a thesaurus or a dictionary has the word. It lists `hike`, and leaves out `hiking`."""
        if self._frozen.in_dictionary(key) or self._language.lemma(text):
            return True
        bases = (pattern.sub(base, text.lower()) for pattern, base in self._inflections)
        return any(
            len(base) >= constants.SHORTEST_HALF and self._frozen.in_dictionary(self._language.fold(base))
            for base in bases
        )

    def _near(self, plain: str, most_edits: int) -> list[Candidate]:
        """The candidates for a typed word, likeliest first. Its singular and its plural are both tried."""
        ranked = [
            (rank + constants.OTHER_NUMBER * (typed != plain), word, typed)
            for typed in self._language.both_numbers(plain)
            for rank, word in self.speller.near(typed, most_edits)
        ]
        find, expandable = self._frozen.keys.find, self._frozen.expandable
        best = sorted(ranked)[: constants.MOST_CANDIDATES]
        found = (Candidate(word, find(self._keys[word]), typed, self._keys[word]) for _, word, typed in best)
        keys = {self.plain(word): self._language.fold(word) for word in self._language.with_marks(plain)}
        marked = (Candidate(word, find(key), word, key) for word, key in keys.items())
        return [each for each in (*marked, *found) if each.node >= 0 and expandable[each.node]]

    def candidate(self, node: int, word: str, typed: str) -> Candidate:
        return Candidate(word, node, typed, self._frozen.keys[node])

    def cost(self, plain: str, candidate: Candidate) -> float:
        """-log P(typed | meant)."""
        other_number = constants.OTHER_NUMBER * (candidate.typed != plain)
        return self.speller.slips.cost(candidate.typed, candidate.word) + other_number

    def _scored(self, plain: str, most_edits: int, least: float) -> dict[Candidate, float]:
        """P(meant) × P(typed | meant) of the likeliest words, also of those that it is the start of.

        A word whose share is below `least` cannot beat the typed one, and is passed over.
        """
        near = (each for each in self.near(plain, most_edits)[:MOST_SCORED] if self.share(each.node) > least)
        costs = {each: self.cost(plain, each) for each in near}
        if len(plain) >= constants.SHORTEST_CUT and most_edits > 1:
            for node in completions(self._frozen, plain, MOST_SCORED):
                if (
                    (word := self.plain(self._frozen.labels[node])) in self._keys
                    and word != plain
                    and self._frozen.expandable[node]
                ):
                    candidate = self.candidate(node, word, plain)
                    costs[candidate] = min(costs.get(candidate, CUT_SHORT), CUT_SHORT)
        costs = {
            each: cost
            for each, cost in costs.items()
            if cost <= ONE_SLIP or self._frozen.documents_with(each.node) >= constants.LEAST_MEANT
        }
        labels = self._frozen.labels  # names differ by a letter far oftener than words do
        return {
            each: self.share(each.node)
            * exp(-cost)
            / (constants.NAME_ODDS if labels[each.node].istitle() else 1)
            for each, cost in costs.items()
        }

    def written(self, plain: str, candidate: Candidate) -> str:
        """The word to show: as the graph writes it, but in the typed number."""
        label = self._frozen.labels[candidate.node]
        is_flipped = candidate.typed != plain and label.islower()
        return self._language.both_numbers(label)[-1] if is_flipped else label

    def pieces(self, plain: str) -> tuple[float, list[str]]:
        """The probability of the likeliest way to cut a word into several, not all stop words, and those."""
        shares, stop_words = self.speller.shares, self._language.stop_words
        best: dict[int, tuple[float, list[str]]] = {0: (constants.RUN_TOGETHER, [])}
        for start in range(len(plain)):
            for end in range(start + 2, len(plain) + bool(start)) if start in best else ():
                piece = plain[start:end]
                share = constants.STOP_WORD_SHARE if piece in stop_words else shares.get(piece)
                if share and (len(piece) >= constants.SHORTEST_HALF or piece in stop_words):
                    way = best[start][0] + log(share) - constants.RUN_TOGETHER, [*best[start][1], piece]
                    best[end] = max(way, best.get(end, way))
        score, words = best.get(len(plain), (0.0, []))
        return (0.0, []) if stop_words.issuperset(words) else (exp(score), words)
