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


_OMW = "https://raw.githubusercontent.com/omwn/omw-data/main/wns/"


def _wordnet(language: str, path: str) -> Source:
    title = f"the Open Multilingual Wordnet, in the language {language}"
    return Source(title, _OMW + path, f"omw-{language}.tab", "omw", language=language)


SOURCES = {
    "mesh": Source(
        "NLM's Medical Subject Headings",
        "https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh/",
        "mesh.xml.gz",
        "mesh",
        editions=r"desc\d{4}\.gz",
    ),
    "hpo": Source("the Human Phenotype Ontology", "https://purl.obolibrary.org/obo/hp.obo", "hp.obo", "obo"),
    "omw-fr": _wordnet("fr", "fra/wn-data-fra.tab"),
    "omw-de": _wordnet("de", "wikt/wn-wikt-deu.tab"),
    "omw-es": _wordnet("es", "wikt/wn-wikt-spa.tab"),
    "omw-pt": _wordnet("pt", "wikt/wn-wikt-por.tab"),
    "omw-it": _wordnet("it", "wikt/wn-wikt-ita.tab"),
    "omw-nl": _wordnet("nl", "wikt/wn-wikt-nld.tab"),
}
