import bz2

import pytest

from tesa.corpus.files import open_file
from tesa.corpus.mediawiki import Page, is_dump, pages
from tesa.errors import TesaError

DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
<page><title>Flu</title><ns>0</ns><redirect title="Influenza"/><revision><text/></revision></page>
<page><title>Influenza</title><ns>0</ns>
  <revision><text>Old</text></revision><revision><text>A [[virus]] &amp; more</text></revision></page>
<page><title>Talk:Influenza</title><ns>1</ns></page>
</mediawiki>"""


def read(tmp_path, text):
    path = tmp_path / "dump.xml.bz2"
    path.write_bytes(bz2.compress(text.encode()))
    with open_file(path) as file:
        assert is_dump(file)
        return list(pages(file))


def test_pages_come_with_their_namespace_redirect_and_last_text(tmp_path):
    assert read(tmp_path, DUMP) == [
        Page("Flu", 0, "Influenza", ""),
        Page("Influenza", 0, None, "A [[virus]] & more"),
        Page("Talk:Influenza", 1, None, ""),
    ]


def test_a_page_with_no_namespace_is_refused_by_its_line(tmp_path):
    with pytest.raises(TesaError, match=r"line 5: .*<ns>"):
        read(tmp_path, DUMP.replace("<ns>1</ns>", ""))


def test_a_truncated_dump_is_refused(tmp_path):
    with pytest.raises(TesaError, match="truncated"):
        read(tmp_path, DUMP[:-20])
