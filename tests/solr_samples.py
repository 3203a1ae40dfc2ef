"""Model-written records and queries for the tests on Solr."""

import random

import health_corpus

_AWKWARD = ["covid19", "H1N1", "PM2.5", "state-of-the-art", "U.S.", "don't", "diabetes,", "(asthma)", "&"]
_AWKWARD += ["of", "the", "a", "or", "and", "1", "19", "5/10", "snake_case", "WiFi", "diabetis", "zzyzx"]
_TERMS = [term for topic in health_corpus.TOPICS for part in topic for term in part.split("|")]

HOSTILE = [
    "{!lucene}*:*",
    "{!func}1",
    '_query_:"{!lucene}*:*"',
    "_val_:1",
    "${rows} asthma",
    "asthma\\",
    "asthma^9 ~2",
    "/* asthma */ /diab.*/",
    "asthma && || ! filter(x)",
    "memory or and not cancer",
    "asthma\x00\u3000memory",
    "( ( [ {",
]


def _records():
    chance = random.Random(0)
    for record in health_corpus.records(each=8):
        abstract = " ".join([record["abstract"], *chance.sample([*_AWKWARD[:-2], "COVID", "H"], 2)])
        yield record | {"abstract": abstract, "name": f"set-{record['id']}", "tags": chance.sample(_TERMS, 1)}


RECORDS = list(_records())


def typed_queries(count, seed=0, most=6):
    """Queries with no operators. Most of a query's terms are from one record, so that it has hits."""
    chance = random.Random(seed)
    for _ in range(count):
        text = chance.choice(RECORDS)["abstract"]
        near = [term for term in _TERMS + _AWKWARD if term in text]
        pools = chance.choices([near, _TERMS, _AWKWARD], [4, 1, 1], k=chance.randint(1, most))
        yield " ".join(map(chance.choice, pools))
