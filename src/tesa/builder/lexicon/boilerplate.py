"""Text that says nothing about its record's subject: addresses, markup and repeated sentences."""

import re
from collections.abc import Container, Iterator
from string import ascii_uppercase

import numpy as np

from tesa.analysis.stream import Stream, Vocabulary
from tesa.analysis.words import BREAK
from tesa.builder import constants
from tesa.builder.lexicon.series import key_hashes
from tesa.index.analyzed import AnalyzedCorpus
from tesa.storage import Array

_SENTENCE_ENDS = frozenset(".;!?")
_ADDRESS_STARTS = frozenset({"http", "https", "ftp", "www", "mailto", "doi"})
_TOP_DOMAINS = frozenset({"com", "org", "gov", "edu"})
_ADDRESS_MARKS = frozenset("/.:?=&%#@~+")
_MARKUP_CODES = {mark: ord(mark) for mark in '&;</="'} | {BREAK: ord(BREAK)}
_MARKUP = re.compile(rb'&w;|</w|="')  # over one byte for each token: a mark itself, or `w`


def find_boilerplate(corpus: AnalyzedCorpus, series: Array) -> Array:
    """For each token of the abstracts, whether it is boilerplate."""
    stream, vocabulary = corpus.abstracts, corpus.vocabulary
    marks = _in_repeated_sentence(corpus, series)
    marks |= _in_address(stream, vocabulary)
    marks |= _in_markup(stream, vocabulary)
    return marks


def without(stream: Stream, marks: Array, texts: Array) -> Stream:
    """Some of the texts, with breaks in place of the marked tokens."""
    taken, marked = stream.take(texts), Stream(marks, stream.offsets).take(texts)
    taken.tokens[marked.tokens > 0] = stream.tokens[-1]
    return taken


def only(stream: Stream, marks: Array) -> Iterator[Stream]:
    """Each of the stream's blocks with only its marked tokens, and a break after each run of them."""
    for block, marked in zip(stream.blocks(), Stream(marks, stream.offsets).blocks(), strict=True):
        kept = marked.tokens | np.roll(marked.tokens, 1)
        kept[block.offsets[1:] - 1] = True
        at = np.flatnonzero(kept)
        tokens = np.where(marked.tokens[at], block.tokens[at], block.tokens[-1])
        yield Stream(tokens, at.searchsorted(block.offsets))


def _in_repeated_sentence(corpus: AnalyzedCorpus, series: Array) -> Array:
    """For each token, whether many records repeat its sentence, in any word order and with any numbers."""
    vocabulary = corpus.vocabulary
    is_word, is_end = vocabulary.is_word[vocabulary.key_of], _among(vocabulary, _SENTENCE_ENDS)
    hashes = key_hashes(vocabulary).astype(np.uint64) ** 2 * is_word
    is_initial = _among(vocabulary, frozenset(ascii_uppercase))
    found = []
    for block in corpus.abstracts.blocks():
        ends = np.flatnonzero(is_end[block.tokens]) + 1
        ends = ends[~is_initial[block.tokens[ends - 2]] | np.isin(ends, block.offsets)]  # U.S.
        starts = np.concatenate([[0], ends[:-1]])
        words = np.add.reduceat(is_word[block.tokens], starts, dtype=np.int32)
        sentences = np.add.reduceat(hashes[block.tokens], starts)
        sentences[words < constants.SHORTEST_BOILERPLATE] = 0
        found.append((sentences, ends - starts, np.diff(starts.searchsorted(block.offsets))))
    sentences, lengths, per_text = map(np.concatenate, zip(*found, strict=True))
    numbers = np.unique(sentences, return_inverse=True)[1]
    in_series = np.bincount(np.unique(numbers.astype(np.int64) << 32 | series.repeat(per_text)) >> 32)
    marks: Array = ((in_series[numbers] >= constants.BOILERPLATE_SERIES) & (sentences > 0)).repeat(lengths)
    return marks


def _in_address(stream: Stream, vocabulary: Vocabulary) -> Array:
    """For each token, whether it is in a web address.

    Tokens keep no spaces, so an address is taken to end where two words meet with no mark between.
    """
    starts, domains, marks, dots = (
        _among(vocabulary, spellings)
        for spellings in (_ADDRESS_STARTS, _TOP_DOMAINS, _ADDRESS_MARKS, {BREAK})
    )
    ordinary = np.array([text[0].isalnum() for text in vocabulary.spelling_list])
    joins = marks | (ordinary & np.array([text.endswith("-") for text in vocabulary.spelling_list]))
    found = []
    for block in stream.blocks():
        tokens, inside = block.tokens, np.zeros(len(block.tokens), bool)
        hosts = np.flatnonzero(domains[tokens])
        hosts = hosts[dots[tokens[hosts - 1]] & ordinary[tokens[hosts - 2]] & (hosts > 1)] - 2
        schemes = np.flatnonzero(starts[tokens])
        at = np.concatenate([hosts, schemes[marks[tokens[schemes + 1]]]])
        last = block.offsets[block.offsets.searchsorted(at, "right")] - 1
        while len(at):
            inside[at] = True
            going = at + 1 < last
            at, last = at[going], last[going]
            here, after = tokens[at], tokens[at + 1]
            going = (marks[after] | (joins[here] & ordinary[after])) & ~inside[at + 1]
            at, last = at[going] + 1, last[going]
        found.append(inside)
    return np.concatenate(found)


def _in_markup(stream: Stream, vocabulary: Vocabulary) -> Array:
    """What broken HTML leaves behind: the names in `&nbsp;`, `</div` and `href="`."""
    codes = np.array([_MARKUP_CODES.get(text, ord("w")) for text in vocabulary.spelling_list], np.uint8)
    marks = np.zeros(len(stream.tokens), bool)
    for match in _MARKUP.finditer(codes[stream.tokens].tobytes()):
        marks[match.start() - match[0].startswith(b"=") : match.end()] = True
    return marks


def _among(vocabulary: Vocabulary, spellings: Container[str]) -> Array:
    return np.array([spelling in spellings for spelling in vocabulary.spelling_list])
