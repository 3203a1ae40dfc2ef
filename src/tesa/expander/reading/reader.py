"""Reading a query: its operators, its concepts, and other ways to write them."""

from dataclasses import dataclass

from tesa.expander.options import Options
from tesa.expander.reading.concepts import ConceptFinder, Mention
from tesa.expander.reading.negation import Negations
from tesa.expander.reading.places import Regions
from tesa.expander.reading.prefix import Prefix, last_word
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.spelling_variants import Variant, spelling_variants
from tesa.expander.reading.term_matching import TermMatcher
from tesa.frozen.frozen import Frozen
from tesa.query.parser import Group, Text, contents, parse
from tesa.query.tree import Match


@dataclass(frozen=True)
class Reading:
    """How one query was read against one graph."""

    frozen: Frozen
    query: str
    parsed: Group
    texts: list[Text]
    """The stretches between operators that may be expanded, without an unfinished last word."""
    literals: list[Match]
    """What is searched for as typed: quotations, fields and wildcards."""
    excluded: list[Match]
    stretches: list[list[Mention]]
    """The concepts of each of the `texts`."""
    concepts: list[Mention]
    names: list[str]
    """Of each concept: the graph's name for it, or else what was typed."""
    variants: list[list[Variant]]
    """Of each concept: its other spellings, and its likely corrections."""
    words: dict[Word, str]
    """The concepts' words, each with its stems as typed."""
    stems: set[str]
    """The stems of all that was typed, and of its corrections."""
    prefix: Prefix | None
    ruled: list[Mention]
    """The phrases that a rule links, where they are no concepts. A link only adds to a reading."""

    def mended(self, start: int, end: int, *, keep_protected: bool = True) -> str:
        """A part of the query with its slips mended, and perhaps without the terms that a rule protects."""
        changes = {(word.start, word.end): word.correction for word in self.words if word.correction}
        for concept in () if keep_protected else self.concepts:
            if concept.node >= 0 and not self.frozen.expandable[concept.node]:
                changes = {
                    at: text for at, text in changes.items() if not concept.start <= at[0] < concept.end
                }
                changes[concept.start, concept.end] = ""
        pieces = []
        for (first, last), text in sorted(changes.items()):
            if start <= first < end:
                pieces += [self.query[start:first], text]
                start = last
        return "".join([*pieces, self.query[start:end]])

    @property
    def negated(self) -> list[Mention]:
        """The negated concepts, and the negated parts of others: the `smokers` of `non-smokers`."""
        return [each for concept in self.concepts for each in concept.with_parts() if each.is_negated]

    @property
    def corrected(self) -> str | None:
        """The query to offer as "did you mean", if any."""
        return mended if (mended := self.mended(0, len(self.query))) != self.query else None


class Reader:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen = frozen
        matcher = TermMatcher(frozen)
        self._linked, self._finder = matcher.linked_phrases, ConceptFinder(frozen, matcher)
        self._unruled = (
            ConceptFinder(frozen, matcher.without_linked_phrases()) if self._linked else self._finder
        )
        self._negations, self._regions = Negations(frozen), Regions(frozen)

    def _mentions(self, query: str, text: Text) -> tuple[list[Mention], list[Mention]]:
        """The concepts of a stretch of the query, and the other phrases in it that a rule links."""
        mentions, ruled = self._finder.mentions(query, text), []
        if self._linked:
            ruled = [
                each for mention in mentions for each in mention.with_parts() if each.node in self._linked
            ]
        if ruled:
            mentions = self._unruled.mentions(query, text) or mentions
            found = {(each.start, each.node) for mention in mentions for each in mention.with_parts()}
            ruled = [each for each in ruled if (each.start, each.node) not in found]
        return self._negations.marked(query, text, self._regions.marked(query, text.end, mentions)), ruled

    def read(self, query: str, options: Options) -> Reading:
        frozen, parsed = self._frozen, parse(query, options.syntax, self._frozen.language)
        parts = list(contents(parsed))
        texts = [part for part, is_excluded in parts if not is_excluded and isinstance(part, Text)]
        found = [self._mentions(query, text) for text in texts]
        prefix = last_word(frozen, query, texts[-1], found[-1][0]) if options.prefix and texts else None
        if prefix and not prefix.is_whole:
            texts[-1] = Text(texts[-1].start, prefix.start)
            found[-1] = self._mentions(query, texts[-1])
        stretches, stems = [mentions for mentions, _ in found], frozen.language.stems
        concepts = [concept for stretch in stretches for concept in stretch]
        words = {word: stems(query[word.start : word.end]) for each in concepts for word in each.words}
        return Reading(
            frozen=frozen,
            query=query,
            parsed=parsed,
            texts=texts,
            literals=[part for part, is_excluded in parts if not is_excluded and isinstance(part, Match)],
            excluded=[
                Match(query[part.start : part.end]) if isinstance(part, Text) else part
                for part, is_excluded in parts
                if is_excluded
            ],
            stretches=stretches,
            concepts=concepts,
            names=[frozen.labels[c.node] if c.node >= 0 else query[c.start : c.end] for c in concepts],
            variants=[spelling_variants(frozen, query, concept) for concept in concepts],
            words=words,
            stems={*stems(query).split(), *(frozen.stems[word.node] for word in words if word.node >= 0)},
            prefix=prefix,
            ruled=[mention for _, ruled in found for mention in ruled],
        )
