"""Matching apart from ranking: which added terms may find records, and which only reorder them."""

from tesa.expander.choosing import constants
from tesa.expander.choosing.choice import Choice
from tesa.expander.options import Options
from tesa.expander.reading.concepts import Mention
from tesa.expander.reading.reader import Reading
from tesa.frozen.frozen import RULES
from tesa.query.minimum import required_count


def with_finders(reading: Reading, choices: list[Choice], options: Options) -> list[Choice]:
    """The choices, each saying whether it finds."""
    requires, negated = words_required(reading, options) > 1 or _has_required_part(reading), reading.negated
    prefixes = reading.frozen.language.conventions.negating_prefixes
    has_negating_prefix = any(word.key in prefixes for word in reading.words)

    def finds(choice: Choice) -> bool:
        addition, span = choice.addition, choice.span
        if span is None and requires:
            return False  # it cannot take the place of one of the required words
        if addition.relation != "synonym" and options.match == "synonyms":
            return False
        if RULES in addition.sources:
            return True
        if span is None and has_negating_prefix:
            return False  # the graph may know `non-smokers` whole, but its records are about smoking
        if choice.node >= 0 and not (requires and span) and any(_is_from(each, span) for each in negated):
            return False  # it would find what was negated
        return addition.finds and (options.match == "any" or choice.precision >= constants.LEAST_PRECISION)

    return [choice if finds(choice) else choice.ranking_only() for choice in choices]


def words_required(reading: Reading, options: Options) -> int:
    """How many of the query's words a record must have."""
    if options.operator == "or" and options.minimum_should_match is None:
        return 1
    words = sum(
        len(reading.frozen.language.engine_words(reading.query[slice(*text)])) for text in reading.texts
    )
    words += len(reading.literals)
    return words if options.operator == "and" else required_count(options.minimum_should_match or 0, words)


def _has_required_part(reading: Reading) -> bool:
    return any(clause.required for clauses in reading.parsed.alternatives for clause in clauses)


def _is_from(mention: Mention, span: tuple[int, int] | None) -> bool:
    """Whether an addition's span lies within a mention. A related term has no span, and counts as within."""
    return span is None or mention.start <= span[0] < span[1] <= mention.end
