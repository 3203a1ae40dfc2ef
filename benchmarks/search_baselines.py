"""Two other ways to expand a query, each of which costs a first search."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from tesa.analysis.languages import ENGLISH
from tesa.catalog.protocol import Hit
from tesa.catalog.server import ServerCatalog
from tesa.corpus import Document
from tesa.es_mappings.corpus import Json
from tesa.es_mappings.dsl import to_dsl
from tesa.query.fields import DEFAULT_FIELDS
from tesa.query.tree import Match

TERMS = 10
RM3_DOCUMENTS = 10
RM3_SHARE = 0.5
SAMPLE = 100
SIGNIFICANT_SHARE = 0.2


def rm3(server: ServerCatalog, documents: Sequence[Document], texts: Sequence[str]) -> list[Json]:
    """The relevance model is weighted by IDF, which takes the place of a list of common words."""
    counts = {d.id: Counter(ENGLISH.stems(f"{d.title} {d.abstract}").split()) for d in documents}
    frequency = Counter(stem for row in counts.values() for stem in row)

    def model(hits: list[Hit]) -> dict[str, float]:
        weights: Counter[str] = Counter()
        for id, score in hits:
            length = counts[id].total()
            for stem, count in counts[id].items():
                weights[stem] += score * count / length * math.log(len(documents) / frequency[stem])
        return dict(weights.most_common(TERMS))

    first = server.search([Match(text) for text in texts], DEFAULT_FIELDS, RM3_DOCUMENTS)
    return [mixed(text, model(hits), RM3_SHARE) for text, hits in zip(texts, first, strict=True)]


def significant_text_body(text: str) -> Json:
    terms = {"significant_text": {"field": "abstract", "size": TERMS}}
    sampler = {"sample": {"sampler": {"shard_size": SAMPLE}, "aggs": {"terms": terms}}}
    return {"query": to_dsl(Match(text), DEFAULT_FIELDS), "size": 0, "aggs": sampler}


def significant_text(server: ServerCatalog, texts: Sequence[str]) -> list[Json]:
    bodies = [significant_text_body(text) for text in texts]
    queries = []
    for text, answer in zip(texts, server.answers(bodies), strict=True):
        buckets = answer["aggregations"]["sample"].get("terms", {}).get("buckets", ())
        # The typed words take most of the raw scores, which would leave nothing for the others.
        weights = {bucket["key"]: math.sqrt(bucket["score"]) for bucket in buckets}
        queries.append(mixed(text, weights, SIGNIFICANT_SHARE))
    return queries


def mixed(text: str, weights: Mapping[str, float], share: float) -> Json:
    """The typed text, and stems that have `share` of the weight in all."""
    typed = Match(text, boost=(1 - share) / max(len(ENGLISH.stems(text).split()), 1))
    added = [
        {"term": {field: {"value": stem, "boost": share * weight / sum(weights.values())}}}
        for stem, weight in weights.items()
        for field in DEFAULT_FIELDS
    ]
    return {"bool": {"should": [to_dsl(typed, DEFAULT_FIELDS), *added]}}
