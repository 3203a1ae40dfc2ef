"""The query tree: what was typed, at full weight and with its operators, and the additions beside it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tesa.expander.choosing.choice import Choice
from tesa.expander.choosing.choosing import Chosen
from tesa.expander.options import Options
from tesa.expander.reading.reader import Reading
from tesa.expander.writing.text import Replacement, TextWriter
from tesa.query.additions import Additions
from tesa.query.literals import readings
from tesa.query.minimum import required_count
from tesa.query.parser import Clause, Group, Text, contents
from tesa.query.tree import TYPED, AtLeast, Bonus, Bool, Match, Query, best_of, can_be_required

_RAREST_WORD = 6  # BM25 points; about the most that one word scores in one field
_SAME_WORD = frozenset({"spelling", "inflection"})  # the sources of terms that are no rivals of a typed word
_FORM = 0.8  # the boost of a typed word's singular or plural
_SLOP = 2  # words, inside a name that the records have only with others between
_HINT = 0.3  # the priority of a word's other form, of a pair of words and of an emphasis


class Written(NamedTuple):
    tree: Query
    additions: Additions
    """What goes beside a caller's own clause, for a query with no operators."""
    replaced_words: dict[Match, list[Match]]
    """For each typed word, the synonyms that may find records in its place."""


def write(reading: Reading, chosen: Chosen, options: Options) -> Written:
    return _Composer(reading, chosen, options).written()


