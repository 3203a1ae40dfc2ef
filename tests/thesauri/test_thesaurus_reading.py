import bz2
import gzip
import lzma
import sys

import pytest
from thesaurus_samples import FILES, ICD10, MESH, OBO, RDF_XML, SOLR, TURTLE

from tesa import OptionError, TesaError
from tesa.thesauri.reading import read_thesaurus

each_format = pytest.mark.parametrize(("source", "name", "text"), FILES, ids=[name for _, name, _ in FILES])


@each_format
def test_a_thesaurus_names_its_format_and_its_file_but_no_folder(read, tmp_path, source, name, text):
    thesaurus = read(name, text)
    assert thesaurus.source == source
    assert thesaurus.description.endswith(f": {name}")
    assert tmp_path.name not in repr(thesaurus)


@each_format
def test_packaging_makes_no_difference(read, source, name, text):
    entries = read(name, text).entries
    assert read(name, "\ufeff" + text.replace("\n", "\r\n")).entries == entries
    assert read("download.bin", text).entries == entries
    for suffix, module in ((".gz", gzip), (".bz2", bz2), (".xz", lzma)):
        assert read(name + suffix, module.compress(text.encode())).entries == entries


@each_format
def test_a_file_cut_anywhere_is_read_or_refused_in_one_line(read, source, name, text):
    for end in range(0, len(text), len(text) // 40 + 1):
        try:
            read(name, text[:end])
        except TesaError as error:
            assert name in str(error)
            assert "\n" not in str(error)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
@pytest.mark.parametrize(("name", "text"), [("a.obo", OBO), ("a.ttl", TURTLE), ("a.txt", SOLR)], ids=range(3))
def test_another_encoding_is_read_when_it_is_named(read, name, text, encoding):
    assert read(name, text.encode(encoding), encoding=encoding) == read(name, text)
    with pytest.raises(TesaError, match="utf-8"):
        read(name, text.encode(encoding))


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding_is_refused(read, encoding):
    with pytest.raises(OptionError, match=r"^encoding: "):
        read("a.txt", SOLR, encoding=encoding)


BAD_FILES = [
    ("empty.obo", "\n", ": the file is empty"),
    ("table.tsv", "id\tname, other\n", ": not MeSH descriptor XML"),
    ("page.txt", "<html><a>salt, pepper</a></html>", ": not Solr synonyms"),
    ("corpus.xml", "<PubmedArticleSet/>", ": not MeSH descriptor XML"),
    ("prose.txt", "# nothing\nbut words\n", ": read as Solr synonyms, it has no English terms"),
    ("arrows.txt", "a, b\na => b => c", ", line 2: a rule may have only one =>"),
    ("side.txt", "\n\nsalt =>", ", line 3: => needs a term on each side"),
    ("latin.txt", b"a, b\ncaf\xe9, bar", ", line 2: the text is not utf-8"),
    ("id.obo", "[Term]\nname: salt", ", line 1: the term has no id"),
    ("quote.obo", '[Term]\nid: X:1\nsynonym: "salt', ", line 3: expected a text in double quotes"),
    ("tag.obo", "[Term]\nid: X:1\nsalt", ", line 3: expected `tag: value`"),
    ("prefix.ttl", "@prefix a: <urn:a> .\n\nb:x a:y a:z .\n", ", line 3: malformed RDF"),
    ("tags.rdf", RDF_XML.replace("</skos:Concept>", ""), ", line 7: malformed XML"),
    ("id.xml", MESH.replace("<DescriptorUI>D1</DescriptorUI>", ""), ", line 4: the record has no Descr"),
    ("code.xml", ICD10.replace("<name>E10</name>", ""), ", line 5: the diag has no name"),
    ("cut.xml", MESH[:300], ", line 6: the XML is truncated"),
    ("cut.obo.gz", gzip.compress(OBO.encode())[:-20], ", byte "),
]


@pytest.mark.parametrize(("name", "content", "message"), BAD_FILES, ids=[name for name, *_ in BAD_FILES])
def test_bad_input_is_one_line_with_file_place_and_cause(read, tmp_path, name, content, message):
    with pytest.raises(TesaError) as caught:
        read(name, content)
    assert str(caught.value).startswith(f"{tmp_path / name}{message}")
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("name", ["absent.obo", "."])
def test_what_cannot_be_opened_is_named(tmp_path, name):
    with pytest.raises(TesaError, match=tmp_path.name):
        read_thesaurus(tmp_path / name)


@pytest.mark.parametrize(
    "subset", ['[<!ENTITY x "salt">]', '[<!ENTITY x SYSTEM "{}/x.txt">]', 'SYSTEM "{}/x.dtd"']
)
@pytest.mark.parametrize(
    ("text", "word"), [(MESH, "Heart Attack"), (ICD10, "arthropathy"), (RDF_XML, "Coffee")], ids=range(3)
)
def test_xml_resolves_no_entity_and_reads_no_dtd(read, tmp_path, text, word, subset):
    (tmp_path / "x.txt").write_text("salt")
    (tmp_path / "x.dtd").write_text('<!ENTITY x "salt">')
    body = "\n".join(line for line in text.splitlines() if not line.startswith(("<?", "<!")))
    with pytest.raises(TesaError, match="entity &x;"):
        read("a.xml", f"<!DOCTYPE root {subset.format(tmp_path)}>\n{body.replace(word, '&x;')}")


def test_skos_without_rdflib_names_the_extra(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "rdflib", None)
    with pytest.raises(TesaError, match=r"a\.ttl: .*tesa\[skos\]"):
        read("a.ttl", TURTLE)


def test_an_odd_literal_in_skos_logs_nothing(read, caplog):
    read("a.ttl", TURTLE + ':tea :made "once"^^<http://www.w3.org/2001/XMLSchema#date> .')
    assert not caplog.records
