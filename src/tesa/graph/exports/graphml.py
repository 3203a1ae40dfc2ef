"""GraphML, for Cytoscape and Gephi. It is written as it goes, where networkx would hold the whole tree."""

from tesa.graph.exports.selection import Exported, Selection, Write
from tesa.graph.exports.text import xml

_KEYS = (
    ("node", "label", "string"),  # what Gephi shows
    ("node", "name", "string"),  # what Cytoscape shows
    ("node", "document_frequency", "int"),
    ("edge", "weight", "double"),
    ("edge", "relation", "string"),
    ("edge", "sense", "string"),
)


def export(selection: Selection, write: Write) -> Exported:
    frozen = selection.frozen
    write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for owner, name, kind in _KEYS:
        write(f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n')
    for n, source in enumerate(frozen.sources):
        write(f'<key id="s{n}" for="edge" attr.name="score_{xml(source)}" attr.type="double"/>\n')
    write('<graph edgedefault="directed">\n')
    for node in selection.nodes.tolist():
        label, frequency = xml(frozen.labels[node]), frozen.frequency[node]
        data = _data("label", label) + _data("name", label) + _data("document_frequency", frequency)
        write(f'<node id="n{node}">{data}</node>\n')
    for row in selection.rows():
        data = _data("weight", row.weight) + _data("relation", row.relation)
        data += _data("sense", xml(row.sense)) if row.sense else ""
        data += "".join(_data(f"s{n}", score) for n, score in enumerate(row.scores) if score)
        write(f'<edge source="n{row.origin}" target="n{row.target}">{data}</edge>\n')
    write("</graph>\n</graphml>\n")
    return selection.size


def _data(key: str, value: object) -> str:
    return f'<data key="{key}">{value}</data>'
