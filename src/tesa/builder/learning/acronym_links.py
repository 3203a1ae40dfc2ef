"""Synonym links between acronyms and their long forms."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tesa.analysis.language import Language
from tesa.builder import constants
from tesa.builder.lexicon.lexicon import Definitions, Lexicon
from tesa.builder.thesauri.thesaurus_links import Link
from tesa.frozen.freeze import Node
from tesa.frozen.frozen import SYNONYM

Meanings = Mapping[str, list[str]]
"""The long forms that the catalogue gives for each acronym."""


def meanings_of(definitions: Definitions) -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for short, long in definitions:
        meanings.setdefault(short, []).append(long)
    return meanings


def same_meaning(first: str, second: str, language: Language) -> bool:
    """Whether the keys of two long forms are wordings of one name."""
    ours, theirs = (set(filter(language.is_word, long.split(" "))) for long in (first, second))
    return len(ours & theirs) > constants.SAME_MEANING_OVERLAP * len(ours | theirs)


def agrees(link: Link, meanings: Meanings, language: Language) -> bool:
    """False for a synonym link that gives one of the catalogue's acronyms another meaning."""
    return link.relation != SYNONYM or all(
        any(same_meaning(long, other, language) for long in meanings[short])
        for short, other in ((link.origin, link.target), (link.target, link.origin))
        if short in meanings
    )


def acronym_cues(links: Iterable[Link], definitions: Definitions) -> dict[str, list[str]]:
    """For each sense of an acronym, the term that points to it in a query: its long form."""
    return {link.sense: [link.target] for link in links if (link.origin, link.target) in definitions}


def acronym_links(lexicon: Lexicon, nodes: Mapping[str, Node]) -> Iterator[Link]:
    """Links both ways between an acronym and each long form, scored by its share of the definitions."""
    definitions = lexicon.acronyms
    frequency = dict(zip(lexicon.terms.keys, lexicon.terms.read.tolist(), strict=True))
    totals: Counter[str] = Counter()
    for (short, _), count in definitions.items():
        totals[short] += count
    for (short, long), count in sorted(definitions.items()):
        share = count / totals[short]
        if share >= constants.LEAST_ACRONYM_SHARE and short in frequency and long in frequency:
            sense = f"{nodes[long].label} (acronym)"
            yield Link(short, long, SYNONYM, share, sense)
            if len(short) == 2:
                share = min(share, constants.USES_PER_DEFINITION * count / frequency[short])
            if count >= constants.LEAST_ABBREVIATED_SHARE * frequency[long]:
                yield Link(long, short, SYNONYM, share, sense)
