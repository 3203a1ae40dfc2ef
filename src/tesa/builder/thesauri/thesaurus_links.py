"""Typed links from thesauri, weighed by how well the corpus bears them out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tesa.builder import constants
from tesa.builder.thesauri.keyed_thesaurus import KeyedThesaurus
from tesa.builder.thesauri.ragged import first_few
from tesa.builder.thesauri.senses import Senses
from tesa.frozen.frozen import BROADER, NARROWER, RELATED, RELATIONS, SYNONYM
from tesa.storage import Array


class Link(NamedTuple):
    origin: str
    target: str
    relation: int
    score: float
    sense: str


def thesaurus_links(senses: Senses, synonyms: Sequence[tuple[str, str]] = ()) -> Iterator[Link]:
    """A thesaurus's scored links. `synonyms` are other thesauri's pairs, whose senses win over WordNet's."""
    thesaurus, support = senses.thesaurus, senses.support
    origins, targets, relations = _neighbours(senses)
    scores = np.array([constants.RELATION_SCORES[name] for name in RELATIONS])[relations] * support[origins]
    if thesaurus.general:
        scores *= support[targets] * _agreement(senses, origins, targets, relations == SYNONYM)
        scores *= ~senses.overruled(synonyms)[origins]
    kept = np.flatnonzero((scores >= constants.LEAST_LINK_SCORE) & (thesaurus.weights[targets] > 0))
    kept = kept[origins[kept].argsort(kind="stable")]
    origins, targets, keys = origins[kept], targets[kept], np.array(thesaurus.keys, object)
    entries, places = np.unique(thesaurus.sense_entries[origins], return_inverse=True)
    return map(
        Link,
        keys[thesaurus.sense_terms[origins]],
        keys[thesaurus.sense_terms[targets]],
        relations[kept].tolist(),
        (scores[kept] * thesaurus.weights[targets]).tolist(),
        np.array(thesaurus.sense_names.take(entries), object)[places],
    )


def _neighbours(senses: Senses) -> tuple[Array, Array, Array]:
    """Each link's two senses and its relation. Another entry is named by its most used name."""
    thesaurus = senses.thesaurus
    terms, entries = thesaurus.sense_terms, thesaurus.sense_entries

    def names(origins: Array, of_entries: Array, limit: int) -> tuple[Array, Array]:
        rows, targets = senses.names.items(of_entries)
        is_other = terms[targets] != terms[origins[rows]]
        rows, targets = first_few(rows[is_other], limit, targets[is_other])
        return origins[rows], targets

    has_links = senses.support > 0
    leads = senses.usage[terms] > 0
    if thesaurus.general:
        has_links &= ~thesaurus.has_part_of_speech("vr")  # verbs' synonyms are too loose
        has_links &= ~thesaurus.is_filler[terms]
        # The other names of these are nicknames (`Windy City`), or other things as well (`Jan`, `CA`).
        has_links &= ~thesaurus.has_kind("place", "time", "name")
    else:
        starts = thesaurus.names.starts
        leads[thesaurus.names.values[starts[:-1][np.diff(starts) > 0]]] = True  # each preferred name

    origins = np.flatnonzero(has_links)
    found = {SYNONYM: names(origins, entries[origins], constants.MOST_SYNONYM_LINKS)}
    origins = np.flatnonzero(has_links & leads)
    for relation, links in (
        (NARROWER, thesaurus.narrower),
        (BROADER, thesaurus.broader),
        (RELATED, thesaurus.related),
    ):
        rows, others = links.items(entries[origins])
        ours, theirs = names(origins[rows], others, 1)
        order = np.lexsort((-senses.usage[terms[theirs]], ours))
        ours, theirs = first_few(ours, constants.MOST_OTHER_LINKS, theirs[order])
        found[relation] = ours, theirs
    ours, theirs = map(np.concatenate, zip(*found.values(), strict=True))
    relations = np.repeat(list(found), [len(origins) for origins, _ in found.values()])
    relations[_pertaining(senses.thesaurus, ours, theirs, np.flatnonzero(relations == RELATED))] = SYNONYM
    return ours, theirs, relations


