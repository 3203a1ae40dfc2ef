"""A graph's nodes as arrays, and how a term is found among them."""

from collections.abc import Mapping

from tesa.analysis.language import Language
from tesa.storage import Array, Strings, section


class Nodes:
    """The nodes, numbered in the order of their keys. docs/graph-format.md describes each array."""

    def __init__(self, arrays: Mapping[str, Array], language: Language) -> None:
        self.language = language
        self.keys = Strings(section(arrays, "keys"))
        self.labels = Strings(section(arrays, "labels"))
        self.stems = Strings(section(arrays, "stems"))
        self.variants = Strings(section(arrays, "variants"))
        self.frequency = arrays["document_frequency"]
        self.catalog_frequency = arrays["catalog_frequency"]
        self.burstiness = arrays["focus"]
        self.expandable = arrays["expandable"]
        self.addable = arrays["addable"]
        self.exact_only = arrays["fragile"]
        self.ambiguous = arrays["ambiguous"]
        self.kinds = arrays["kinds"]
        self.vectors = arrays["vectors"]

    def find(self, key: str) -> int:
        """The node of a key, or -1. A key that is no node is tried in its other case: `hiv`, `ACNE`."""
        node = self.keys.find(key)
        if node >= 0 or not key:
            return node
        other_case = self.language.other_case
        if " " not in key:
            return self.keys.find(other_case(key))
        return self.keys.find(
            " ".join(w if self.keys.find(w) >= 0 else other_case(w) for w in key.split(" "))
        )

    def rule_key(self, term: str) -> str:
        """The key of a rule's term. `.NET` is a thesaurus's name where the graph has that, and else `NET`."""
        key = self.language.name_key(term)
        return key if self.keys.find(key) >= 0 else self.language.rule_key(term)
