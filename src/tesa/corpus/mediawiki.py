"""MediaWiki XML: Wikipedia's dumps, and what Special:Export writes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tesa.corpus.files import CorpusFile
from tesa.corpus.xml_records import plain_records

ARTICLES = 0
"""The namespace of articles, and of redirects to them."""

_ROOT = re.compile(rb"(?:<\?xml[^>]*>\s*)?<mediawiki[\s>]")


class Page(NamedTuple):
    title: str
    namespace: int
    redirect: str | None
    """The title that a redirect leads to."""
    wikitext: str
    """Of the last revision in the file."""


def is_dump(file: CorpusFile) -> bool:
    return _ROOT.match(file.head) is not None


def pages(file: CorpusFile) -> Iterator[Page]:
    """The pages of every namespace, one at a time."""
    for line, page in plain_records(file, ["{*}page"]):
        title = (page.findtext("{*}title") or "").strip()
        namespace = (page.findtext("{*}ns") or "").strip()
        if not title or not re.fullmatch(r"-?[0-9]{1,9}", namespace):
            file.reject(line, "the page has no <title>, or no number in <ns>")
            continue
        redirect = page.find("{*}redirect")
        texts = [text.text or "" for text in page.iterfind("{*}revision/{*}text")]
        target = None if redirect is None else redirect.get("title", "")
        yield Page(title, int(namespace), target, texts[-1] if texts else "")
