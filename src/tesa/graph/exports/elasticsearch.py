"""The body of Elasticsearch's `PUT /_synonyms/NAME`."""

import json

from tesa.graph.exports.selection import Exported, Selection, Write
from tesa.graph.exports.solr import rules

MOST_RULES = 10_000  # past this a set is refused or, in the first releases, searched inconsistently


def export(selection: Selection, write: Write) -> Exported:
    found = rules(selection)
    kept = found[:MOST_RULES]
    lines = (json.dumps({"synonyms": rule.text}, ensure_ascii=False) for rule in kept)
    write('{"synonyms_set": [\n' + ",\n".join(lines) + "\n]}\n")
    return Exported(len(kept), sum(rule.links for rule in kept), len(found) - len(kept))
