"""Rules for a person to accept or refuse. Each is tried on a query of the log before it is offered."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Prefix

from tesa.audit.reformulations import reformulations
from tesa.audit.searching import PAGE, Search, Searcher
from tesa.clicks.log import ClickLog
from tesa.clicks.privacy import looks_personal
from tesa.frozen.clicks import CLICKS
from tesa.frozen.frozen import RULES, Frozen
from tesa.graph.graph import frozen_of, load
from tesa.query.tree import Bool, Match

MOST = 20
"""Of each kind: a list that somebody will read to its end."""

# Similarities are cosines in the graph's latent space. The bounds were set by reading the additions to the
# queries of benchmarks/portal_log.csv.
_UNLIKE = 0.5
_ALIKE = 0.7
_SAME = 0.95
_LEAST_DOCUMENTS = 10  # a rarer term's vector says little
_FLOOD_SHARE = 0.3  # of the plain hits; a term that brings fewer, or under a page, is hardly noticed
_SWAMP = 3  # times the plain hits; a related term that brings so many has replaced the query
_SHARED_RECORDS = 0.1  # of a term's records; with more, the catalogue itself links the two
_SHORTEST_ROOT = 4
_ROOT_SHARE = 0.65  # of the longer word
_NEIGHBOURS = 30
_MOST_CONCEPTS = 8  # a pasted paragraph is slow to try, and shows little of one rule
_MOST_RETYPED = 500  # reformulations that are searched
_MEANT = frozenset([RULES, CLICKS, "spelling"])  # sources that the operator or the visitors vouch for

_WRITABLE = re.compile(r"\w(?:[\w'’./ ]|-(?!>))*")  # holds nothing that a rules file reads as syntax


class Suggestion(NamedTuple):
    rule: str
    """A line for the rules file."""
    reason: str
    query: str
    """The most frequent query that it was found in."""
    searches: int
    hits: int
    hits_with_rule: int = 0


def suggest(
    searches: Sequence[Search],
    clicks: ClickLog | None,
    searcher: Searcher,
    graph_file: str,
    rules: str | None,
) -> list[Suggestion]:
    """The rules that helped when tried. One that stands in the file, even as a comment, is not offered."""
    written = Path(rules).read_text("utf-8-sig") if rules else ""
    decided = {_spelling(part) for line in written.splitlines() for part in line.split("#")}
    pages = {search.query: search.page for search in searches}

    def is_new(verb: str, origin: str, term: str) -> bool:
        return _spelling(f"{verb}:{origin}->{term}") not in decided and all(
            map(_WRITABLE.fullmatch, (origin, term))
        )

    retyped: list[Suggestion] = []
    for change in islice(reformulations(clicks, searcher.language), _MOST_RETYPED) if clicks else ():
        if len(retyped) < MOST and is_new("synonym", change.old, change.new):
            search = searcher.search(change.query, 1)
            if change.opened not in pages.setdefault(change.query, search.page):
                rule = f"synonym: {change.old} -> {change.new}"
                reason = f"{change.visitors:,} visitors opened nothing until they typed “{change.retyped}”"
                retyped.append(Suggestion(rule, reason, change.query, change.visitors, search.expanded_hits))
                decided.add(_spelling(rule))

    found: dict[str, Suggestion] = {}
    for search in (s for s in searches if len(s.concepts) <= _MOST_CONCEPTS and not looks_personal(s.query)):
        for verb, origin, term, reason in (*_synonyms(search, searcher), *_blocks(search, searcher)):
            if is_new(verb, origin, term):
                rule = f"{verb}: {origin} -> {term}"
                known = found.get(rule, Suggestion(rule, reason, search.query, 0, search.expanded_hits))
                found[rule] = known._replace(searches=known.searches + search.count_)
    ranked = sorted(found.values(), key=lambda each: -each.searches)
    offered = retyped + [
        each
        for verb in ("synonym", "block")
        for each in [each for each in ranked if each.rule.startswith(verb)][:MOST]
    ]
    tried = []
    with TemporaryDirectory() as folder:
        trial = Path(folder, "rules.txt")
        for batch in _one_for_each_query(offered):
            trial.write_text("\n".join([written, *(each.rule for each in batch), ""]), "utf-8")
            ruled = replace(searcher, graph=load(graph_file, rules=trial))
            for each in batch:
                after = ruled.search(each.query, 1)
                gained, moved = after.expanded_hits - each.hits, after.page != pages[each.query]
                if gained < 0 if each.rule.startswith("block") else gained > 0 or moved:
                    tried.append(each._replace(hits_with_rule=after.expanded_hits))
    return sorted(tried, key=lambda each: (-each.searches, each.rule))


def _spelling(rule: str) -> str:
    return "".join(rule.lower().split())


def _one_for_each_query(offered: list[Suggestion]) -> list[list[Suggestion]]:
    """Applying rules takes a while, so those for different queries are tried together."""
    batches: list[list[Suggestion]] = []
    for each in offered:
        free = next((batch for batch in batches if all(other.query != each.query for other in batch)), None)
        if free is None:
            batches.append([each])
        else:
            free.append(each)
    return batches


def _synonyms(search: Search, searcher: Searcher) -> Iterator[tuple[str, str, str, str]]:
    """Synonym rules for concepts that few records name. Each term must look alike and be used alike."""
    graph, frozen = searcher.graph, frozen_of(searcher.graph)
    stems = searcher.language.stems
    have = {stems(added.term) for added in search.added if added.relation == "synonym"}
    for concept in search.concepts:
        found = []
        for edge in graph.related(concept, _NEIGHBOURS, relations=["related"]):
            similarity = _similarity(frozen, concept, edge.term) or 0
            if similarity >= _ALIKE and _share_a_root(concept, edge.term):
                found.append((edge.term, "the words share a root, and are used alike"))
            elif similarity >= _SAME and _share_a_word(stems(concept).split(), stems(edge.term).split()):
                found.append((edge.term, "the phrases share a word, and are used alike"))
        if not have and search.expanded_hits < PAGE and (longer := _unclipped(searcher, concept)):
            found.append((longer, "it may be short for this word of the catalogue"))
        found = [(term, why) for term, why in found if stems(term) not in {stems(concept), *have}]
        if found:
            own, *others = searcher.count([Match(text, "phrase") for text in (concept, *dict(found))])
            for (term, why), records in zip(dict(found).items(), others, strict=True):
                if records and own < PAGE:
                    yield "synonym", concept, term, why


def _share_a_root(a: str, b: str) -> bool:
    """
    >>> _share_a_root("mammogram", "mammography"), _share_a_root("hypertension", "hyperglycemia")
    (True, False)
    """
    least = max(_SHORTEST_ROOT + 1, _ROOT_SHARE * max(len(a), len(b)))
    return (a + b).isalpha() and Prefix.similarity(a.lower(), b.lower()) >= least


def _share_a_word(first: list[str], second: list[str]) -> bool:
    """Whether two pairs of words share one in another position: `quit smoking`, `smoking cessation`."""
    return len(first) == len(second) == 2 and (first[0] == second[1] or first[1] == second[0])


def _unclipped(searcher: Searcher, word: str) -> str | None:
    """The catalogue's word that starts with this one, if it has only one, or one that is used alike."""
    root, stems, frozen = searcher.language.term_key(word), searcher.language.stems, frozen_of(searcher.graph)
    if len(root) < _SHORTEST_ROOT or not root.isalpha():
        return None
    completions = [each.term for each in searcher.graph.suggest(root, _NEIGHBOURS)]
    longer = [term for term in completions if term.isalpha() and stems(term) != stems(word)]
    held = [term for term, hits in zip(longer, searcher.count(list(map(Match, longer))), strict=True) if hits]
    similar = [(_similarity(frozen, word, term), term) for term in held]
    if measured := [(similarity, term) for similarity, term in similar if similarity is not None]:
        return max(measured)[1] if max(measured)[0] >= _ALIKE else None
    return held[0] if len(set(map(stems, held))) == 1 else None


