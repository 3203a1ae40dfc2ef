"""The graph as arrays: the form in which it is stored and served."""

import math
import zlib
from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from tesa.analysis.languages import stored_language
from tesa.frozen.clicks import CLICKS, ClickLinks
from tesa.frozen.definitions import Definitions
from tesa.frozen.encodings import Encodings
from tesa.frozen.nodes import Nodes
from tesa.frozen.postings import Postings
from tesa.frozen.rules_blocks import Blocks
from tesa.frozen.signatures import signatures
from tesa.storage import Array, Strings, gather, offsets_of, section

FORMAT_VERSION = 3

RELATIONS = ("synonym", "narrower", "broader", "related")
SYNONYM, NARROWER, BROADER, RELATED = range(4)

KINDS = ("topic", "place", "time", "people", "offensive")
TOPIC, PLACE, TIME, PEOPLE, OFFENSIVE = range(5)
"""What a term names. Only a topic has related terms, or is added as one. An offensive name is never added."""

SHARES = ("tesa_association", "cooccurrence", "catalog")
"""The sources whose score is the target's share of a vector."""

MEASURED = ("tesa", "esa", "ds", "ngd", "wlm", "combined", "blend")
"""The sources whose score is a measure's, which says that terms are related and not how."""

RULES = "rules"
"""The source of the edges that the operator wrote."""
VOCABULARY = "vocabulary"
"""The source of the built-in vocabulary's edges."""
AMBIGUOUS_MARK = f"? ({VOCABULARY}:"
"""In the name of a sense that the vocabulary gives an ambiguous name, and that so needs backing."""

SCALE = 10_000
"""Weights and scores are whole ten-thousandths, so they read back as they were written."""
VECTOR_SCALE = 127

_SHORTEST_TEXT = 5  # terms in the mean record; a title that says something has more
_SURE_SYNONYM = 0.6  # the weight of a link that expansion follows in nearly any query