class _Composer:
    def __init__(self, reading: Reading, chosen: Chosen, options: Options) -> None:
        self._reading, self._chosen, self._options = reading, chosen, options
        replacements = sorted(self._replacements(), key=lambda each: each.start)
        starts = [each.start for each in replacements]
        self._texts = {
            text: TextWriter(
                reading, text, replacements[bisect_left(starts, text.start) : bisect_left(starts, text.end)]
            )
            for text, is_excluded in contents(reading.parsed)
            if isinstance(text, Text) and not is_excluded
        }
        words = [word for text in self._texts.values() for word in text.needed_words]
        self._all_typed = " ".join(
            [*words, *(literal.text for literal in reading.literals if literal.is_text)]
        )
        self._beside_texts: list[Additions] = []

    def written(self) -> Written:
        parsed, chosen = self._reading.parsed, self._chosen
        typed = self._group(parsed._replace(excluded=[]), self._options.operator == "and")
        related = [choice for choice in chosen.choices if choice.span is None]
        finding = tuple(self._finding(choice) for choice in related if choice.addition.finds)
        ranking = (
            *(query for each in self._beside_texts for query in each.ranking),
            *(self._related(choice) for choice in related if not choice.addition.finds),
            *(Match(text, "phrase", boost, priority=_HINT) for text, boost in chosen.typed.pairs),
            *[Match(self._all_typed, "all", chosen.typed.together, priority=_HINT)]
            * bool(chosen.typed.together),
            *self._emphasis(),
        )
        synonyms = tuple(query for each in self._beside_texts for query in each.finding)
        if ways := self._minimum():
            typed = Bool((typed, AtLeast(1, ways)))
            synonyms = (Bool((Bool(should=synonyms), ways[-1])),) if synonyms else ()
        tree = Additions(finding, (*ranking, *self._bonus())).beside(typed)
        if excluded := tuple(map(self._verbatim, parsed.excluded)):
            tree = Bool((tree,) if parsed.alternatives else (), (), excluded)
        replaced: dict[Match, list[Match]] = defaultdict(list)
        for word, options in (each for text in self._texts.values() for each in text.replaced_words()):
            replaced[word] += options
        if not len(list(contents(parsed))) == len(self._texts) == 1:
            return Written(tree, Additions(), replaced)
        if self._options.operator == "and":
            synonyms = next(iter(self._texts.values())).beside_every_word()
        return Written(tree, Additions((*synonyms, *finding), ranking), replaced)

    def _emphasis(self) -> Iterator[Query]:
        """The boosts of emphasised words. In a language with many forms, those are boosted too.

        There a boost counts in every field, as do the function words that it must outweigh.
        """
        query, has_forms = self._reading.query, self._reading.frozen.language.has_forms
        forms = {query[word.start : word.end]: each for word, each in self._chosen.forms.items() if has_forms}
        for text, boost in self._chosen.typed.emphasis:
            match = Match(text, "any", boost, priority=_HINT, counts_once=not has_forms)
            other = match._replace(boost=round(_FORM * boost, 2), priority=_HINT / 2, is_form=True)
            yield best_of((match, *(other._replace(text=form) for form in forms.get(text, ()))))

    def _replacements(self) -> Iterator[Replacement]:
        reading = self._reading
        for choice in self._chosen.choices:
            if choice.span:
                yield Replacement(*choice.span, self._forms(choice), choice.addition.finds)
        for word, forms in self._chosen.forms.items():
            stems, typed = reading.frozen.language.stems, reading.words[word]
            options = tuple(
                Match(form, "all", _FORM, (), _HINT, name=form, is_form=stems(form) == typed)
                for form in forms
            )
            yield Replacement(word.start, word.end, options)
        if prefix := reading.prefix:
            wildcard = Match(f"{reading.query[prefix.start :]}*", "wildcard", priority=TYPED)
            yield Replacement(prefix.start, len(reading.query), (wildcard,))

    def _forms(self, choice: Choice) -> tuple[Match, ...]:
        term, weight = choice.addition[:2]
        fields = tuple(self._options.exact_fields) if choice.exact else ()
        match = Match(term, "phrase", choice.boost, fields, min(weight, 0.99), name=term)
        if term.isalnum() and term.isascii():
            match = match._replace(kind="any")
        elif choice.is_scattered:
            match = match._replace(slop=_SLOP)
        elif choice.node < 0 and self._reading.frozen.language.joints:  # a compound's parts come in any order
            match = match._replace(kind="all")
        stems, other = self._reading.frozen.language.stems, match._replace(priority=_HINT * weight)
        return match, *(
            other._replace(text=form, is_form=stems(form) == stems(term)) for form in choice.forms
        )

    def _related(self, choice: Choice) -> Query:
        return best_of(self._forms(choice))

    def _finding(self, choice: Choice) -> Query:
        """A related term that finds records. With a stand-in, the words not replaced stay required."""
        standing, query = self._chosen.stand_in, self._related(choice)
        rest = next(iter(self._texts.values())).conditions(standing.replaces) if standing else ()
        return Bool((query, AtLeast(len(rest), rest))) if rest else query

    def _bonus(self) -> tuple[Bonus, ...]:
        """A bonus for having every typed word, which outranks a match on a rare added term alone."""
        literals = self._reading.literals
        finders = [
            c for c in self._chosen.choices if c.addition.finds and _SAME_WORD.isdisjoint(c.addition.sources)
        ]
        if not finders or any(literal.kind == "wildcard" for literal in literals):
            return ()
        rival = max(choice.boost * len(choice.addition.term.split()) for choice in finders)
        return (Bonus(Match(self._all_typed, "all", priority=_HINT), round(_RAREST_WORD * rival, 2)),)

    def _minimum(self) -> tuple[Query, ...]:
        """The ways to meet `minimum_should_match`: by words, as in plain search, and last by concepts."""
        minimum, alternatives = self._options.minimum_should_match, self._reading.parsed.alternatives
        if minimum is None or self._options.operator == "and" or len(alternatives) != 1:
            return ()
        language, query = self._reading.frozen.language, self._reading.query
        concepts: list[Query] = []
        words: list[Query] = []
        stop_words = 0  # an index that keeps them counts them, so there none may find a record by itself
        for content in (content for content, required in alternatives[0] if not required):
            if isinstance(content, Text):
                concepts += self._texts[content].conditions()
                words += (
                    Match(word, priority=TYPED) for word in language.engine_words(query[slice(*content)])
                )
                stop_words += language.engine_tokens(query[slice(*content)]).count("")
            elif can_be_required(part := self._part(content, False), self._reading.frozen.language):
                concepts.append(part)
                words.append(part)
        if not words or required_count(minimum, len(words) + stop_words) == 1:
            return ()
        [(first, _), *others] = alternatives[0]
        whole = self._texts[first].value if isinstance(first, Text) and not others else ()
        ways = (
            AtLeast(required_count(minimum, len(each)), tuple(each)) for each in (words, concepts) if each
        )
        return *whole, *ways

    def _group(self, group: Group, conjunctive: bool) -> Query:
        alternatives = tuple(self._sequence(clauses, conjunctive) for clauses in group.alternatives)
        if len(alternatives) == 1 and not group.excluded:
            return alternatives[0]
        return Bool((), alternatives, tuple(map(self._verbatim, group.excluded)))

    def _sequence(self, clauses: list[Clause], conjunctive: bool) -> Query:
        must: list[Query] = []
        should: list[Query] = []
        for content, required in clauses:
            required = required or conjunctive
            if isinstance(content, Text):
                text = self._texts[content]
                self._beside_texts.append(additions := text.additions(required=required))
                part = Additions(additions.finding).beside(text.typed(required=required))
                (must if required and text.needed_words else should).append(part)
            elif any(part := self._part(content, conjunctive)):
                (
                    must if required and can_be_required(part, self._reading.frozen.language) else should
                ).append(part)
        return (must + should)[0] if len(must + should) == 1 else Bool(tuple(must), tuple(should))

    def _part(self, content: Group | Match, conjunctive: bool) -> Query:
        if isinstance(content, Group):
            return self._group(content, conjunctive)
        return readings(content, self._options.fields, self._options.exact_fields)

    def _verbatim(self, clause: Clause) -> Query:
        """An excluded clause as a query, with no expansion."""
        content = clause.content
        if isinstance(content, Text):
            return Match(self._reading.query[content.start : content.end], "all")
        if isinstance(content, Match):
            return self._part(content, False)
        alternatives = []
        for clauses in content.alternatives:
            must = tuple(self._verbatim(inner) for inner in clauses if inner.required)
            should = tuple(self._verbatim(inner) for inner in clauses if not inner.required)
            alternatives.append(Bool(must, should))
        return Bool((), tuple(alternatives), tuple(map(self._verbatim, content.excluded)))
