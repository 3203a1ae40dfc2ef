import gzip

import pytest

from tesa.corpus import Deletion, Document, Report, read
from tesa.errors import TesaError


def article(pmid=1, title="Asthma", abstract="", extra=""):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>{title}</ArticleTitle>"
        f"<Abstract>{abstract}</Abstract></Article>{extra}</MedlineCitation></PubmedArticle>\n"
    )


def article_set(*records, doctype=""):
    return f'<?xml version="1.0"?>{doctype}\n<PubmedArticleSet>\n{"".join(records)}</PubmedArticleSet>\n'


@pytest.fixture
def parse(tmp_path):
    def parse(content):
        path = tmp_path / "set.xml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read([path], Report()))

    return parse


def test_inline_markup_leaves_the_sentence_whole(parse):
    marked = "Serum B<sub>12</sub> in <i>E. coli</i> infection"
    [document] = parse(article_set(article(1, marked, f"<AbstractText>{marked}</AbstractText>")))
    assert document.title == document.abstract == "Serum B12 in E. coli infection"


@pytest.mark.parametrize(
    "abstract",
    [
        '<AbstractText Label="AIM">To ask.</AbstractText><AbstractText Label="METHODS">We did.</AbstractText>'
        "<CopyrightInformation>Copyright</CopyrightInformation>",
        "<AbstractText><b>Aim:</b> To ask. <b>Materials and Methods:</b> We did.</AbstractText>",
    ],
)
def test_a_structured_abstract_has_all_sections_and_no_labels(parse, abstract):
    assert parse(article_set(article(abstract=abstract)))[0].abstract == "To ask. We did."


def test_an_indented_formula_is_one_piece(parse):
    formula = (
        '<m:math xmlns:m="http://www.w3.org/1998/Math/MathML">\n <m:mi>O</m:mi>\n <m:mn>2</m:mn></m:math>'
    )
    assert parse(article_set(article(title=f"Peak{formula}uptake")))[0].title == "Peak O2 uptake"


def test_keywords_are_not_mesh_headings_and_other_abstracts_must_be_english(parse):
    extra = (
        "<MeshHeadingList><MeshHeading><DescriptorName>Humans</DescriptorName></MeshHeading></MeshHeadingList>"
        '<OtherAbstract Language="spa"><AbstractText>Tos.</AbstractText></OtherAbstract>'
        '<OtherAbstract Language="eng"><AbstractText>Cough.</AbstractText></OtherAbstract>'
        "<KeywordList><Keyword>wheeze</Keyword><Keyword/></KeywordList>"
    )
    assert parse(article_set(article(extra=extra))) == [
        Document("1", "Asthma", "Cough.", ("wheeze",), "pubmed")
    ]


@pytest.mark.parametrize(
    ("chapter", "title"), [("<ArticleTitle>Gout</ArticleTitle>", "Gout"), ("", "Joints")]
)
def test_a_book_article_has_the_title_of_its_chapter_or_book(parse, chapter, title):
    book = (
        f"<PubmedBookArticle><BookDocument><PMID>5</PMID><Book><BookTitle>Joints</BookTitle></Book>{chapter}"
        "<Abstract><AbstractText>Urate.</AbstractText></Abstract></BookDocument></PubmedBookArticle>"
    )
    assert parse(article_set(book)) == [Document("5", title, "Urate.", (), "pubmed")]


def test_revisions_and_deletions_come_in_order_under_one_key(parse):
    deletion = "<DeleteCitation><PMID>1</PMID></DeleteCitation>"
    old, new, gone = parse(article_set(article(1, "Old"), article(1, "New"), deletion))
    assert (old.title, new.title) == ("Old", "New")
    assert old.key == new.key == gone.key
    assert parse(article_set(deletion)) == [Deletion("1", "pubmed")]


def test_a_bom_crlf_and_blank_lines_change_nothing(parse):
    clean = article_set(*(article(pmid) for pmid in range(1000)))
    assert parse("\ufeff\r\n" + clean.replace("\n", "\r\n\r\n")) == parse(clean)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (article_set(article())[:-40], "line 3: the XML is truncated"),
        ("\n" + article_set(article(title="a & b;")), "line 4: malformed XML"),
        (article_set(article(title="a&nbsp;b")), "line 3: malformed XML .*nbsp"),
        (article_set(article(pmid="")), "line 3: the record has no PMID"),
        (article_set(), "no record"),
        ("<html><body>Not found</body></html>", "not PubMed XML"),
    ],
)
def test_bad_xml_is_refused_in_one_line(parse, content, message):
    with pytest.raises(TesaError, match=rf"set\.xml.*{message}") as caught:
        parse(content)
    assert "\n" not in str(caught.value)


def test_no_dtd_or_external_entity_is_read(parse, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("<<< neither a DTD nor XML")
    assert parse(article_set(article(), doctype=f'<!DOCTYPE PubmedArticleSet SYSTEM "{other.as_uri()}">'))
    doctype = f'<!DOCTYPE PubmedArticleSet [<!ENTITY other SYSTEM "{other.as_uri()}">]>'
    with pytest.raises(TesaError, match="uses the entity &other;"):
        parse(article_set(article(title="&other;"), doctype=doctype))


def test_an_oversized_record_is_refused_inside_a_compressed_file(parse):
    abstract = f"<AbstractText>{'a' * 1_000_000}</AbstractText>" * 33
    with pytest.raises(TesaError, match="line 3: a record is larger"):
        parse(gzip.compress(article_set(article(abstract=abstract)).encode(), 1))
