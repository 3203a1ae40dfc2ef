"""Exact hit counts, over all shards and without deleted documents."""

from collections.abc import Sequence

from tesa.analysis.language import Language
from tesa.es_mappings.corpus import holding
from tesa.index.elastic.connection import Connection
from tesa.index.elastic.searching import MAX_HITS, counting, search, search_all, total
from tesa.index.protocol import Field

Question = tuple[Field, tuple[str, ...]]
"""How many documents hold all these terms in this field?"""

_REMEMBERED = 200_000
_WORTH_AGGREGATING = 256  # one pass over all titles then costs less than a search for each word


class HitCounter:
    """Counts hits, and caches them, since a generation never changes. It has no lock, so a fork is safe."""

    def __init__(self, connection: Connection, index: str, language: Language) -> None:
        self._language = language
        self._connection = connection
        self._index = index
        self._known: dict[Question, int] = {}

    def count(self, questions: Sequence[Question]) -> list[int]:
        known = self._known
        new = [question for question in dict.fromkeys(questions) if question not in known]
        known.update({question: 0 for question in new if not _can_match(question[1], self._language)})
        words = [terms[0] for field, terms in new if field == "title" and _is_one_word(terms, self._language)]
        if len(words) >= _WORTH_AGGREGATING:
            for start in range(0, len(words), MAX_HITS):
                known.update(self._title_words(words[start : start + MAX_HITS]))
        new = [question for question in new if question not in known]
        searches = [
            counting(holding(terms, ("title", "abstract") if field == "any" else (field,)))
            for field, terms in new
        ]
        answers = search_all(self._connection, self._index, searches)
        known.update({question: total(answer) for question, answer in zip(new, answers, strict=True)})
        if len(known) > _REMEMBERED:
            self._known = {}
        return [known[question] for question in questions]

    def _title_words(self, words: list[str]) -> dict[Question, int]:
        """Count many title words in one aggregation. It is exact, as each shard reports all of them."""
        terms = {"field": "title_words", "include": words, "size": len(words)}
        answer = search(self._connection, self._index, {"size": 0, "aggs": {"words": {"terms": terms}}})
        found = {bucket["key"]: bucket["doc_count"] for bucket in answer["aggregations"]["words"]["buckets"]}
        return {("title", (word,)): found.get(word, 0) for word in words}


def _can_match(terms: Sequence[str], language: Language) -> bool:
    """Whether each term has a real word. Stop words are indexed only for the sake of phrases."""
    return bool(terms) and all(
        term.split() == (keys := term.split(" ")) and any(map(language.is_word, keys)) for term in terms
    )


def _is_one_word(terms: Sequence[str], language: Language) -> bool:
    return len(terms) == 1 and " " not in terms[0] and _can_match(terms, language)
