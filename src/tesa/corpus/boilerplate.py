"""Text in a record that says nothing about its subject: placeholders and section labels."""

import re
from dataclasses import replace

from tesa.corpus.document import Document

_PLACEHOLDER = re.compile(
    r"[\s\[(]*+(?:no (?:abstract|title|description)(?: is)?(?: available| provided)?"
    r"|(?:(?:abstract|title) )?(?:not available|unavailable)|#?n/a|(?-i:NA|NULL)|)[\s\]).]*+",
    re.IGNORECASE,
)
_LONGEST_PLACEHOLDER = 50
_LABEL_WORD = (
    "(?:aims?|background|conclusions?|context|design|discussion|findings|importance|interpretation|"
    "interventions?|introduction|limitations|main|materials?|measurements|measures?|methodology|methods?|"
    "objectives?|outcomes?|participants|patients|purpose|relevance|results?|settings?|significance|study|"
    "subjects|summary)"
)
_LABEL = rf"(?=[A-Z])(?i:{_LABEL_WORD}(?:(?:,? and |, | & |/| ){_LABEL_WORD}){{0,4}}) ?:\s*"
_LONGEST_LABEL = 100
_FIRST_LABEL = re.compile(_LABEL)
_LATER_LABEL = re.compile(rf"\.\s*+{_LABEL}")
_COPYRIGHT = re.compile(r"(?<=[.?!)]) +(?:(?:Crown )?Copyright:? *)?(?:©|\([Cc]\) (?=(?:19|20)\d\d))")
_LONGEST_COPYRIGHT = 500


def without_copyright(abstract: str) -> str:
    """Drop the notice that citation databases append.

    >>> without_copyright("Urate fell. © 2020 The Authors. All rights reserved.")
    'Urate fell.'
    """
    found = _COPYRIGHT.search(abstract, max(0, len(abstract) - _LONGEST_COPYRIGHT))
    return abstract[: found.start()] if found else abstract


def without_boilerplate(document: Document) -> Document:
    """Blank a title or abstract that only stands in for one, and drop labels such as `METHODS:`."""
    title, abstract = document.title, document.abstract
    if title.isspace() or (len(title) <= _LONGEST_PLACEHOLDER and _PLACEHOLDER.fullmatch(title)):
        title = ""
    if abstract.isspace() or (len(abstract) <= _LONGEST_PLACEHOLDER and _PLACEHOLDER.fullmatch(abstract)):
        abstract = ""
    if ":" in abstract[:_LONGEST_LABEL] and (label := _FIRST_LABEL.match(abstract)):
        abstract = _LATER_LABEL.sub(". ", abstract[label.end() :]).rstrip()
    if title == document.title and abstract == document.abstract:
        return document
    return replace(document, title=title, abstract=abstract)
