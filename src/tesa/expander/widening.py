"""Widening a caller's own search request, and saying what was done to each of its text clauses."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from tesa.analysis.engine import standard_words
from tesa.analysis.language import Language
from tesa.errors import OptionError
from tesa.es_mappings.index_fields import NO_MAPPING, IndexFields
from tesa.expander.expansion import Expansion, additions_of, replaced_words_of
from tesa.expander.options import Options
from tesa.frozen.frozen import Frozen
from tesa.query.fields import DEFAULT_FIELDS, MOST_FIELDS, is_field, name_and_boost
from tesa.query.minimum import check_minimum, required_count
from tesa.query.tree import AtLeast, Bool, Match, Query
from tesa.rewriter.bodies import as_objects, in_form_of
from tesa.rewriter.mapping import MappingSource, read_mapping
from tesa.rewriter.query_strings import Needs
from tesa.rewriter.request import Offer, Outcome, widen_body
from tesa.rewriter.search_fields import NO_SEARCH_FIELD, SearchFields
from tesa.rewriter.searches import Search, field_names
from tesa.rewriter.writing import Written

FROM_CLAUSE = ("operator", "minimum_should_match", "syntax")
"""The options that each clause settles for itself."""

Expand = Callable[[str, Options], Expansion]

_IDEOGRAPH = re.compile(r"([\u3040-\u309f\u3400-\u9fff])")
_MOST_NOTICES = 20  # that one expander logs
_MOST_NAMED = 10  # fields in a notice
_CACHED_FIELD_LISTS = 16
_RESTRICTS = "beside plain text, a named field is a restriction"


class ClauseReport(NamedTuple):
    path: str
    """Where the clause stands in the body, such as `query.bool.must[0]`."""
    text: str
    expansion: Expansion | None
    reason: str | None
    """Why the clause was left as it is. None where it has an expansion."""


@dataclass(frozen=True)
class RewriteReport:
    body: Any
    """What `rewrite` gives."""
    clauses: list[ClauseReport]
    notice: str | None
    """Where the body has text clauses and none is on a search field, the `fields` to pass."""
    searched: list[str]
    """Each text that is searched for in the search fields, whether or not terms were added to it."""

    def to_dict(self) -> dict[str, Any]:
        """What `/rewrite?explain=true` answers."""
        clauses = [
            clause._asdict() | {"expansion": clause.expansion and _summary(clause.expansion)}
            for clause in self.clauses
        ]
        return {"body": self.body, "clauses": clauses, "notice": self.notice}


class Widener:
    """Adds expansions to the text clauses of a request. `fields` are the search fields, if named."""

    def __init__(self, frozen: Frozen, fields: Sequence[str] | None, mapping: MappingSource | None) -> None:
        self._frozen = frozen
        catalog = frozen.meta.get("catalog", frozen.meta["corpus"])
        self._fields = tuple(fields or dict.fromkeys([*catalog.get("fields", ()), *DEFAULT_FIELDS]))
        index = IndexFields.from_json(catalog["mapping"]) if "mapping" in catalog else NO_MAPPING
        index = index if mapping is None else read_mapping(mapping)
        self._search_fields = lru_cache(_CACHED_FIELD_LISTS)(lambda names: SearchFields(names, index))
        self._logged: set[str] = set()
        held = [name for name in self._fields if name in index.fields and is_field(name)]
        self.indexed_fields = tuple(held[:MOST_FIELDS]) or DEFAULT_FIELDS
        """The default of `expand`: the search fields that the index is known to have."""

    def with_exact_fields(self, options: Options) -> Options:
        """With the fields that the mapping shows not to stem, unless the options name such fields."""
        fields = self._search_fields(options.fields)
        if options.exact_fields or not fields.index.fields:
            return options
        targets = fields.targets(dict(map(name_and_boost, options.fields)))
        exact = {} if isinstance(targets, str) else fields.exact(targets, ())
        names = [f"{name}^{target.boost:g}".removesuffix("^1") for name, target in exact.items()]
        return replace(options, exact_fields=names[:MOST_FIELDS])

    def all_stem(self, names: Sequence[str]) -> bool:
        """Whether the mapping shows that each of these fields stems."""
        fields = self._search_fields(names)
        targets = fields.targets(dict(map(name_and_boost, names))) if fields.index.fields else ""
        return (
            not isinstance(targets, str)
            and targets.keys() == {name_and_boost(name)[0] for name in names}
            and all(target.stems for target in targets.values())
        )

    def explain(
        self, body: Any, expand: Expand, defaults: Options, given: Mapping[str, Any]
    ) -> RewriteReport:
        for option in FROM_CLAUSE:
            if option in given:
                raise OptionError(option, "is taken from each text clause, so set it in the request")
        options = replace(defaults, **given)
        fields = self._search_fields(options.fields if "fields" in given else self._fields)
        copy = as_objects(body)
        searched: dict[str, None] = {}

        def widen(search: Search) -> Offer[Expansion] | str:
            searched[search.asked.text] = None
            return self._offer(search, fields, expand, options)

        outcomes = widen_body(copy, fields, widen)
        notice = _notice(outcomes, fields)
        if notice and notice not in self._logged and len(self._logged) < _MOST_NOTICES:
            self._logged.add(notice)
            logging.getLogger("tesa").warning("%s", notice)
        return RewriteReport(
            in_form_of(body, copy),
            [report for outcome in outcomes for report in _reports(outcome)],
            notice,
            list(searched),
        )

    def _offer(
        self, search: Search, fields: SearchFields, expand: Expand, options: Options
    ) -> Offer[Expansion] | str:
        text, operator, minimum, prefix, _, is_demanded = search.asked
        exact, language = fields.exact(search.targets, options.exact_fields), self._frozen.language
        words, least = _counted_words(text, language), 1
        needs = _needed_words(search.asked.needs, language)
        try:
            if minimum is not None:
                check_minimum(minimum)
                least = max(required_count(minimum, len(each)) for each in _countings(words))
            # The writer puts in the real fields, and keeps the request within the limit on clauses.
            own = replace(
                options,
                fields=["text"],
                exact_fields=["exact"] if exact else [],
                operator="or" if needs else "and" if 1 < least == len(words) else operator,
                minimum_should_match=None,
                match="synonyms" if is_demanded or needs or 1 < least < len(words) else options.match,
                syntax="plain",
                prefix=prefix or options.prefix,
            )
            expansion = expand(text, own)
        except OptionError as error:  # the engine may take what tesa does not, and is the request's judge
            return f"its {error.option} {error.problem}"
        additions = additions_of(expansion)
        if additions.finding and (needs or 1 < least < len(words)):
            synonyms = _synonyms(expansion)
            enough = _all_met(needs, synonyms) if needs else _enough(words, str(minimum), synonyms)
            additions = additions._replace(finding=(Bool((Bool(should=additions.finding), enough)),))
        if not any(additions):
            return "the graph has nothing to add to it"
        unknown = {
            word for word in text.split() if any(self._frozen.find(key) < 0 for key in language.words(word))
        }
        return Offer(additions, exact, unknown, expansion)


def _counted_words(text: str, language: Language) -> list[Match]:
    """As an engine that keeps stop words counts them. To it, each Chinese character is a word."""
    words = (part for word in standard_words(text) for part in _IDEOGRAPH.split(word) if part)
    return [Match(word, is_stop_word=not language.stems(word)) for word in words]


def _countings(words: list[Match]) -> list[list[Match]]:
    """With stop words, and without."""
    kept = [word for word in words if not word.is_stop_word]
    return [words, kept] if 0 < len(kept) < len(words) else [words]


def _needed_words(needs: Needs, language: Language) -> list[list[list[Match]]]:
    """Each word in its parts. Empty if a stop word is needed: an engine may pass its AND to another word."""
    if not all(any(map(language.stems, need)) for need in needs):
        return []
    return [[_counted_words(word, language) for word in need if language.stems(word)] for need in needs]


def _synonyms(expansion: Expansion) -> Mapping[str, list[Query]]:
    """A synonym counts for each of the words that it replaces."""
    synonyms: dict[str, list[Query]] = defaultdict(list)
    for typed, options in replaced_words_of(expansion).items():
        for word in standard_words(typed.text):
            synonyms[word] += options
    return synonyms


def _all_met(needs: list[list[list[Match]]], synonyms: Mapping[str, list[Query]]) -> AtLeast:
    def met(parts: list[Match]) -> Bool:
        return Bool(tuple(Bool(should=(part, *synonyms[part.text])) for part in parts))

    return AtLeast(len(needs), tuple(Bool(should=tuple(map(met, need))) for need in needs))


def _enough(words: list[Match], minimum: str, synonyms: Mapping[str, list[Query]]) -> AtLeast:
    """The caller's minimum, whether or not stop words count."""
    ways = tuple(
        AtLeast(
            required_count(minimum, len(each)),
            tuple(Bool(should=(word, *synonyms[word.text])) for word in each),
        )
        for each in _countings(words)
    )
    return ways[0] if len(ways) == 1 else AtLeast(len(ways), ways)


