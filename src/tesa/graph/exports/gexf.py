"""GEXF 1.2, for Gephi. It is written as it goes, where networkx would hold the whole tree."""

from tesa.graph.exports.selection import Exported, Selection, Write
from tesa.graph.exports.text import xml

_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">
<graph mode="static" defaultedgetype="directed">
<attributes class="node">
<attribute id="document_frequency" title="document_frequency" type="integer"/>
</attributes>
<attributes class="edge">
<attribute id="relation" title="relation" type="string"/>
<attribute id="sense" title="sense" type="string"/>
"""


def export(selection: Selection, write: Write) -> Exported:
    frozen = selection.frozen
    write(_HEAD)
    for n, source in enumerate(frozen.sources):
        write(f'<attribute id="s{n}" title="score_{xml(source)}" type="double"/>\n')
    write("</attributes>\n<nodes>\n")
    for node in selection.nodes.tolist():
        label, values = xml(frozen.labels[node]), _value("document_frequency", frozen.frequency[node])
        write(f'<node id="n{node}" label="{label}"><attvalues>{values}</attvalues></node>\n')
    write("</nodes>\n<edges>\n")
    for number, row in enumerate(selection.rows()):
        values = _value("relation", row.relation) + (_value("sense", xml(row.sense)) if row.sense else "")
        values += "".join(_value(f"s{n}", score) for n, score in enumerate(row.scores) if score)
        write(
            f'<edge id="{number}" source="n{row.origin}" target="n{row.target}" weight="{row.weight}">'
            f"<attvalues>{values}</attvalues></edge>\n"
        )
    write("</edges>\n</graph>\n</gexf>\n")
    return selection.size


def _value(attribute: str, value: object) -> str:
    return f'<attvalue for="{attribute}" value="{value}"/>'
