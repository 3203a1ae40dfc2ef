"""The singular for a plural and the reverse, so that an index that does not stem finds both.

Each form has the stem of its word, and goes into a `Best` with it. On an index that stems, no score changes.
"""

import re
from collections.abc import Mapping, Sequence

from tesa.analysis.engine import stems
from tesa.analysis.english import NO_PLURAL_ENDINGS, NO_SINGULARS
from tesa.analysis.plurals import both_numbers
from tesa.analysis.words import FILLER_KEYS, fold
from tesa.expander import constants
from tesa.expander.query_model import QueryModel
from tesa.graph.frozen import Frozen
from tesa.query.budget import CLAUSE_BUDGET, fits
from tesa.query.tree import TYPED, Best, Bonus, Bool, Match, Query

_LAST_WORD = re.compile(r"(?<![\w'’])([A-Za-z]{3,})([^\w\s]*)$")


def other_numbers(model: QueryModel, weights: Mapping[str, float]) -> dict[str, str]:
    """For the typed words, and for the last word of each strong addition: each word's other form."""
    frozen = model.frozen
    nodes = {model.query[word.start : word.end]: word.node for word in model.words if not word.correction}
    for term, weight in weights.items():
        if weight >= constants.LEAST_INFLECTED and (last := _LAST_WORD.search(term)) and last[1].islower():
            nodes.setdefault(last[1], frozen.keys.find(fold(last[1])))
    forms = {word: _other_number(frozen, word, node) for word, node in nodes.items() if node >= 0}
    return {word: form for word, form in forms.items() if form != word and stems(form) == stems(word)}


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

    def each(children: tuple[Query, ...]) -> tuple[Query, ...]:
        return tuple(with_forms(child, forms) for child in children)

    if isinstance(query, Match):
        return Best(ways) if len(ways := _ways(query, forms)) > 1 else query
    if isinstance(query, Bonus):
        return query
    if isinstance(query, Bool):
        return query._replace(must=each(query.must), should=each(query.should))
    if isinstance(query, Best):
        options = (
            option.options if isinstance(option, Best) else (option,) for option in each(query.options)
        )
        return Best(tuple(dict.fromkeys(way for ways in options for way in ways)))
    return query._replace(options=each(query.options))


def _ways(match: Match, forms: Mapping[str, str]) -> tuple[Match, ...]:
    is_literal = match.priority == float("inf") or match.is_value or not match.is_text
    last = None if is_literal or match.fields else _LAST_WORD.search(match.text)
    if not (last and last[1] in forms):
        return (match,)
    text = match.text[: last.start()] + forms[last[1]] + last[2]
    return match, match._replace(text=text, priority=0.99 * min(match.priority, TYPED))
