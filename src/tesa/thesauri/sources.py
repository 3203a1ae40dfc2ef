"""The table of the thesauri that `tesa download` knows."""

from typing import NamedTuple


class Source(NamedTuple):
    title: str
    url: str
    """Of the file or, with `editions`, of the folder that lists them."""
    saved_as: str
    """The same name for every edition, so that `adapt` takes a new one in the old one's place."""
    format: str
    editions: str = ""
    """A pattern for their names. The last in the alphabet is the newest."""
    language: str = "en"


SOURCES = {
    "mesh": Source(
        "NLM's Medical Subject Headings",
        "https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh/",
        "mesh.xml.gz",
        "mesh",
        editions=r"desc\d{4}\.gz",
    ),
    "hpo": Source("the Human Phenotype Ontology", "https://purl.obolibrary.org/obo/hp.obo", "hp.obo", "obo"),
}
