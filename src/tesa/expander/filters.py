"""Which terms may not join a query, however well they score. No check changes anything."""

from fnmatch import fnmatchcase

from tesa.analysis.engine import stems
from tesa.analysis.words import is_label
from tesa.expander.options import Options
from tesa.expander.query_model import QueryModel
from tesa.graph.graph import relation_codes
from tesa.query.tree import Match

_ROMAN = {"i": "1", "II": "2", "ii": "2", "III": "3", "iii": "3", "IV": "4"}


class Filters:
    def __init__(self, model: QueryModel, excluded: list[Match], options: Options) -> None:
        frozen = self._frozen = model.frozen
        self._has_exact_fields = bool(options.exact_fields)
        self.relations = relation_codes(options.relations)
        self._excluded = [f" {stem} " for m in excluded if m.kind != "wildcard" and (stem := stems(m.text))]
        self._patterns = [match.text.lower() for match in excluded if match.kind == "wildcard"]
        keys = [frozen.keys[concept.node] for concept in model.concepts if concept.node >= 0]
        self._labelled = [split for key in keys if " " in key and (split := _words_and_labels(key))[1]]
        nodes = {-1, *(seed.node for seed in model.seeds), *(concept.node for concept in model.concepts)}
        self._blocked = {stem for node in nodes for stem in frozen.blocked.get(node, ())}

    def allows(self, node: int, *, ruled: bool = False) -> bool:
        if self._frozen.exact_only.item(node) and not self._has_exact_fields:
            return False
        return (ruled or not self._is_sibling(node)) and self.allows_stems(self._frozen.stems[node])

    def allows_stems(self, stem: str) -> bool:
        """Not what a rule blocks, or the query excludes."""
        return not (
            stem in self._blocked
            or any(excluded in f" {stem} " for excluded in self._excluded)
            or any(fnmatchcase(word, pattern) for pattern in self._patterns for word in stem.split())
        )

    def _is_sibling(self, node: int) -> bool:
        """`type 2 diabetes` is no addition to `type 1 diabetes`: only their labels tell them apart."""
        if not self._labelled:
            return False
        words, labels = _words_and_labels(self._frozen.keys[node])
        return bool(labels) and any(words & typed and labels != theirs for typed, theirs in self._labelled)


def _words_and_labels(key: str) -> tuple[set[str], set[str]]:
    words = {_ROMAN.get(word, word) for word in key.split(" ")}
    labels = set(filter(is_label, words))
    return words - labels, labels
