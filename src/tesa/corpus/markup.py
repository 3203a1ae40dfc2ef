"""HTML in a field, as plain text."""

import html
import re

_INLINE_TAGS = (
    "a|abbr|b|big|bold|cite|code|em|font|i|inf|ins|italic|mark|s|sc|small|span|strike|strong|sub|sup|tt|u|wbr"
)
_BLOCK_TAGS = (
    "article|blockquote|body|br|caption|center|dd|div|dl|dt|figcaption|figure|footer|h[1-6]|head|header|hr|"
    r"html|li|ol|p|pre|sec|section|table|tbody|td|tfoot|th|thead|title|tr|ul|(?:jats|mml|o):[\w-]+"
)
_NAME = r"[a-z][\w:-]*+"
# Attributes need a value, or else `a<b and c>d` would hold a tag.
_ATTRIBUTE = (
    rf"""\s++(?:{_NAME}\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)"""
    r"|allowfullscreen|controls|download|hidden|nowrap)"
)
_INLINE = re.compile(rf"</?(?:jats:)?(?:{_INLINE_TAGS})(?:{_ATTRIBUTE})*+\s*+/?>", re.IGNORECASE)
# A tag of unknown name counts only where it closes or has attributes: `<LOD>` is text.
_BLOCK = re.compile(
    rf"<(?:(?:{_BLOCK_TAGS})|/{_NAME}|{_NAME}(?:{_ATTRIBUTE})++|!doctype[^<>]*+)\s*+/?>", re.IGNORECASE
)
# What is never closed is text. A search ends at the next opening, so that many of them take linear time.
_UNSEEN = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<(script|style)\b[^<>]*+>(?:(?!<\1\b).)*?</\1\s*>", re.IGNORECASE | re.DOTALL
)
# The semicolon is required, or else the `&copy` of `?a=1&copy=2` would be an entity.
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_SUSPECT = re.compile(r"<[A-Za-z/!]")


def plain_text(text: str, paragraph_break: str = " ") -> str:
    """Remove tags and resolve entities, also where the HTML was itself escaped.

    >>> plain_text("<p>B<sub>12</sub> &amp; folate</p><p>p < 0.05 and x > 3</p>")
    'B12 & folate p < 0.05 and x > 3'
    """
    if "<" not in text and "&" not in text:
        return text.strip()
    for _ in range(2):
        if not _SUSPECT.search(text) and not _ENTITY.search(text):
            break
        text = _BLOCK.sub("\n\n", _INLINE.sub("", _UNSEEN.sub(" ", text)))
        paragraphs = _BLANK_LINE.split(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
        text = paragraph_break.join(" ".join(words) for words in map(str.split, paragraphs) if words)
    return text.strip()
