"""What is known of each term by itself: how to show it, and whether it is safe and useful to add."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping

import numpy as np
from scipy import sparse

from tesa.analysis.counts import document_frequency, row_blocks
from tesa.analysis.language import Language
from tesa.analysis.words import is_label, unaccented
from tesa.builder import constants
from tesa.builder.lexicon.terms import Terms
from tesa.builder.lexicon.verbs import is_clause_piece
from tesa.storage import Array

_LEAST_FORM_SHARE = 0.01  # of a word's uses, for one of its inflections or elisions to be kept
_MOST_FORMS = 6  # each is a clause in the query


def readable(spellings: Counter[str], listed: Collection[str], language: Language) -> str:
    """The usual way to write a term. A thesaurus can tell that it needs no capitals."""
    if language.has_forms:
        spellings = _in_full(spellings, language)
    bar = constants.LOWER_CASE_SHARE * max(spellings.values())
    usual = min(spellings, key=lambda text: (-spellings[text], text)).lower()
    cased = [text for text, count in spellings.items() if count >= bar and text.lower() == usual]
    best = min(cased, key=lambda text: (sum(word.istitle() for word in text.split()), -spellings[text], text))
    if (
        language.capitalises_nouns
        and " " not in usual
        and not (language.lemma(usual.title()) or "").islower()
    ):
        is_noun = usual.title() in spellings or (best.islower() and language.lemma(usual))
        return usual.title() if is_noun else best  # tags drop the capital
    only_initials = not any(char.isupper() for word in best.split() for char in word[1:])
    return usual if only_initials and listed and all(text.islower() for text in listed) else best


def _in_full(spellings: Counter[str], language: Language) -> Counter[str]:
    """Without elisions, and without the spellings that only drop their accents, as tags and headings do."""
    whole: Counter[str] = Counter()
    accented = {language.plain(text) for text in spellings if not language.unelided(text).isascii()}
    for text, count in spellings.items():
        word = language.unelided(text)
        if not (word.isascii() and language.plain(word) in accented and not language.lemma(word)):
            whole[word] += count
    return whole


def variants(
    label: str, collections: Iterable[Mapping[str, int]], listed: Iterable[str], language: Language
) -> tuple[str, ...]:
    """The spellings of a word that are in use, and that an engine would not take for one another."""
    if language.has_forms:
        return _forms(label, collections)
    spellings = [label]
    for written in collections:
        least = constants.LEAST_VARIANT_SHARE * sum(written.values())
        spellings += [text for _, text in sorted((-n, text) for text, n in written.items() if n >= least)]
    spellings += listed
    if label.isascii() and len(set(map(str.lower, spellings))) == 1:  # as for most words
        return ()
    distinct: dict[str, str] = {}
    for spelling in spellings:
        for text in (spelling.lower() if label.islower() else spelling, unaccented(spelling)):
            distinct.setdefault(language.stems(text), text)
    return tuple(distinct.values())[: constants.MOST_VARIANTS] if len(distinct) > 1 else ()


def _forms(label: str, collections: Iterable[Mapping[str, int]]) -> tuple[str, ...]:
    """As the searched records write the word, the commonest first: `l'eau`, `eaux`, `d'eau`."""
    counts: Counter[str] = Counter()
    for text, count in sorted(next(iter(collections), {}).items()):
        counts[text.lower()] += count
    least = _LEAST_FORM_SHARE * counts.total()
    forms = tuple(text for text, count in counts.most_common(_MOST_FORMS) if count >= least)
    return () if forms == (label.lower(),) else forms


def roles(terms: Terms, listed: Container[str], verbs: Container[str]) -> tuple[Array, sparse.csr_array]:
    """Which terms may be added to a query, and for each such phrase, the parts that it takes the place of.

    Fillers, capitals that only shout (`CASE`), fragments (`mellitus`) and loose phrases (`severe asthma`)
    are read in a query, but not added to one. Nor are boilerplate and pieces of sentences (`row represents`).
    """
    number, frequency = terms.number, terms.frequency.tolist()
    addable = np.array([key not in terms.language.filler_keys for key in terms.keys], bool)
    addable &= terms.evidence > 0
    is_boilerplate = terms.outside_boilerplate <= (1 - constants.BOILERPLATE_SHARE) * terms.read
    unfit = {word for word in terms.language.stop_words if not is_label(word)} - terms.language.connectors
    cells = []
    labelled: Counter[int] = Counter()
    for n, key in enumerate(terms.keys):
        words = key.split(" ")
        if key not in listed and addable[n]:
            addable[n] = not (is_boilerplate[n] or _is_clause_piece(terms.spellings[n], verbs))
        if len(words) == 1:
            twin = terms.language.other_case(key) if key.isupper() and key not in listed else key
            addable[n] &= (
                twin not in terms.language.stop_words and frequency[number.get(twin, n)] <= frequency[n]
            )
            continue
        parts = [
            number[part] for part in {*words, " ".join(words[1:]), " ".join(words[:-1])} if part in number
        ]
        if len(words) == 2 and is_label(words[1]) and words[0] in number:
            labelled[number[words[0]]] += frequency[n]
        least = 1 if key in listed else constants.LEAST_ADDED_PHRASE_FREQUENCY
        bound = [
            part for part in parts if frequency[n] >= max(constants.BOUND_SHARE * frequency[part], least)
        ]
        if key not in listed:  # a learned phrase must account for one of its words, not for a lesser phrase
            addable[n] &= len(words) <= constants.LONGEST_ADDED_PHRASE and any(
                " " not in terms.keys[part] for part in bound
            )
        addable[n] &= unfit.isdisjoint(words)
        if addable[n]:
            cells += [(n, part) for part in bound]
            for part in bound:
                if (
                    frequency[n] >= constants.FRAGMENT_SHARE * frequency[part]
                    and terms.keys[part] not in listed
                ):
                    addable[part] = False
    for word, count in labelled.items():  # `vitamin` alone would find every vitamin
        addable[word] &= count < constants.FRAGMENT_SHARE * frequency[word]
    rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
    return addable, sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (len(addable),) * 2)


def _is_clause_piece(spellings: Counter[str], verbs: Container[str]) -> bool:
    ends_in_article = all(text.endswith(" a") for text in spellings)  # `vitamin a` has a capital somewhere
    return ends_in_article or is_clause_piece(
        min(spellings, key=lambda text: (-spellings[text], text)), verbs
    )


def burstiness(terms: Terms) -> Array:
    """For each term, the smoothed share of its documents that use it more than once."""
    repeated, frequency = np.zeros((2, len(terms.keys)))
    for rows in row_blocks(terms.texts):
        block = terms.texts[rows]
        repeated += document_frequency(block > 1)
        frequency += document_frequency(block)
    mean = repeated.sum() / max(frequency.sum(), 1)
    share: Array = (repeated + constants.BURSTINESS_PRIOR * mean) / (frequency + constants.BURSTINESS_PRIOR)
    return share
