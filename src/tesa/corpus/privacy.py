"""What must teach nothing: records that are not public, and e-mail addresses."""

import re
from dataclasses import replace
from functools import lru_cache

from tesa.corpus.document import Document
from tesa.corpus.header import matching

# PostgreSQL writes `t`, and pandas `1.0` in a column with gaps.
_YES, _NO = ("true", "t", "yes", "y", "1", "1.0"), ("false", "f", "no", "n", "0", "0.0")
_STATES = ("private", "draft", "deleted", "unpublished", "unsubmitted", "deaccessioned", "trash")

MARKS = {
    **dict.fromkeys(("private", "is private", "draft", "is draft", "deleted", "is deleted"), _YES),
    **dict.fromkeys(("is public", "published", "is published"), _NO),
    **dict.fromkeys(("state", "status", "version state", "post status", "publication stage"), _STATES),
    **dict.fromkeys(("visibility", "capacity", "access"), ("private", "internal", "org", "shared")),
}
"""The fields that can say that a record is not public, each with the values that do.

DCAT-US's `accessLevel` is not one: a portal publishes the records of its `non-public` data too.
"""

WITHDRAWN = "Private, draft and deleted records skipped"

# A top-level domain is in one case, unlike the `The` of `Fe3O4@SiO2.The`.
_ADDRESS = re.compile(r"(?:mailto:)?(?<![\w.%+'-])[\w.%+'-]++@(?:[\w-]++\.){1,9}(?:[a-z]{2,}|[A-Z]{2,})\b")


@lru_cache(maxsize=256)
def marking_values(key: str) -> tuple[str, ...]:
    """The values with which this field marks a record. The key may be a path."""
    return next((MARKS[name] for name in matching(MARKS, [key.rpartition(".")[2]])), ())


def mark_of(key: str, value: object) -> str:
    """The field and its value, for a message, if they say that the record is not public."""
    texts = (str(each).strip().lower() for each in (value if isinstance(value, list) else [value]))
    return next((f"{key} is {text}" for text in texts if text in marking_values(key)), "")


def without_addresses(document: Document) -> tuple[Document, int]:
    """The document with an ellipsis for each e-mail address, and how many there were.

    >>> without_addresses(Document("1", "Gout", "Ask jo.doe@example.org."))[0].abstract
    'Ask ….'
    """
    texts = (document.title, document.abstract, *document.keywords)
    if "@" not in "".join(texts):
        return document, 0
    cleaned = [_ADDRESS.subn("…", text) for text in texts]
    title, abstract, *keywords = ("" if text == "…" else text for text, _ in cleaned)
    document = replace(document, title=title, abstract=abstract, keywords=tuple(filter(None, keywords)))
    return document, sum(count for _, count in cleaned)
