"""The text below an XML element."""

from tesa.corpus.xml_records import Element


def texts(element: Element, path: str) -> list[str]:
    """The texts at a path, without the empty ones."""
    found = (" ".join(map(str, child.itertext())).split() for child in element.iterfind(path))
    return [" ".join(words) for words in found if words]


def text(element: Element, path: str) -> str:
    return next(iter(texts(element, path)), "")
