"""The README and the pages under docs/: their fenced blocks, links and anchors."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_MARKER = re.compile(r"<!-- not run: (\S.*) -->")


class Block(NamedTuple):
    page: Path
    line: int
    """Of the opening fence."""
    language: str
    text: str
    excuse: str | None
    """The reason in `<!-- not run: REASON -->`, where that is the line above the fence."""

    @property
    def place(self):
        return f"{self.page.name}:{self.line}"


def _tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def blocks(page):
    lines = ["", *page.read_text("utf-8").split("\n")]
    for token in _tokens(page):
        if token.type == "fence":
            marker = _MARKER.fullmatch(lines[token.map[0]].strip())
            yield Block(page, token.map[0] + 1, token.info.strip(), token.content, marker and marker[1])


def links(page):
    for token in _tokens(page):
        for child in token.children or ():
            if target := child.attrGet("href") or child.attrGet("src"):
                yield target


def anchors(page):
    """As GitHub names headings: without punctuation, and numbered where they repeat."""
    tokens, seen = _tokens(page), Counter()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            title = "".join(child.content for child in tokens[at + 1].children)
            name = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
            yield f"{name}-{seen[name]}" if seen[name] else name
            seen[name] += 1
