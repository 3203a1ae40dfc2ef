"""What the readers take from a file: decoded text, or XML records that use no entity."""

from collections.abc import Iterator

from lxml import etree

from tesa.corpus.files import CorpusFile
from tesa.corpus.xml_records import Element, records


def decoded(file: CorpusFile, encoding: str) -> str:
    """The whole text, with no byte order mark and with line feeds alone between lines."""
    data = file.stream.read()
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise file.error(
            line, f"the text is not {encoding}; save it as UTF-8, or name its encoding"
        ) from error
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def xml_records(file: CorpusFile, tag: str) -> Iterator[tuple[int, Element]]:
    for line, record in records(file, [tag]):
        for entity in record.iter(etree.Entity):
            raise file.error(line, f"the record uses the entity {entity.text}, and no DTD is read")
        yield line, record


def texts(element: Element, path: str) -> list[str]:
    """The texts at a path, without the empty ones."""
    found = (" ".join(map(str, child.itertext())).split() for child in element.iterfind(path))
    return [" ".join(words) for words in found if words]


def text(element: Element, path: str) -> str:
    return next(iter(texts(element, path)), "")
