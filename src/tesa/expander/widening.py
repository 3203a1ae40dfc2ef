"""An expansion in the place of a text clause of the caller's own request."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from tesa.analysis.words import words
from tesa.errors import OptionError
from tesa.expander.expansion import Expansion, forms_of, tree_of
from tesa.expander.options import Options
from tesa.expander.reading.inflections import with_forms
from tesa.graph.frozen import Frozen
from tesa.query.budget import fit
from tesa.query.tree import TYPED, Bool, Match, leaves
from tesa.rewriter.bodies import Json
from tesa.rewriter.request import Widening, rewritten
from tesa.rewriter.text_clauses import TextClause

FROM_CLAUSE = ("operator", "minimum_should_match", "syntax")
"""The options that each clause settles for itself."""

Expand = Callable[[str, Options, int], tuple[Expansion, list[Match]]]
"""Within so many clauses; it also gives the leaves that were dropped for that."""


def rewrite(
    body: Mapping[str, Any], frozen: Frozen, expand: Expand, defaults: Options, given: Mapping[str, Any]
) -> Json:
    for option in FROM_CLAUSE:
        if option in given:
            raise OptionError(option, "is taken from each text clause, so set it in the request")
    options = replace(defaults, **given)

    def widen(clause: TextClause, budget: int) -> Widening | None:
        try:
            own = replace(
                options,
                fields=clause.fields,
                operator=clause.operator,
                minimum_should_match=clause.minimum_should_match,
                syntax=clause.syntax,
                prefix=clause.prefix or options.prefix,
            )
            expansion, lost = expand(clause.text, own, budget)
        except OptionError:  # the engine may take what tesa does not, and it is the judge of the request
            return None
        forms = forms_of(expansion)
        if not (expansion.terms or forms or options.prefix) or any(leaf.priority >= TYPED for leaf in lost):
            return None
        query, marked = (
            fit(with_forms(tree, forms), own.fields, budget)[0]
            for tree in (tree_of(expansion), _marked(expansion))
        )
        return Widening(query, marked, {word for word in clause.text.split() if _is_unknown(frozen, word)})

    return rewritten(body, widen, options.fields if "fields" in given else ())


def _is_unknown(frozen: Frozen, text: str) -> bool:
    return any(frozen.find(key) < 0 for key in words(text))


def _marked(expansion: Expansion) -> Bool:
    """The typed words and their synonyms, each by itself."""
    synonyms = {addition.term for addition in expansion.terms if addition.relation == "synonym"}
    typed = (word for concept in expansion.concepts for word in concept.text.split())
    marked = {word: Match(word, priority=TYPED) for word in typed}
    marked |= {
        leaf.text: leaf._replace(boost=1) for leaf in leaves(tree_of(expansion)) if leaf.text in synonyms
    }
    return Bool(should=tuple(marked.values()))
