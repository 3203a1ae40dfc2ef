"""Telling places, times and groups of people from topics, and finding the names that offend."""

import re
from collections.abc import Container, Mapping, Sequence

from tesa.analysis.words import LISTED_KINDS, term_key
from tesa.builder import constants
from tesa.builder.keyed_thesaurus import KeyedThesaurus
from tesa.builder.senses import Senses
from tesa.graph.freeze import Node

_HEADS = frozenset(
    map(term_key, ("adult", "community", "individual", "patient", "people", "person", "population"))
)
_YEAR = re.compile(r"(?:19|20)\d\ds?")


def with_kinds(
    nodes: Mapping[str, Node], thesauri: Sequence[Senses], acronyms: Container[str]
) -> dict[str, Node]:
    """`acronyms` are those that the texts define: `CT` is not Connecticut there."""
    listed = {
        key: kind
        for senses in thesauri
        for key in senses.support.keys() & nodes.keys()
        if key not in acronyms and (kind := _listed_kind(senses, key, nodes[key].label))
    }
    kinds = _place_words(nodes, listed) | listed | LISTED_KINDS
    general = [senses.thesaurus for senses in thesauri if senses.thesaurus.general]

    def changed(key: str, node: Node) -> Node:
        is_listed = any(key in senses.thesaurus.dictionary for senses in thesauri)
        return node._replace(
            kind=kinds.get(key) or _phrase_kind(key, nodes, {} if is_listed else kinds),
            addable=node.addable
            and not any(_names_no_subject(thesaurus, key, node.label) for thesaurus in general),
            ambiguous=any(len(thesaurus.priors.get(key, ())) > 1 for thesaurus in general),
        )

    return {key: changed(key, node) for key, node in nodes.items()}


def _place_words(nodes: Mapping[str, Node], kinds: Mapping[str, str]) -> dict[str, str]:
    """The words that are mostly part of a place's name, as `Angeles` is."""
    return {
        word: kind
        for key, kind in kinds.items()
        for word in (key.split(" ") if kind == "place" else ())
        if word in nodes
        and nodes[word].label.istitle()
        and nodes[key].document_frequency > constants.PLACE_WORD_SHARE * nodes[word].document_frequency
    }


def _names_no_subject(wordnet: KeyedThesaurus, key: str, label: str) -> bool:
    """True of `early`, `missed` and `rt`, and not of `renal` or `supersonic`."""
    if len(label) <= constants.LONGEST_OPAQUE:
        return True
    if not (label.islower() and label.isalpha()):
        return False
    is_inflected = label.endswith(("ed", "ly"))
    if not (priors := wordnet.priors.get(key)):
        return is_inflected
    is_technical = len(priors) <= constants.MOST_TECHNICAL_SENSES and not is_inflected
    naming = (
        prior
        for id, prior in priors.items()
        if id[-1] == "n" or (id[-1] in "as" and (is_technical or wordnet.entries[id].related))
    )
    return sum(naming) < constants.LEAST_NOUN_SHARE * sum(priors.values())


def _listed_kind(senses: Senses, key: str, label: str) -> str:
    """A place or a time has a capital: in the texts (`Turkey`) or, as tags have none, in every sense."""
    if _offends(senses, key):
        return "offensive"
    entries, priors = senses.thesaurus.entries, senses.thesaurus.priors[key]
    kinds = {entries[id].kind for id in priors}
    is_name = label[0].isupper() or all(text[0].isupper() for text in senses.thesaurus.spellings[key])
    if is_name and (scopes := kinds & {"place", "time"}):
        return min(scopes)
    nouns = {id: prior for id, prior in priors.items() if id[-1] == "n"}
    people = [id for id in nouns if entries[id].kind == "people" and not entries[id].offensive]
    is_usual = sum(map(nouns.__getitem__, people)) >= constants.LEAST_PEOPLE_SHARE * sum(nouns.values())
    is_supported = any(id in senses.support[key] for id in people)
    return "people" if people and (is_usual or is_supported) else ""


def _offends(senses: Senses, key: str) -> bool:
    """Whether no sense that the term may have here is free of offence."""
    thesaurus = senses.thesaurus
    ids = senses.support[key] or thesaurus.priors[key]
    return all(key in map(term_key, thesaurus.entries[id].offensive) for id in ids)


def _phrase_kind(key: str, nodes: Mapping[str, Node], kinds: Mapping[str, str]) -> str:
    """A learned phrase with a place or a year in it is as narrow as that is: `New York hospitals`.

    Not so one that is a main use of the name (`Mediterranean diet`), or has only a state's code (`IL-6`).
    """
    runs = _runs(key)
    if "offensive" in map(LISTED_KINDS.get, runs):
        return "offensive"
    least = nodes[key].document_frequency / constants.EPONYM_SHARE

    def kind_of(run: str) -> str:
        if kinds.get(run) == "place" and (len(run) == 2 or nodes[run].document_frequency < least):
            return ""
        return kinds.get(run) or ("time" if _YEAR.fullmatch(run) else "")

    inside = set(map(kind_of, runs))
    if scopes := inside & {"place", "time"}:
        return min(scopes)
    return "people" if "people" in inside and (runs[-1] in _HEADS or runs[-1] in kinds) else "topic"


def _runs(key: str) -> list[str]:
    """
    >>> _runs("new york hospital")
    ['new', 'new york', 'new york hospital', 'york', 'york hospital', 'hospital']
    """
    words = key.split(" ")
    return [" ".join(words[a:b]) for a in range(len(words)) for b in range(a + 1, len(words) + 1)]