def _blocks(search: Search, searcher: Searcher) -> Iterator[tuple[str, str, str, str]]:
    """Block rules for loose terms that flood a search. None if the plain search finds nothing."""
    frozen, stems = frozen_of(searcher.graph), searcher.language.stems
    for added in search.added if search.plain_hits else ():
        is_meant = not _MEANT.isdisjoint(added.sources) or stems(added.term) == stems(added.origin)
        if is_meant or added.new_hits < max(PAGE, _FLOOD_SHARE * search.plain_hits):
            continue
        similarity, is_related = _similarity(frozen, added.origin, added.term), added.relation == "related"
        if is_related and similarity is not None and similarity < _UNLIKE:
            cause = "unlike in meaning"
        elif is_related and added.new_hits >= _SWAMP * search.plain_hits:
            cause = f"only related, yet it brings {added.new_hits:,} records to {search.plain_hits:,}"
        elif added.sources == ("wordnet",):
            cause = "linked by WordNet alone"
        else:
            continue
        origin, term = Match(added.origin, "phrase"), Match(added.term, "phrase")
        own, its, both = searcher.count([origin, term, Bool((origin, term))])
        if both <= _SHARED_RECORDS * its and (is_related or own):
            yield "block", added.origin, added.term, f"{cause}; together in {both} of {its:,} records"


def _similarity(frozen: Frozen, *terms: str) -> float | None:
    """The cosine of two terms, or None where the corpus has too little of one to tell."""
    nodes = [frozen.find(frozen.language.term_key(term)) for term in terms]
    if min(nodes) < 0 or frozen.frequency[nodes].min() < _LEAST_DOCUMENTS:
        return None
    a, b = frozen.vectors[nodes].astype(np.float64)
    return float(a @ b / lengths) if (lengths := np.linalg.norm(a) * np.linalg.norm(b)) else None
