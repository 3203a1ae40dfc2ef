"""Correcting a query's typing mistakes, called slips. A word's neighbours choose its correction."""

from collections.abc import Container, Iterable, Iterator, Sequence
from math import exp, log, prod
from typing import NamedTuple

from tesa.analysis.spelling import MEANT_SHARE, SHORTEST_SLIP, SURE
from tesa.analysis.word_cache import word_cache
from tesa.analysis.words import BREAK, LONGEST_WORD
from tesa.expander.latent import cosine, place
from tesa.expander.reading import constants
from tesa.expander.reading.lexicon import Candidate, Lexicon
from tesa.expander.reading.query_words import Word
from tesa.frozen.frozen import Frozen

_LEAST = 1e-300  # a probability with a logarithm


class _Suspect(NamedTuple):
    """A word that is rare enough to be misspelled."""

    plain: str
    is_real: bool
    """Whether it is known as a word. Then only a phrase can show that another was meant."""
    own: float
    """The probability that it is typed on purpose."""
    most_edits: int


class Corrector:
    def __init__(self, frozen: Frozen, beginnings: Container[str]) -> None:
        """`beginnings` are those of the graph's phrases."""
        self._frozen, self._lexicon, self._beginnings = frozen, Lexicon(frozen), beginnings
        self._suspects = word_cache(self._suspect, constants.CACHED_WORDS)
        self._rare = max(constants.MOST_SLIPS, constants.RARE_WORD * frozen.documents)

    def corrected(self, query: str, words: Sequence[Word], loose: Iterable[int]) -> dict[int, Word]:
        """The words that change, by their place. Only the `loose` ones, which are in no phrase, may."""
        suspects: dict[int, _Suspect] = {}
        for at in loose:
            start, end, key, node = words[at][:4]
            if suspect := self._suspects(query[start:end], key, node):
                suspects[at] = suspect
        if not suspects:
            return {}
        changed: dict[int, Word] = {}
        for size in range(min(constants.LONGEST_MENDED, len(words)), 1, -1):
            for first in sorted({at - n for at in suspects for n in range(size)}):
                window = range(first, first + size)
                if first >= 0 and window.stop <= len(words) and changed.keys().isdisjoint(window):
                    changed |= self._in_phrase(words, suspects, window)
        alone = [at for at, suspect in suspects.items() if at not in changed and not suspect.is_real]
        for at in alone:
            reach = constants.NEIGHBOURS
            around = [*words[max(at - reach, 0) : at], *words[at + 1 : at + 1 + reach]]
            if word := self._alone(words[at], suspects[at], [each.node for each in around if each.node >= 0]):
                changed[at] = word
        is_foreign = changed and alone and len(words) > 1 and self._is_foreign(query, words, suspects)
        return {} if is_foreign else changed

    def _is_foreign(self, query: str, words: Sequence[Word], suspects: dict[int, _Suspect]) -> bool:
        """Whether one text in another language explains the words better than a slip in each does."""
        lexicon, odds = self._lexicon, log(constants.FOREIGN_QUERY)
        for at, word in enumerate(words):
            text = query[word.start : word.end]
            if (plain := lexicon.plain(text)).isalpha() and len(plain) <= LONGEST_WORD:
                foreign = max(lexicon.speller.as_new_word(plain), constants.FOREIGN_LETTER ** len(plain))
                own = max(self._likelihood(word, suspects.get(at)), _LEAST)
                odds += log(foreign / own + constants.SHARED_WORD)
                if not (plain.isascii() or (word.node >= 0 and not self._frozen.labels[word.node].isascii())):
                    odds += log(constants.FOREIGN_ACCENT)
        return odds > 0

    def _suspect(self, text: str, key: str, node: int) -> _Suspect | None:
        frozen, lexicon = self._frozen, self._lexicon
        if node >= 0 and (frozen.frequency.item(node) > self._rare or not frozen.expandable[node]):
            return None
        plain = lexicon.plain(text)
        if not (constants.SHORTEST_HALF <= len(plain) <= LONGEST_WORD and plain.isalpha()):
            return None
        # `qSOFA` and `COPD` were typed with care.
        is_careless = frozen.language.unelided(text)[1:].islower() or (text.isupper() and key.islower())
        if not (is_careless and frozen.language.is_word(key)):
            return None
        share = lexicon.share(node)
        is_used = node >= 0 and (
            frozen.frequency[node] > constants.MOST_SLIPS or frozen.catalog_frequency[node]
        )
        if (is_used and not frozen.labels[node].islower()) or lexicon.is_listed(text, key):
            return _Suspect(plain, True, constants.REAL_WORD_ODDS * share, 1)
        own = lexicon.as_new_word(text) + MEANT_SHARE * share * (node >= 0)
        return _Suspect(plain, len(plain) < SHORTEST_SLIP, own, 1 if is_used else 3)

    def _in_phrase(
        self, words: Sequence[Word], suspects: dict[int, _Suspect], window: range
    ) -> dict[int, Word]:
        """The corrections that make a term of some words, if that is likelier than the words taken apart.

        P(term) × P(typed | term) is set against the product of each word's P(typed): `hart attack` is a slip,
        since `heart attack` is far commoner than `hart` and `attack` would be by chance.
        """
        if any(words[at].key == BREAK for at in window):
            return {}
        ways = sorted(self._terms(words, suspects, window), key=lambda way: -way[0])
        if not ways:
            return {}
        apart = prod(self._likelihood(words[at], suspects.get(at)) for at in window)
        confidence = ways[0][0] / (apart + sum(likelihood for likelihood, _ in ways))
        if confidence < SURE:
            return {}
        return {
            at: self._mended(words[at], suspects[at], each, confidence) for at, each in ways[0][1].items()
        }

    def _terms(
        self, words: Sequence[Word], suspects: dict[int, _Suspect], window: range
    ) -> Iterator[tuple[float, dict[int, Candidate]]]:
        """Each term that corrections can make of the words: its likelihood, and those corrections."""
        keys, lexicon = self._frozen.keys, self._lexicon
        ways: list[tuple[str, dict[int, Candidate]]] = [("", {})]
        for at in window:
            options: dict[str, Candidate | None] = {words[at].key: None}
            for candidate in (
                lexicon.near(suspects[at].plain, suspects[at].most_edits) if at in suspects else ()
            ):
                options.setdefault(candidate.key, candidate)
            longer = (
                (f"{begun} {key}".lstrip(), changes, each)
                for begun, changes in ways
                for key, each in options.items()
            )
            ways = [
                (key, {**changes, at: each} if each else changes)
                for key, changes, each in longer
                if (keys.find(key) >= 0 if at == window[-1] else key in self._beginnings)
            ]
            if not ways:
                return
        for key, changes in ways:
            cost = sum(lexicon.cost(suspects[at].plain, each) for at, each in changes.items())
            yield lexicon.share(keys.find(key)) * exp(-cost), changes

    def _likelihood(self, word: Word, suspect: _Suspect | None) -> float:
        """P(typed), whatever was meant."""
        if suspect is None:
            return self._lexicon.share(word.node) if word.node >= 0 else constants.STOP_WORD_SHARE
        others = (
            {} if suspect.is_real else self._lexicon.scored(suspect.plain, suspect.most_edits, suspect.own)
        )
        return suspect.own + sum(others.values())

    def _alone(self, word: Word, suspect: _Suspect, context: list[int]) -> Word | None:
        """The word mended, or with a guess beside it. A candidate gains by lying near the `context`."""
        frozen, lexicon = self._frozen, self._lexicon
        scores = lexicon.scored(suspect.plain, suspect.most_edits, suspect.own)
        pairs = frozen.language.conventions.opposite_prefixes
        opposites = tuple(b for pair in pairs for a, b in (pair, pair[::-1]) if suspect.plain.startswith(a))
        scores = {c: s for c, s in scores.items() if c.node != word.node and not c.word.startswith(opposites)}
        if suspect.most_edits == 1:  # a slip that the corpus often makes has the neighbours of its word
            own = place(frozen, [word.node])
            scores = {
                each: score
                for each, score in scores.items()
                if cosine(frozen, each.node, own) >= constants.SLIP_COSINE
            }
        unaided = scores
        if context and frozen.vectors.shape[1]:
            topic = place(frozen, context)
            scores = {
                each: score
                * exp(constants.CONTEXT_SLOPE * (cosine(frozen, each.node, topic) - constants.USUAL_COSINE))
                for each, score in scores.items()
            }
        as_pieces, pieces = lexicon.pieces(suspect.plain) if word.node < 0 else (0.0, [])
        if pieces and (node := frozen.keys.find(frozen.language.term_key(" ".join(pieces)))) >= 0:
            scores[lexicon.candidate(node, "", suspect.plain)] = lexicon.share(node) * exp(
                -constants.RUN_TOGETHER
            )
        total = suspect.own + as_pieces + sum(scores.values())
        if as_pieces > SURE * total:
            return word._replace(guess=(" ".join(pieces), round(as_pieces / total, 2)))
        if not scores:
            return None
        # Words with one stem find the same records, and have the same topic. They are no rivals.
        stem = frozen.stems[max(scores, key=scores.__getitem__).node]
        family = [each for each in scores if frozen.stems[each.node] == stem]
        best = max(family, key=lambda each: unaided.get(each, 0))
        confidence = sum(map(scores.__getitem__, family)) / total
        if confidence >= SURE:
            return self._mended(word, suspect, best, confidence)
        if confidence >= constants.LEAST_GUESS and word.node < 0:  # a known word has its own neighbours
            return word._replace(guess=(lexicon.written(suspect.plain, best), int(100 * confidence) / 100))
        return None

    def _mended(self, word: Word, suspect: _Suspect, meant: Candidate, confidence: float) -> Word:
        text, key = self._lexicon.written(suspect.plain, meant), self._frozen.keys[meant.node]
        return Word(word.start, word.end, key, meant.node, word.key, text, round(confidence, 2))