def _pertaining(thesaurus: KeyedThesaurus, ours: Array, theirs: Array, links: Array) -> Array:
    """The links that join a noun and its adjective, which find the same records: `kidney`, `renal`.

    An adjective that adds a prefix to the noun or to another of its adjectives, like `antitumor`, is not.
    """
    is_noun, is_adjective = thesaurus.has_part_of_speech("n"), thesaurus.has_part_of_speech("as")
    ends = np.where(is_noun[ours[links]], (ours[links], theirs[links]), (theirs[links], ours[links]))
    pertains = is_noun[ends[0]] & is_adjective[ends[1]]
    pairs = np.array(thesaurus.keys, object)[thesaurus.sense_terms[ends[:, pertains]]].T.tolist()
    plain: dict[str, set[str]] = {}
    for noun, adjective in pairs:
        plain.setdefault(noun, {noun}).add(adjective)
    is_plain = [not adjective.endswith(tuple(plain[noun] - {adjective})) for noun, adjective in pairs]
    kept: Array = links[pertains][np.array(is_plain, bool)]
    return kept


def _agreement(senses: Senses, origins: Array, targets: Array, is_synonym: Array) -> Array:
    """How far the corpus agrees with each of WordNet's links, in 0..1."""
    thesaurus = senses.thesaurus
    a, b = thesaurus.sense_terms[origins], thesaurus.sense_terms[targets]
    ours, theirs = senses.frequency[a], senses.frequency[b]
    is_short = thesaurus.lengths[b] <= constants.LONGEST_ABBREVIATION
    is_rare = theirs < constants.RELIABLE_FREQUENCY
    is_well_known = ours >= constants.WELL_KNOWN_FREQUENCY

    low, high = constants.LINK_COSINES
    measured = ((senses.cosines(a, b) - low) / (high - low)).clip(0, 1)
    use = np.minimum(theirs / (constants.LEAST_SYNONYM_USE * ours.clip(min=1)), 1)
    measured *= np.where(is_synonym & is_well_known & ~thesaurus.is_phrase[b], use, 1)
    is_measured = (np.minimum(ours, theirs) >= constants.RELIABLE_LINK_FREQUENCY) & bool(senses.vectors.size)

    # Where one end is too rare for its vector to be believed, a synonym must be in use.
    is_unused = is_well_known | ((theirs == 0) & (senses.corpus.documents >= constants.LARGE_CORPUS))
    is_unused &= senses.in_catalog[b] <= constants.LEAST_SYNONYM_USE * senses.in_catalog[a]
    # Then it is safe if it usually has this sense, unlike `snap` for `shot`...
    is_usual = (thesaurus.priors[targets] > 0.5) & ((theirs > 0) | ~thesaurus.is_title[b])
    # ...or if the corpus uses it in a term's only sense.
    is_shown = (senses.support[targets] == 1) & ~is_rare & (thesaurus.sense_counts[a] == 1) & ~is_short
    unmeasured = np.where(
        is_synonym,
        constants.UNMEASURED_SYNONYM * (~is_unused & (is_usual | is_shown)),
        constants.UNMEASURED_LINK * ((theirs > 0) & ~is_well_known),
    )

    # Many of WordNet's names for people are insults, and few are marked so.
    is_barred = thesaurus.has_kind("people", "person")[targets] & is_rare
    short = np.flatnonzero(is_short & thesaurus.is_lower[b])
    is_barred[short] |= np.array([not _is_word(senses, node) for node in senses.nodes[b[short]]], bool)
    return np.where(is_barred, 0, np.maximum(measured, unmeasured * ~is_measured))


def _is_word(senses: Senses, node: int) -> bool:
    """Whether the corpus writes a short term as a plain word: `flu`, but not `Dr` or `DoC`."""
    written = {} if node < 0 else senses.corpus.spellings[node]
    return 2 * sum(count for text, count in written.items() if text.islower()) > sum(written.values())
