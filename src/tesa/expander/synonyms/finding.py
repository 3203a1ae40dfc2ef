"""Collecting the synonyms of a query's concepts, from definitions and from the graph's links."""

from collections.abc import Iterator
from typing import NamedTuple

from tesa.expander.options import Options
from tesa.expander.reading.concepts import Mention
from tesa.expander.reading.reader import Reading
from tesa.expander.synonyms import constants
from tesa.expander.synonyms.links import Synonym, described, linked
from tesa.expander.synonyms.paraphrases import paraphrases
from tesa.expander.synonyms.word_senses import WordSenses
from tesa.frozen.frozen import NARROWER, RULES, SYNONYM, Frozen


class Synonyms(NamedTuple):
    found: list[Synonym]
    senses: WordSenses
    owners: list[int]
    """For each concept, its own number, or that of the first concept of the paraphrase that it is in."""


def find_synonyms(reading: Reading, options: Options) -> Synonyms:
    frozen, concepts = reading.frozen, reading.concepts
    # Where every concept is required, related terms find nothing new, so narrower ones may match too.
    is_strict = options.operator == "and" and len(reading.words) > 1
    widest = NARROWER if is_strict and options.strength != "synonyms" else SYNONYM
    senses, owners = WordSenses(frozen, concepts), list(range(len(concepts)))
    number = {concept.start: n for n, concept in enumerate(concepts)}
    found: list[Synonym] = []
    for stretch in reading.stretches:
        for paraphrase in paraphrases(frozen, reading.query, stretch):
            first = number[paraphrase.concepts[0].start]
            owners[first : first + len(paraphrase.concepts)] = [first] * len(paraphrase.concepts)
            found += described(frozen, first, paraphrase)
    in_paraphrase = {concept.start for each in found if len(each.replaces) > 1 for concept in each.replaces}
    for n, concept in enumerate(concepts):
        for mention in _with_parts(concept):
            is_bound = concept.start in in_paraphrase or (
                mention is not concept and frozen.ambiguous[mention.node]
            )
            if frozen.language.joints and reading.query.endswith("-", 0, mention.start):
                is_bound = True  # the `Bahn` of `U-Bahn`
            found += linked(
                frozen, n, mention, senses, widest, is_read_alone=mention.is_phrase or not is_bound
            )
        if concept.expandable and len(concept.words) > 1 and not concept.parts:
            names = [each for each in found if each.replaces[0] is concept and each.is_sure]
            found += _of_literal_words(frozen, n, concept, names, senses)
        if concept.node >= 0 and not frozen.expandable[concept.node]:
            links = linked(frozen, n, concept, senses, widest, is_read_alone=False)
            found += (link for link in links if RULES in link.sources)
    for phrase in reading.ruled:
        first = next(
            (n for n, concept in enumerate(concepts) if concept.end > phrase.start), len(concepts) - 1
        )
        links = linked(frozen, first, phrase, senses, widest, is_read_alone=False)
        found += (link for link in links if RULES in link.sources)
    return Synonyms(found, senses, owners)


def _of_literal_words(
    frozen: Frozen, number: int, phrase: Mention, names: list[Synonym], senses: WordSenses
) -> Iterator[Synonym]:
    """The synonyms of a listed phrase's words, as far as its other `names` show them to be meant literally.

    `varicella vaccine` shows that of both words of `chickenpox vaccine`. `frankfurter` does not of `dog`.
    """
    keys = "".join(f" {frozen.keys[name.node]} " for name in names)
    most = max(
        constants.BELOW_NAME * max((name.strength for name in names), default=0), constants.LEAST_SYNONYM
    )
    for word in phrase.words if names else ():
        if word.node >= 0 and frozen.expandable[word.node] and not word.is_filler:
            mention = Mention(word.start, word.end, word.node, [word], False, True, [])
            is_kept, is_clear = f" {word.key} " in keys, not frozen.ambiguous[word.node]
            links = linked(frozen, number, mention, senses, SYNONYM, is_read_alone=is_clear or not is_kept)
            for link in links:
                if is_kept or f" {frozen.keys[link.node]}" in keys:
                    yield link if RULES in link.sources else link._replace(strength=min(link.strength, most))


def _with_parts(mention: Mention) -> Iterator[Mention]:
    if mention.expandable and mention.node >= 0:
        yield mention
        for part in mention.parts:
            yield from _with_parts(part)