class Frozen(Nodes):
    """A graph's nodes, edges and sections. A node's edges lie together, strongest first."""

    def __init__(self, meta: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
        self.meta, self.arrays = meta, arrays
        super().__init__(arrays, stored_language(meta))
        self.shared: dict[str, Any] = {}
        """Tables that later stages make of the graph, and that still hold once rules are applied."""
        self.sources: list[str] = meta["sources"]
        self.documents: int = meta["corpus"]["documents"]
        self.unseen_idf = math.log(self.documents + 2)
        self.has_catalog = "catalog" in meta
        self.hits = self.catalog_frequency if self.has_catalog else self.frequency
        """The records that each term would find: the catalogue's or, for want of one, the corpus's."""
        self.records: int = max(meta.get("catalog", meta["corpus"])["documents"], 1)
        """How many records `hits` counts among."""
        self.postings = Postings(section(arrays, "postings"))
        taught = section(arrays, CLICKS) if CLICKS in meta else None
        self.clicks = ClickLinks(taught) if taught else None

        self.starts = arrays["edge_starts"]
        self.targets = arrays["edge_targets"]
        self.weights = arrays["edge_weights"]
        self.relations = arrays["edge_relations"]
        self.scores = arrays["edge_scores"]
        self.edge_senses = arrays["edge_senses"]

        self.senses = Strings(section(arrays, "senses"))
        self.cue_starts = arrays["cue_starts"]
        self.cues = arrays["cues"]
        self.dictionary = arrays["dictionary"]
        self._hashes = self.dictionary.data  # one look-up is faster without numpy
        self.definitions = Definitions(section(arrays, "definitions"))
        self._opposed, self._opposites = (
            Strings(section(arrays, name)) if f"{name}.text" in arrays else Strings.of(())
            for name in ("opposites.keys", "opposites.others")
        )

    @cached_property
    def blocks(self) -> Blocks:
        return Blocks(self, self.meta.get("blocked", ()), self.starts, self.targets)

    @cached_property
    def incoming(self) -> tuple[Array, Array]:
        """The edges' numbers in the order of their targets, and where each target's run starts."""
        numbers = self.targets.astype(np.int64) << 32 | np.arange(len(self.targets))
        numbers = np.sort(numbers).astype(np.uint32)  # several times faster than a stable argsort
        return numbers, offsets_of(np.bincount(self.targets, minlength=len(self.keys)))

    @cached_property
    def stem_hits(self) -> Array:
        """As `hits`, where the engine stems: `aging` then finds the records of `age` and `aged` too."""
        groups = self.stems.groups()
        totals: Array = np.minimum(np.bincount(groups, self.hits), self.records).astype(np.int32)[groups]
        return totals

    @cached_property
    def stem_signatures(self) -> Array:
        return signatures(self.stems)

    @cached_property
    def encodings(self) -> Encodings | None:
        arrays = section(self.arrays, "encoder")
        return Encodings(arrays, self.keys) if arrays else None

    @cached_property
    def only_clicked(self) -> Array:
        """For each edge, whether clicks are its only source."""
        found: Array = self.source_scores(CLICKS, slice(None)) > 0
        found[found] = np.count_nonzero(self.scores[found], axis=1) == 1
        return found

    def source_scores(self, source: str, edges: slice) -> Array:
        """One source's score for each edge; 0 throughout where the graph lacks the source."""
        column = self.column(source)
        return self.scores[edges, column] / SCALE if column >= 0 else np.zeros(len(self.targets[edges]))

    @cached_property
    def reach(self) -> Array:
        """As `hits`, but a term that the records have only under a sure synonym counts as in one record."""
        [sure] = np.nonzero((self.relations == SYNONYM) & (self.weights >= _SURE_SYNONYM * SCALE))
        sources = self.starts.searchsorted(sure[self.hits[self.targets[sure]] > 0], side="right") - 1
        reach = self.hits.copy()
        reach[sources] = np.maximum(reach[sources], 1)
        return reach

    def prepare(self) -> None:
        """Work out now what would otherwise wait for its first use."""
        for name in ("incoming", "stem_hits", "stem_signatures", "reach", "blocks", "mean_burstiness"):
            getattr(self, name)

    @cached_property
    def has_only_names(self) -> bool:
        """Whether it was learned from the searched records, and these are bare names with no text."""
        is_learned = SHARES[0] in self.sources and not self.has_catalog
        return is_learned and int(self.frequency.sum()) < _SHORTEST_TEXT * self.documents

    @cached_property
    def mean_burstiness(self) -> float:
        """The mean burstiness over all uses of all terms. It is low where the records are short."""
        return float(np.average(self.burstiness, weights=self.frequency + 1e-9)) if len(self.keys) else 1.0

    def edges(self, node: int) -> slice:
        return slice(self.starts.item(node), self.starts.item(node + 1))

    def edges_between(self, origins: Array, targets: Array) -> Array:
        """The number of the edge from each origin to its target. It is -1 for none, as for the node -1."""
        size, rows = len(self.keys) + 1, np.unique(origins[origins >= 0]).astype(np.int64)
        edges, starts = gather(self.starts, rows)
        known = np.append(rows.repeat(np.diff(starts)) * size + self.targets[edges], size * size)
        wanted, order = origins.astype(np.int64) * size + targets, known.argsort()
        found = order[known.searchsorted(wanted, sorter=order)]
        return np.where(known[found] == wanted, np.append(edges, -1)[found], -1)

    def sense_cues(self, sense: int) -> list[int]:
        """The nodes whose presence in a query points to a sense."""
        return list(self.cues[self.cue_starts.item(sense) : self.cue_starts.item(sense + 1)].tolist())

    def opposites(self, node: int) -> set[int]:
        """A term's antonyms in WordNet: `urban` for `rural`."""
        number = self._opposed.find(self.keys[node])
        return set(map(self.keys.find, self._opposites[number].split("\t"))) - {-1} if number >= 0 else set()

    def origins(self) -> Array:
        """The node that each edge leaves."""
        return np.arange(len(self.keys), dtype=np.int32).repeat(np.diff(self.starts))

    def documents_with(self, node: int) -> int:
        """In the corpus or in the catalogue, whichever has more."""
        return int(max(self.frequency.item(node), self.catalog_frequency.item(node)))

    def idf(self, node: int) -> float:
        return math.log((self.documents + 2) / (self.frequency.item(node) + 1))

    def record_idf(self, nodes: Array) -> Array:
        """A node's IDF among the records that are searched. The node -1 is in none."""
        idf: Array = np.log((self.records + 2) / (self.hits[nodes] * (nodes >= 0) + 1.0))
        return idf

    def column(self, source: str) -> int:
        """Where a source's scores are, or -1."""
        return self.sources.index(source) if source in self.sources else -1

    def edge_sources(self, scores: list[int]) -> dict[str, float]:
        return {self.sources[n]: score / SCALE for n, score in enumerate(scores) if score}

    def in_dictionary(self, key: str) -> bool:
        """Whether a thesaurus or a rule knows the term, even if the corpus does not."""
        wanted, hashes = word_hash(key), self._hashes
        at = bisect_left(hashes, wanted)
        return at < len(hashes) and hashes[at] == wanted


def word_hash(key: str) -> int:
    return zlib.crc32(key.encode(errors="replace"))
