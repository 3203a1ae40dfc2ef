"""Finding the graph's terms in a query."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tesa.analysis.identifiers import Identifier, identifiers
from tesa.analysis.literals import Literals
from tesa.analysis.word_cache import word_cache
from tesa.analysis.words import BREAK, Token
from tesa.expander.reading import constants
from tesa.expander.reading.commas import across_commas
from tesa.expander.reading.fillers import with_fillers
from tesa.expander.reading.notations import Notations
from tesa.expander.reading.query_words import Word, as_typed, in_its_case, query_tokens
from tesa.expander.reading.rewordings import Rewordings
from tesa.expander.reading.spelling import Corrector
from tesa.expander.reading.term_matching import Forms, Term, TermMatcher
from tesa.expander.reading.written_forms import Form, WrittenForms
from tesa.frozen.frozen import Frozen
from tesa.query.parser import Text


class Mention(NamedTuple):
    """A concept as it stands in the query."""

    start: int
    end: int
    node: int
    """The best known of its written forms; -1 where the graph has none."""
    words: list[Word]
    """Without stop words, numbers and lone letters. Never empty: `B-12` counts as one word."""
    is_phrase: bool
    expandable: bool
    """False for a filler, an identifier, and a term that a rule protects."""
    parts: list["Mention"]
    """What a phrase is made of, unless a thesaurus knows it whole: `heart attack` in `heart attack risk`."""
    forms: tuple[Form, ...] = ()
    """Other ways to write it, or some of its words."""
    is_identifier: bool = False
    is_filler: bool = False
    """Whether it frames the topic and does not name it, as `effects` does."""
    is_negated: bool = False
    """True of the `sugar` in `sugar free`."""

    def with_parts(self) -> Iterator["Mention"]:
        """Itself, its parts, their parts and so on."""
        yield self
        for part in self.parts:
            yield from part.with_parts()

    @property
    def confidence(self) -> float:
        """The confidence of its most doubtful correction; 1 where nothing was corrected."""
        return min([word.confidence for word in self.words])


class ConceptFinder:
    def __init__(self, frozen: Frozen, matcher: TermMatcher) -> None:
        self._frozen, self._language, self._matcher = frozen, frozen.language, matcher
        self._cased = word_cache(partial(in_its_case, frozen), constants.CACHED_WORDS)
        self._notations, self._rewordings = Notations(frozen), Rewordings(frozen)
        self._corrector = Corrector(frozen, matcher.beginnings)
        self._forms = WrittenForms(frozen, matcher.beginnings)
        self._literals = Literals(self._matcher.literals)

    def mentions(self, query: str, text: Text) -> list[Mention]:
        """The concepts of a stretch of the query, by longest match from the left."""
        plain = self._read(query, text)
        if not self._matcher.literals:
            return plain
        result, done = [], text.start
        for start, end, key in self._literals.find(query, *text):
            node = self._matcher.literals[key]
            at = bisect_right(plain, start, key=attrgetter("start"))
            is_covered = at and self._covers(plain[at - 1], start, end, node)
            if not is_covered and self._language.is_sought_as_written(query[start:end]):
                word, expandable = Word(start, end, key, node, key), bool(self._frozen.expandable[node])
                result += self._read(query, Text(done, start))
                result.append(Mention(start, end, node, [word], False, expandable, []))
                done = end
        return result + self._read(query, Text(done, text.end)) if result else plain

    def _covers(self, mention: Mention, start: int, end: int, node: int) -> bool:
        """Whether it is this literal already, or a listed term around it: `C` is not found in `vitamin C`."""
        if mention[:2] == (start, end):
            return mention.node == node
        is_inside = mention.start <= start and end <= mention.end
        return is_inside and mention.node >= 0 and self._frozen.in_dictionary(self._frozen.keys[mention.node])

    def _read(self, query: str, text: Text) -> list[Mention]:
        found = query_tokens(self._frozen, query, text.start, text.end)
        starts = [token.start for token in found]
        result, done = [], 0
        for shape in identifiers(query[text.start : text.end]):
            shape = Identifier(text.start + shape.start, text.start + shape.end, shape.certain)
            first, last = bisect_left(starts, shape.start), bisect_left(starts, shape.end)
            onward = [self._word(query, token) for token in found[first : first + constants.LONGEST_TERM]]
            if self._matcher.exact(onward, 0, last - first):
                continue
            if mention := self._identifier(query, shape, found[first:last]):
                result += [*self._concepts(query, found[done:first]), mention]
                done = last
        return result + self._concepts(query, found[done:])

    def _identifier(self, query: str, shape: Identifier, run: list[Token]) -> Mention | None:
        """A code or an address as one concept. None if it is made of ordinary terms."""
        words = [as_typed(self._frozen, token) for token in run]
        content = [word for word in words if self._language.is_word(word.key)]
        if not content:
            return None
        if shape.certain:
            bare = [word for word in words if word.key != BREAK]
            term = self._matcher.longest(bare, 0, constants.LONGEST_TERM, {})
            if term.size == len(bare) and (term.ruled or term.size > 1):
                return self._mention(bare, term, {})
        elif not any(map(self._is_code, self._concepts(query, run))):
            return None
        return Mention(shape.start, shape.end, -1, content, len(run) > 1, False, [], is_identifier=True)

    def _concepts(self, query: str, run: list[Token]) -> list[Mention]:
        words = [self._word(query, token) for token in run]
        notations = self._notations.forms(query, words)
        forms, terms = self._matched(query, words, notations)
        # `csection` is a term written as one word, and no slip for `section`.
        loose = [
            at
            for at, term in terms.items()
            if term.size == 1 and term.node == words[at].node and words[at].start < constants.CLOSELY_READ
        ]
        if changed := self._corrector.corrected(query, words, loose):
            words = [changed.get(at, word) for at, word in enumerate(words)]
            notations = self._notations.forms(query, words)
            forms, terms = self._matched(query, words, notations)
        if len(terms) > 1 and not any(term.ruled for term in terms.values()):
            terms = dict(_joined(words, terms, self._rewordings.longest))
        mentions = self._mentions(with_fillers(self._language, query, words), terms, forms)
        return self._with_notations(query, mentions, notations) if notations else mentions

    def _with_notations(self, query: str, mentions: list[Mention], notations: list[Form]) -> list[Mention]:
        """Each notation goes to the first concept that it touches, or else is a concept itself."""
        for (start, end), group in groupby(notations, attrgetter("start", "end")):
            first = bisect_right(mentions, start, key=attrgetter("end"))
            last = bisect_left(mentions, end, key=attrgetter("start"))
            touched = mentions[first:last] or [
                Mention(start, end, -1, [Word(start, end, "", -1, "")], False, True, [])
            ]
            if all(each.expandable or each.is_filler for each in touched):
                touched[0] = touched[0]._replace(forms=(*touched[0].forms, *group))
                mentions[first:last] = [
                    each._replace(node=-1)
                    if start <= each.start
                    and each.end <= end
                    and self._notations.is_sign(query[each.start : each.end])
                    else each
                    for each in touched
                ]
        return mentions

    def _word(self, query: str, token: Token) -> Word:
        start, end, key = token
        return Word(start, end, *self._cased(query[start:end], key))

    def _matched(self, query: str, words: list[Word], notations: list[Form]) -> tuple[Forms, dict[int, Term]]:
        """The words' other written forms, and their terms by the number of the first word."""
        forms = {
            word.start: self._forms.starting_at(query, words[at : at + constants.LONGEST_COMPOUND])
            for at, word in enumerate(words)
            if word.start < constants.CLOSELY_READ
        }
        for form in notations:
            forms.get(form.start, []).append(form)
        terms = dict(self._terms(words, constants.LONGEST_TERM, forms))
        if words and "," in query[words[0].start : words[-1].end]:
            terms = dict(_joined(words, terms, partial(across_commas, self._frozen, self._matcher, query)))
        return forms, terms

    def _terms(self, words: list[Word], longest: int, forms: Forms) -> Iterator[tuple[int, Term]]:
        """Each term, and the number of its first word."""
        at = 0
        while at < len(words):
            term = self._matcher.longest(words, at, longest, forms)
            yield at, term
            at += term.size

    def _mentions(self, words: list[Word], terms: dict[int, Term], forms: Forms) -> list[Mention]:
        found = [self._mention(words[at : at + term.size], term, forms) for at, term in terms.items()]
        return list(filter(None, found))

    def _mention(self, run: list[Word], term: Term, forms: Forms) -> Mention | None:
        frozen, node, start, end = self._frozen, term.node, run[0].start, run[-1].end
        content = [word for word in run if self._language.is_word(word.key)]
        if not content:
            if node < 0 or term.size == 1:
                return None
            content = [Word(start, end, frozen.keys[node], node, frozen.keys[node])]
        is_filler = term.size == 1 and not term.ruled and run[0].is_filler
        expandable = bool(node < 0 or frozen.expandable[node]) and not is_filler
        parts = []
        if len(content) > 1 and expandable and not term.whole:
            parts = self._mentions(run, dict(self._terms(run, term.size - 1, forms)), forms)
        inside = (
            () if is_filler else tuple([f for word in run for f in forms.get(word.start, ()) if f.end <= end])
        )
        return Mention(
            start, end, node, content, term.size > 1, expandable, parts, inside, is_filler=is_filler
        )

    def _is_code(self, mention: Mention) -> bool:
        """Whether a mention is an acronym or an unknown word, and so may be in a code such as `ABC-12`."""
        word = mention.words[0]
        is_unknown = word.correction or (mention.node < 0 and not self._frozen.in_dictionary(word.key))
        return not mention.is_phrase and bool(is_unknown or word.key.isupper())


def _joined(
    words: list[Word], terms: dict[int, Term], find: Callable[[list[Word], int, set[int]], Term | None]
) -> Iterator[tuple[int, Term]]:
    """The terms, with each run of them that `find` takes for one term joined."""
    at, ends = 0, {*terms, len(words)}
    while at < len(words):
        longer = find(words, at, ends)
        term = longer if longer and longer.size > terms[at].size else terms[at]
        yield at, term
        at += term.size
