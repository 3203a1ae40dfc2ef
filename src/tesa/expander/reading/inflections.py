"""The singular for a plural and the reverse, so that an index that does not stem finds both.

Each form has the stem of its word, and goes into a `Best` with it. On an index that stems, no score changes.
"""

import math
import re
from collections.abc import Mapping, Sequence
from functools import partial

from tesa.analysis.engine import stems
from tesa.analysis.english import NO_PLURAL_ENDINGS, NO_SINGULARS
from tesa.analysis.plurals import both_numbers
from tesa.analysis.word_cache import word_cache
from tesa.analysis.words import FILLER_KEYS, fold
from tesa.expander.reading import constants
from tesa.expander.reading.reader import Reading
from tesa.graph.frozen import Frozen
from tesa.query.budget import CLAUSE_BUDGET, fits
from tesa.query.tree import TYPED, Best, Bonus, Bool, Match, Query

_LAST_WORD = re.compile(r"(?<![\w'’])([A-Za-z]{3,})([^\w\s]*)$")


class Inflector:
    def __init__(self, frozen: Frozen) -> None:
        self._form = word_cache(partial(_form, frozen), constants.CACHED_WORDS)

    def other_numbers(self, reading: Reading, weights: Mapping[str, float]) -> dict[str, str]:
        """For the typed words, and for the last word of each strong addition: each word's other form."""
        nodes: dict[str, int | None] = {
            reading.query[word.start : word.end]: word.node for word in reading.words if not word.correction
        }
        for term, weight in weights.items():
            if (
                weight >= constants.LEAST_INFLECTED
                and (last := _LAST_WORD.search(term))
                and last[1].islower()
            ):
                nodes.setdefault(last[1], None)
        return {word: form for word, node in nodes.items() if (form := self._form(word, node))}


def _form(frozen: Frozen, word: str, node: int | None) -> str | None:
    """`node` is what the word was read as, if it was typed."""
    node = frozen.keys.find(fold(word)) if node is None else node
    form = word if node < 0 else _other_number(frozen, word, node)
    return form if form != word and stems(form) == stems(word) else None


def _other_number(frozen: Frozen, word: str, node: int) -> str:
    """The word itself where it has no other. A name, such as `Texas`, has none."""
    label, key, lower = frozen.labels[node], frozen.keys[node], word.lower()
    if key in FILLER_KEYS or not frozen.expandable[node] or frozen.exact_only[node]:
        return word
    if key.isupper():
        return word if key.endswith("S") else key if lower.endswith("s") else f"{key}s"
    if not label.islower():
        return word
    if lower in NO_SINGULARS or lower.endswith(NO_PLURAL_ENDINGS):
        return word
    form = label if label != lower and stems(label) == stems(lower) else both_numbers(lower)[-1]
    is_acronym = frozen.keys.find(form.upper()) >= 0  # `aid` must not find `AIDS`
    return word if form == lower or fold(form) != key or is_acronym else form


def inflected(
    query: Query, forms: Mapping[str, str], fields: Sequence[str], budget: int = CLAUSE_BUDGET
) -> Query:
    """With the other forms, if there is room for them. What is quoted or excluded stays as it was typed."""
    longer = with_forms(query, forms) if forms else query
    return longer if longer is not query and fits(longer, fields, budget) else query


def with_forms(query: Query, forms: Mapping[str, str]) -> Query:
    """However large that makes it. A form gives way to its word, and that of a typed word to no addition."""
    if isinstance(query, Match):
        if query.text.isalpha() and query.text not in forms:  # one word, which is then the last
            return query
        return Best(ways) if len(ways := _ways(query, forms)) > 1 else query
    if isinstance(query, Bonus):
        return query
    if isinstance(query, Bool):
        return Bool(_each(query.must, forms), _each(query.should, forms), query.must_not)
    if isinstance(query, Best):
        ways = ()
        for option in _each(query.options, forms):
            ways += option.options if isinstance(option, Best) else (option,)
        return Best(tuple(dict.fromkeys(ways)))
    return query._replace(options=_each(query.options, forms))


def _each(queries: tuple[Query, ...], forms: Mapping[str, str]) -> tuple[Query, ...]:
    return tuple([with_forms(query, forms) for query in queries])


def _ways(match: Match, forms: Mapping[str, str]) -> tuple[Query, ...]:
    text, kind, boost, fields, priority, is_value = match
    last = _LAST_WORD.search(text)
    if not (last and last[1] in forms) or fields or is_value or priority == math.inf or not match.is_text:
        return (match,)
    text = text[: last.start()] + forms[last[1]] + last[2]
    return match, Match(text, kind, boost, fields, 0.99 * min(priority, TYPED))
