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
