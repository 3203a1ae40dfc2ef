"""A thesaurus as a build uses it: in arrays, with its names folded into keys."""

import hashlib
from collections.abc import Mapping
from importlib.metadata import version

import numpy as np

from tesa.analysis.language import Language
from tesa.builder.thesauri.ragged import Ragged, owners
from tesa.builder.thesauri.thesaurus_arrays import thesaurus_arrays
from tesa.cache import cache_name, cached, code_digest
from tesa.frozen.edge_weights import WORDNETS
from tesa.storage import Array, Strings, section, unpacked
from tesa.thesauri.packed import unpack_thesaurus

_WORTH_CACHING = 100_000  # packed bytes; a smaller thesaurus is prepared in a fraction of a second
_PREPARING_CODE = (
    "analysis/**/*.py",
    "thesauri/names.py",
    "builder/constants.py",
    "builder/thesauri/thesaurus_arrays.py",
    "frozen/definitions.py",
)

Listed = Mapping[str, list[str]]
"""The thesauri's spellings of each key."""


class KeyedThesaurus:
    """A thesaurus in arrays, by the numbers of terms, entries and senses. A sense is a term in an entry."""

    def __init__(self, packed: Array, language: Language) -> None:
        self.packed = packed
        arrays = _prepared(packed, language)
        about = unpacked(arrays["about"])
        self.source: str = about["source"]
        self.description: str = about["description"]
        self.summary: str = about["summary"]
        self.language = language
        self.general = self.source in WORDNETS
        """Whether it is of the general language, so that the corpus must bear out what it says."""
        self.literals: dict[str, str] = dict(about["literals"])
        """The keys of the terms that a query must be searched for as written, by their literal keys."""
        self.ordinary_stems: list[str] = about["ordinary_stems"]
        """Of the short words that an engine could take an acronym for."""
        self.opposites: list[list[str]] = about["opposites"]
        """Pairs of keys."""

        # For each term
        self.keys = _lines(arrays["keys"])
        self.number = {key: n for n, key in enumerate(self.keys)}
        self.spellings = [line.split("\t") for line in _lines(arrays["spellings"])]
        self.hashes = arrays["hashes"]
        self.in_dictionary = arrays["in_dictionary"]
        """False for WordNet's idioms."""
        self.lengths = arrays["lengths"]
        self.is_filler = arrays["is_filler"]
        self.is_phrase = arrays["is_phrase"]
        self.is_lower = arrays["is_lower"]
        self.is_title = arrays["is_title"]
        """Whether its first spelling is in title case."""
        self.is_name = arrays["is_name"]
        """Whether all its spellings start with a capital."""
        self._sense_starts = arrays["sense_starts"]
        self.sense_counts = np.diff(self._sense_starts)

        # For each sense
        self.sense_terms = owners(self._sense_starts)
        self.sense_entries = arrays["sense_entries"]
        self.priors = arrays["priors"]
        """How often the term means this in general use."""
        self.offends = arrays["offends"]
        self.is_lay = arrays["is_lay"]
        self.weights = arrays["weights"]
        """The factor that the file gives it."""

        # For each entry
        self.sense_names = Strings(section(arrays, "sense_names"))
        self.names = Ragged(**section(arrays, "names"))
        """The senses of the terms that may be added for it."""
        self.narrower = Ragged(**section(arrays, "narrower"))
        self.broader = Ragged(**section(arrays, "broader"))
        self.related = Ragged(**section(arrays, "related"))
        self.cues = Ragged(**section(arrays, "cues"))
        """If it has rivals, the `cue_words` that may point to it, the most telling first."""
        self.cue_words = _lines(arrays["cue_words"])
        self._parts_of_speech, self._kinds = arrays["parts_of_speech"], arrays["kinds"]
        self.is_offensive = arrays["is_offensive"]
        """Whether any of its names is."""
        self.has_noun = arrays["has_noun"]
        """True of WordNet's `renal`, which pertains to `kidney`."""
        self.defines = arrays["defines"]
        """Whether it has a definition: its `defined_names`, its gloss, and the stems of both."""
        self.defined_names = Strings(section(arrays, "defined_names"))
        self.glosses = Strings(section(arrays, "glosses"))
        self.gloss_stems = Strings(section(arrays, "gloss_stems"))

    def has_part_of_speech(self, letters: str) -> Array:
        """For each sense, whether WordNet gives it one of these parts of speech."""
        return np.isin(self._parts_of_speech, [letter.encode() for letter in letters])[self.sense_entries]

    def has_kind(self, *kinds: str) -> Array:
        """For each sense, whether its `Entry.kind` is one of these."""
        return np.isin(self._kinds, [kind.encode() for kind in kinds])[self.sense_entries]

    def total(self, of_senses: Array) -> Array:
        """For each term, the sum over its senses."""
        return np.bincount(self.sense_terms, of_senses, len(self.keys))

    def highest(self, of_senses: Array) -> Array:
        """For each sense, the highest value among its term's."""
        highest: Array = np.maximum.reduceat(of_senses, self._sense_starts[:-1])[self.sense_terms]
        return highest


def _prepared(packed: Array, language: Language) -> Mapping[str, Array]:
    def prepare() -> dict[str, Array]:
        return thesaurus_arrays(unpack_thesaurus(packed), language)

    if len(packed) < _WORTH_CACHING:
        return prepare()
    content = hashlib.blake2b(packed.data).hexdigest()
    name = cache_name(
        "thesaurus-1", content, language.stored, code_digest(*_PREPARING_CODE), version("PyStemmer")
    )
    return cached(name, prepare)


def _lines(array: Array) -> list[str]:
    return str(array.data, "utf-8").split("\n")[:-1]
