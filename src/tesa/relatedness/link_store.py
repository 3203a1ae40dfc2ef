"""Which of Wikipedia's articles link to which, from a MediaWiki dump or a table of links."""

import html
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count, product
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import unquote

import numpy as np
from scipy import sparse

from tesa.analysis.languages import ENGLISH
from tesa.cache import cache_name, cached, file_signature
from tesa.corpus import mediawiki
from tesa.corpus.files import CorpusFile, open_file
from tesa.corpus.header import Schema
from tesa.corpus.table import Table
from tesa.errors import TesaError
from tesa.storage import Array, Strings, StrPath, named, section

_INERT = re.compile(r"<!--.*?(?:-->|\Z)|<nowiki>.*?(?:</nowiki>|\Z)", re.DOTALL)
_LINK = re.compile(r"\[\[([^\[\]|\n{}]+)(?:\||\]\])")
_SOURCE_NAMES = list(map("".join, product(("", "link", "page"), ("source", "from", "src"), ("", "title"))))
_SCHEMA = Schema({"source": _SOURCE_NAMES}, [["source"]], bare_width=2)
_MOST_REDIRECTS = 4  # in a row; it also ends a loop


class _Article(NamedTuple):
    title: str
    links: list[str]
    redirect: str | None = None


class LinkStore:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._names = Strings(section(arrays, "names"))
        self._articles = arrays["articles"]
        starts, sources = arrays["starts"], arrays["sources"]
        self.total = len(starts) - 1
        self.incoming = sparse.csr_array((np.ones(len(sources), bool), sources, starts), (self.total,) * 2)
        """For each article, those that link to it."""

    @classmethod
    def of(cls, path: StrPath) -> Self:
        """Built the first time that a file is met, and then read from the cache."""
        return cls(cached(cache_name("links-1", file_signature(path)), lambda: _build(Path(path))))

    def find(self, text: str) -> int:
        """The article with this title or, failing that, with this key; -1 where there is none."""
        for name in (_title(text), _key(text), _key(text.lower()), _key(text.upper())):
            if (at := self._names.find(name)) >= 0:
                return int(self._articles[at])
        return -1


def _title(link: str) -> str:
    """As MediaWiki writes it.

    >>> _title(":heart_attack#Causes")
    'Heart attack'
    """
    title = " ".join(html.unescape(link).partition("#")[0].replace("_", " ").split()).lstrip(": ")
    return title[:1].upper() + title[1:]


def _key(text: str) -> str:
    return f"#{ENGLISH.term_key(text)}"  # no title holds a #


def _build(path: Path) -> dict[str, Array]:
    """A `LinkStore`'s arrays. To save memory, each title is kept once and each link as two numbers."""
    number: dict[str, int] = defaultdict(count().__next__)
    articles, origins, targets = array("i"), array("i"), array("i")
    redirects = {}
    with open_file(path) as file:
        for title, links, redirect in _from_dump(file) if mediawiki.is_dump(file) else _from_table(file):
            if redirect is not None:
                redirects[number[title]] = number[redirect]
                continue
            articles.append(number[title])
            origins.extend([number[title]] * len(links))
            targets.extend(map(number.__getitem__, links))

    distinct = np.unique(np.array(articles, np.int32))
    if not len(distinct):
        raise TesaError(f"{path}: the file has no articles")
    article_of = np.full(len(number), -1, np.int32)
    article_of[distinct] = np.arange(len(distinct))
    sources = article_of[np.asarray(origins, np.int32)]
    for _ in range(_MOST_REDIRECTS):
        article_of[list(redirects)] = article_of[list(redirects.values())]
    ends = article_of[np.asarray(targets, np.int32)]
    kept = (ends >= 0) & (ends != sources)
    incoming = sparse.csr_array(
        (np.ones(kept.sum(), bool), (ends[kept], sources[kept])), (len(distinct),) * 2
    )

    names = {title: n for title, n in zip(number, article_of.tolist(), strict=True) if n >= 0}
    links_to = np.diff(incoming.indptr).tolist()
    # Of the titles that fold to one key, the most linked comes last and keeps it.
    names |= {_key(title): names[title] for title in sorted(names, key=lambda title: links_to[names[title]])}
    names.pop(_key(""), None)
    return {
        **named("names", Strings.of(names, findable=True).arrays),
        "articles": np.array(list(names.values()), np.int32),
        "starts": incoming.indptr,
        "sources": incoming.indices,
    }


def _from_dump(file: CorpusFile) -> Iterator[_Article]:
    for page in mediawiki.pages(file):
        if page.namespace == mediawiki.ARTICLES:
            links = list(map(_title, dict.fromkeys(_LINK.findall(_INERT.sub("", page.wikitext)))))
            yield _Article(_title(page.title), links, page.redirect and _title(page.redirect))


def _from_table(file: CorpusFile) -> Iterator[_Article]:
    """Rows of two titles, which may be URL-encoded. Every title in the table is an article."""
    table = Table(file, _SCHEMA)
    for line, cells in table:
        titles = [_title(unquote(cell)) for cell in cells]
        if len(titles) != 2 or not all(titles):
            raise file.error(line, "expected a MediaWiki XML dump, or a table of two titles a row")
        yield _Article(titles[0], titles[1:])
        yield _Article(titles[1], [])
