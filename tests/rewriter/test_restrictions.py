"""A restriction means what it meant: seeded requests and mappings, on a real server.

The engine is the judge. Each record has a twin, whose search fields have the typed terms beside their
synonyms. A rewritten request may find a record only if the caller's own finds it or its twin.
TESA_TEST_REQUESTS sets the number of requests.
"""

import json
import os
import random
import re
from urllib.error import HTTPError

import generated_requests as generated
import pytest

import tesa

MAPPINGS = range(len(generated.TEXTS))
REQUESTS = -(-int(os.environ.get("TESA_TEST_REQUESTS", 140)) // len(MAPPINGS))
RECORDS = 60
SEARCH_FIELDS = ["title", "abstract", "files.name"]


def twin(record):
    def with_typed(text):
        typed = [
            term for term, added in [*generated.SEARCHED.items(), *generated.RELATED.items()] if added in text
        ]
        return [text, *typed]

    files = [{"name": with_typed(file["name"])} for file in record["files"]]
    return record | {name: with_typed(record[name]) for name in ("title", "abstract")} | {"files": files}


def without_thresholds(value):
    if isinstance(value, dict):
        return {name: without_thresholds(inner) for name, inner in value.items() if name != "min_score"}
    return list(map(without_thresholds, value)) if isinstance(value, list) else value


def without_stop_words(body):
    """A query string may require one in a keyword field, as the text fields drop it. No twin has it there."""
    text = json.dumps(body)
    return json.loads(re.sub(r"\b(the|of|and|it's) (?=[a-z])", "", text)) if "query_string" in text else body


@pytest.mark.parametrize("seed", MAPPINGS)
def test_no_hit_is_lost_and_no_restriction_is_broken(portal_of, seed):
    chance = random.Random(seed)
    settings = {"analysis": generated.ANALYSIS}
    settings |= {"query": {"default_field": [*SEARCH_FIELDS, "tenant"]}} if seed % 3 == 2 else {}
    records = list(generated.records(chance, RECORDS, with_synonyms=True))
    lacking = list(generated.records(chance, RECORDS, with_synonyms=False))
    portal, twins, plain = (
        portal_of(each, generated.mapping(seed), **settings)
        for each in (records, map(twin, records), lacking)
    )
    graph = generated.graph()
    expanders = [tesa.Expander(graph, fields=SEARCH_FIELDS, mapping=each) for each in (None, portal.url)]
    asked = wider = 0
    while asked < REQUESTS:
        body = generated.request(chance)
        try:
            before, same = portal.scores(body), plain.ids(body)
            allowed = portal.ids(free := without_thresholds(body)) | twins.ids(free)
            allowed |= twins.ids(without_stop_words(free))
        except HTTPError:  # the engine refuses the generated request itself
            continue
        asked += 1
        for expander in expanders:
            widened = expander.rewrite(body)
            assert expander.rewrite(widened) == widened, str(body)
            try:
                after, unchanged = portal.scores(widened), plain.ids(widened)
            except HTTPError as error:
                pytest.fail(f"{body}: {error.read()[:500]}")
            assert unchanged == same, str(body)
            assert before.keys() <= after.keys() <= allowed, str(body)
            assert all(after[n] >= score * 0.9999 for n, score in before.items()), str(body)
            wider += len(after) > len(before)
    assert wider >= REQUESTS // 5


@pytest.mark.parametrize("operator", ["or", "and"])
@pytest.mark.parametrize("kind", ["query_string", "simple_query_string"])
def test_a_string_with_a_required_word_finds_just_what_its_synonyms_would(portal_of, kind, operator):
    """Here a twin has no typed term beside a related one, and each twin that is found must be a hit."""
    chance = random.Random(kind + operator)
    titles = [record["title"] for record in generated.records(chance, RECORDS, with_synonyms=True)]
    titles += [f"{term} {word}" for term in generated.RELATED.values() for word in generated.PLAIN_WORDS]
    typed = [[term for term, added in generated.SEARCHED.items() if added in title] for title in titles]
    portal = portal_of([{"title": title} for title in titles], {})
    twins = portal_of([{"title": [title, *terms]} for title, terms in zip(titles, typed, strict=True)], {})
    expander = tesa.Expander(generated.graph(), match="any")
    for _ in range(REQUESTS * 2):
        text = generated.with_required_word(chance, kind)
        body = {"query": {kind: {"query": text, "fields": ["title"], "default_operator": operator}}}
        assert portal.ids(expander.rewrite(body)) == twins.ids(body), text


def test_a_minimum_that_counts_a_range_too_is_kept(portal_of):
    portal = portal_of([{"title": "Hypertension and influenza", "year": 2010}], {})
    string = {
        "query": "high blood pressure flu year:>2014",
        "fields": ["title"],
        "minimum_should_match": "2<-25%",
    }
    assert not portal.ids(tesa.Expander(generated.graph()).rewrite({"query": {"query_string": string}}))
