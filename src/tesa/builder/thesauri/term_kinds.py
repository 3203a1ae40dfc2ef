"""Telling places, times and groups of people from topics, and finding the names that offend."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import compress

import numpy as np

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH
from tesa.builder import constants
from tesa.builder.thesauri.keyed_thesaurus import KeyedThesaurus
from tesa.builder.thesauri.senses import Senses
from tesa.frozen.freeze import Node
from tesa.storage import Array

_HEADS = frozenset(
    map(ENGLISH.term_key, ("adult", "community", "individual", "patient", "people", "person", "population"))
)
_YEAR = re.compile(r"(?:19|20)\d\ds?")


def with_kinds(
    nodes: Mapping[str, Node], thesauri: Sequence[Senses], acronyms: Container[str], language: Language
) -> dict[str, Node]:
    """The nodes with `kind`, `addable` and `ambiguous` set from the thesauri.

    `acronyms` are those that the texts define: `CT` is not Connecticut there.
    """
    listed = {
        key: kind for senses in thesauri for key, kind in _listed_kinds(senses, nodes) if key not in acronyms
    }
    kinds = _place_words(nodes, listed) | listed | language.listed_kinds
    keyed = [senses.thesaurus for senses in thesauri]
    first_words = {key.partition(" ")[0] for key in kinds}

    def kind_of(key: str) -> str:
        if key in kinds:
            return kinds[key]
        if first_words.isdisjoint(key.split(" ")) and not _YEAR.search(key):
            return "topic"
        is_listed = any(each.in_dictionary[each.number[key]] for each in keyed if key in each.number)
        return _phrase_kind(key, nodes, {} if is_listed else kinds, language)

    unfit: set[str] = set()
    ambiguous: set[str] = set()
    for wordnet in (each for each in keyed if each.general):
        unfit.update(_naming_no_subject(wordnet, nodes))
        ambiguous.update(compress(wordnet.keys, (wordnet.sense_counts > 1).tolist()))

    def changed(key: str, node: Node) -> Node:
        new = kind_of(key), node.addable and key not in unfit, key in ambiguous
        if new == (node.kind, node.addable, node.ambiguous):
            return node
        return node._replace(kind=new[0], addable=new[1], ambiguous=new[2])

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


def _naming_no_subject(wordnet: KeyedThesaurus, nodes: Mapping[str, Node]) -> Iterator[str]:
    """The keys of words that name no subject: `early`, `missed` and `rt`, but not `renal`."""
    least = constants.LEAST_NOUN_SHARE * wordnet.total(wordnet.priors)

    def too_seldom(naming: Array) -> list[bool]:
        return list((wordnet.total(wordnet.priors * naming) < least).tolist())

    is_adjective = wordnet.has_part_of_speech("as")
    names = wordnet.has_part_of_speech("n") | (is_adjective & wordnet.has_noun[wordnet.sense_entries])
    is_technical = (wordnet.sense_counts <= constants.MOST_TECHNICAL_SENSES)[wordnet.sense_terms]
    if_inflected, if_plain = too_seldom(names), too_seldom(names | (is_adjective & is_technical))
    for key, node in nodes.items():
        if len(label := node.label) <= constants.LONGEST_OPAQUE:
            yield key
        elif label.islower() and label.isalpha():
            term, is_inflected = wordnet.number.get(key), label.endswith(("ed", "ly"))
            if is_inflected if term is None else (if_inflected if is_inflected else if_plain)[term]:
                yield key


def _listed_kinds(senses: Senses, nodes: Mapping[str, Node]) -> Iterator[tuple[str, str]]:
    """The keys to which a thesaurus gives a kind, each with that kind.

    A place or a time has a capital: in the texts (`Turkey`) or, as tags have none, in every sense.

    A term offends if no sense that it may have here is free of offence.
    """
    thesaurus, is_supported = senses.thesaurus, senses.support > 0
    total = thesaurus.total
    is_possible = is_supported | ~thesaurus.highest(is_supported)
    offends = total(is_possible & ~thesaurus.offends) == 0
    is_place, is_time = (total(thesaurus.has_kind(kind)) > 0 for kind in ("place", "time"))

    people = thesaurus.has_kind("people") & ~thesaurus.is_offensive[thesaurus.sense_entries]
    as_noun = total(thesaurus.priors * thesaurus.has_part_of_speech("n"))
    is_usual = total(thesaurus.priors * people) >= constants.LEAST_PEOPLE_SHARE * as_noun
    is_people = (total(people) > 0) & (is_usual | (total(people & is_supported) > 0))

    for term in np.flatnonzero(senses.is_considered & (offends | is_place | is_time | is_people)).tolist():
        if (key := thesaurus.keys[term]) not in nodes:
            continue
        if offends[term]:
            yield key, "offensive"
        elif (is_place[term] or is_time[term]) and (thesaurus.is_name[term] or nodes[key].label[0].isupper()):
            yield key, "place" if is_place[term] else "time"
        elif is_people[term]:
            yield key, "people"


def _phrase_kind(key: str, nodes: Mapping[str, Node], kinds: Mapping[str, str], language: Language) -> str:
    """The kind of a phrase that no thesaurus lists.

    A learned phrase with a place or a year in it is as narrow as that is: `New York hospitals`.

    Not so one that is a main use of the name (`Mediterranean diet`), or has only a state's code (`IL-6`).
    """
    runs = _runs(key)
    if "offensive" in map(language.listed_kinds.get, runs):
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
