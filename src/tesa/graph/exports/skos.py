"""SKOS as Turtle, with one concept for each term."""

import json
from urllib.parse import quote

import networkx as nx

from tesa.frozen.frozen import BROADER, NARROWER, RELATED, SYNONYM
from tesa.graph.exports.safe_synonyms import safe_synonyms
from tesa.graph.exports.selection import Exported, Selection, Write
from tesa.graph.exports.text import one_line
from tesa.graph.exports.triggers import spellings

_HEAD = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .

<urn:tesa:graph> a skos:ConceptScheme .
"""
# A close match is not transitive, so two long forms do not meet through their acronym.
_PROPERTIES = {SYNONYM: "closeMatch", NARROWER: "narrower", BROADER: "broader", RELATED: "related"}


def export(selection: Selection, write: Write) -> Exported:
    frozen, hierarchy = selection.frozen, _Hierarchy(selection)
    names = {
        node: f"<urn:tesa:term:{quote(frozen.keys[node], safe='')}>" for node in selection.nodes.tolist()
    }
    synonyms = {found.node: found.others for found in safe_synonyms(selection)}
    links, code = 0, frozen.language.code
    write(_HEAD)
    for node, name in names.items():
        preferred, *others = dict.fromkeys([*spellings(frozen, node), *synonyms.get(node, ())])
        lines = [f"{name} a skos:Concept", "skos:inScheme <urn:tesa:graph>"]
        lines += [
            f"skos:prefLabel {_literal(preferred, code)}",
            *(f"skos:altLabel {_literal(o, code)}" for o in others),
        ]
        at = selection.edges_from(node)
        for target, relation in zip(frozen.targets[at].tolist(), frozen.relations[at].tolist(), strict=True):
            if relation != RELATED or not hierarchy.joins(node, target):
                lines.append(f"skos:{_PROPERTIES[relation]} {names[target]}")
                links += 1
        write("\n" + " ;\n  ".join(lines) + " .\n")
    return Exported(len(names), links)


def _literal(text: str, language: str) -> str:
    """Turtle escapes quotes and backslashes as JSON does."""
    return json.dumps(one_line(text), ensure_ascii=False) + f"@{language}"


class _Hierarchy:
    """Finds a concept's ancestors, to which SKOS forbids a `related` link."""

    def __init__(self, selection: Selection) -> None:
        frozen, upward = selection.frozen, nx.DiGraph()
        for relation, step in ((BROADER, 1), (NARROWER, -1)):
            chosen = frozen.relations[selection.edges] == relation
            ends = selection.origins[chosen].tolist(), frozen.targets[selection.edges[chosen]].tolist()
            upward.add_edges_from(zip(*ends[::step], strict=True))
        # Terms with several senses make cycles, so each cycle counts as one concept.
        acyclic = nx.condensation(upward)
        self._group: dict[int, int] = acyclic.graph.get("mapping", {})
        self._above: dict[int, set[int]] = {}
        for group in reversed(list(nx.topological_sort(acyclic))):
            self._above[group] = {group}.union(*(self._above[parent] for parent in acyclic[group]))

    def joins(self, a: int, b: int) -> bool:
        if a not in self._group or b not in self._group:
            return False
        a, b = self._group[a], self._group[b]
        return a in self._above[b] or b in self._above[a]
