"""A test made from a catalogue's own keyword tags: a tag is a query, and its records are the answers."""

from collections import Counter, defaultdict
from dataclasses import replace
from zlib import crc32

from tesa.corpus import Document
from tesa.errors import TesaError
from tesa.evaluation.search.collection import Collection, Topic
from tesa.index.analyzed import with_language

_LEAST_RECORDS = 3  # a rarer tag is one cataloguer's whim
_MOST_SHARE = 0.1  # of the records; a commoner tag names the publisher, and no subject
_MOST_WORDS = 6
_MOST_QUERIES = 500

_CAUTION = (
    "Tags are not your users' words, and a record that lacks a tag may still be relevant. "
    "This can show harm, or compare two settings; it does not measure what users will gain."
)


def tagged_collection(name: str, documents: list[Document]) -> Collection:
    """A query for each usable tag. The documents lose their tags, which are the answers."""
    _, language = with_language(documents, None)
    records: dict[str, set[str]] = defaultdict(set)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for number, document in enumerate(documents):
        for tag in document.keywords:
            key = language.term_key(tag.lower())
            records[key].add(str(number))
            spellings[key][tag] += 1
    most = max(_LEAST_RECORDS, int(_MOST_SHARE * len(documents)))
    # Tags that are always given together would count as many queries, and overstate the certainty.
    distinct: dict[frozenset[str], Topic] = {}
    for key in sorted(records, key=lambda key: (crc32(key.encode(errors="replace")), key)):
        [(tag, _)] = spellings[key].most_common(1)
        if _LEAST_RECORDS <= len(records[key]) <= most and 0 < len(language.words(tag)) <= _MOST_WORDS:
            distinct.setdefault(frozenset(records[key]), Topic(tag, tag, dict.fromkeys(records[key], 1)))
    topics = sorted(list(distinct.values())[:_MOST_QUERIES], key=lambda topic: topic.id)
    if not topics:
        raise TesaError(
            f"{name}: none of its {len(records):,} keyword tags is on {_LEAST_RECORDS} to {most:,} records"
        )
    untagged = [replace(each, id=str(n), keywords=(), origin="") for n, each in enumerate(documents)]
    used = f"Of {len(records):,} tags, {len(distinct):,} make a fair query, and {len(topics):,} are used."
    return Collection(name, "keyword tags", untagged, topics, 0, 0, (used, _CAUTION))