def _reports(outcome: Outcome[Expansion]) -> list[ClauseReport]:
    """A clause's report, or one for each of the texts of a query string. Then those of its restrictions."""
    expansions = {expansion.query: _as_sent(expansion, written) for expansion, written in outcome.widened}
    whole = {outcome.clause.text: next(iter(expansions.values()), None)}
    texts, path = expansions if len(expansions) > 1 else whole, outcome.place.path
    reports = [ClauseReport(path, text, each, outcome.reason) for text, each in texts.items()]
    return reports + [ClauseReport(path, text, None, _RESTRICTS) for text in outcome.restrictions]


def _as_sent(expansion: Expansion, written: Written) -> Expansion:
    terms = [addition for addition in expansion.terms if addition.term in written.terms]
    stand_in = expansion.stand_in if expansion.stand_in in written.terms else None
    return replace(expansion, terms=terms, stand_in=stand_in, truncated=written.is_cut)


def _summary(expansion: Expansion) -> dict[str, Any]:
    return {name: value for name, value in expansion.to_dict("lucene").items() if name != "lucene"}


def _notice(outcomes: list[Outcome[Expansion]], fields: SearchFields) -> str | None:
    scoring = [outcome for outcome in outcomes if not outcome.place.under]
    if not scoring or any(outcome.reason != NO_SEARCH_FIELD for outcome in scoring):
        return None
    named = dict.fromkeys(name for outcome in scoring for name in field_names(outcome.clause))
    names = [name[:200] for name in named if fields.may_hold_words(name)][:_MOST_NAMED]
    advice = f" Pass fields={names}, leaving out any that only restrict the hits." if names else ""
    return f"Nothing was widened, as no text clause is on a search field ({', '.join(fields.names)}).{advice}"
