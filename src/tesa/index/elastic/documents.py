"""A document as the server holds it, and back."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from hashlib import sha256

from tesa.analysis.language import Language
from tesa.analysis.stream import Encoder, StreamWriter
from tesa.analysis.word_cache import word_cache
from tesa.analysis.words import BREAK, split
from tesa.corpus import Deletion, Document
from tesa.es_mappings.corpus import Json
from tesa.index.postings import term_vectors
from tesa.index.protocol import TermVectors

TITLE_FIELDS = ("title", "keywords")
TEXT_FIELDS = (*TITLE_FIELDS, "abstract")
DOCUMENT_FIELDS = ("id", "origin", *TEXT_FIELDS)

_LONGEST_ID = 512  # bytes; the server's limit
_CACHED_WORDS = 1 << 18


@cache
def _cached_analysis(language: Language) -> tuple[Callable[[str], str], Callable[[str], bool]]:
    return word_cache(language.fold, _CACHED_WORDS), word_cache(language.is_word, _CACHED_WORDS)


def identity(record: Document | Deletion) -> str:
    key = record.key.encode(errors="backslashreplace")
    return key.decode() if 0 < len(key) <= _LONGEST_ID else sha256(key).hexdigest()


def to_source(document: Document, number: int, language: Language) -> Json:
    """The text as it came, and as keys. Stop words and breaks stay among the keys, for phrases."""
    source: Json = {
        "id": document.id,
        "origin": document.origin,
        "number": number,
        "title": document.title,
        "abstract": document.abstract,
        "keywords": document.keywords,
    }
    fold, is_word = _cached_analysis(language)
    title, abstract = _keys(title_texts(source), fold), _keys(abstract_texts(source), fold)
    title_words = list(filter(is_word, title))
    return source | {
        "title_keys": " ".join(title),
        "abstract_keys": " ".join(abstract),
        "title_length": len(title_words),
        "abstract_length": sum(map(is_word, abstract)),
        "title_words": title_words,
        "stated_id": None if document.origin.endswith("#") else document.id,
    }


def _keys(texts: Iterable[str], fold: Callable[[str], str]) -> list[str]:
    keys: list[str] = []
    for text in texts:
        keys += map(fold, split(text))
        keys.append(BREAK)
    return keys


def from_source(source: Json) -> Document:
    keywords = tuple(source.get("keywords", ()))
    return Document(source["id"], source["title"], source["abstract"], keywords, source["origin"])


def title_texts(source: Json) -> list[str]:
    return [source["title"], *source.get("keywords", ())]


def abstract_texts(source: Json) -> list[str]:
    return [source["abstract"]] if source["abstract"] else title_texts(source)


def count_terms(fields: Iterable[Sequence[str]], language: Language) -> TermVectors:
    """The word counts of each field, which is a list of texts."""
    encoder, writer = Encoder(), StreamWriter()
    for texts in fields:
        writer.add(b"".join(map(encoder.encode, texts)))
    return term_vectors(writer.stream(), encoder.vocabulary(language))
