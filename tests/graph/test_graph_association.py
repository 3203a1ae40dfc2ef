"""The blocked sparse products against the same sums, taken pair by pair."""

import numpy as np
import pytest
from scipy import sparse

from tesa.relatedness import association

TERMS, DOCUMENTS = 23, 30
LEAST_LIFT = 1.5


@pytest.fixture(params=[1, 5, 1000], autouse=True)
def block_rows(request, monkeypatch):
    monkeypatch.setattr(association, "_BLOCK_ROWS", request.param)


def scattered(seed, rows, columns):
    chance = np.random.default_rng(seed)
    matrix = chance.random((rows, columns), np.float32) * (chance.random((rows, columns)) < 0.2)
    matrix[3] = 0
    return matrix


def shares(doc_vector, documents):
    vector = np.array([sum(doc_vector[d] * documents[d, t] for d in range(DOCUMENTS)) for t in range(TERMS)])
    vector /= vector.sum() or 1
    usual = documents.sum(axis=0) / documents.sum()
    return np.where(vector >= LEAST_LIFT * usual, vector, 0)


def best(values, limit):
    return values * np.isin(range(TERMS), np.argsort(-values)[:limit])


def test_each_term_keeps_its_largest_preferred_shares():
    doc_vectors = scattered(0, TERMS, DOCUMENTS)
    titles, abstracts = scattered(1, DOCUMENTS, TERMS), scattered(2, DOCUMENTS, TERMS)
    limits, preference = np.arange(TERMS) % 6 + 1, np.resize(np.float32([1, 0.2]), TERMS)
    found = association.associate(
        *map(sparse.csr_array, (doc_vectors, titles, abstracts)),
        limits,
        preference,
        least_lift=LEAST_LIFT,
        profile_size=40,
    )
    for term in range(TERMS):
        in_titles, in_abstracts = shares(doc_vectors[term], titles), shares(doc_vectors[term], abstracts)
        kept = best((in_titles + in_abstracts) * preference, limits[term]) > 0
        assert found.titles.toarray()[term] == pytest.approx(in_titles * kept, abs=1e-6)
        assert found.abstracts.toarray()[term] == pytest.approx(in_abstracts * kept, abs=1e-6)
        assert np.linalg.norm(found.profiles.toarray()[term]) == pytest.approx(float(in_titles.any()))


def test_nearest_keeps_the_best_cosines_among_the_chosen():
    profiles = scattered(3, TERMS, 12)
    profiles /= np.maximum(np.linalg.norm(profiles, axis=1, keepdims=True), 1e-9)
    among = np.arange(TERMS) % 4 > 0
    found = association.nearest(sparse.csr_array(profiles), among, 3, 0.3).toarray()
    for a in range(TERMS):
        cosines = np.array([among[a] * among[b] * (profiles[a] @ profiles[b]) for b in range(TERMS)])
        assert sorted(found[a]) == pytest.approx(sorted(best(cosines * (cosines >= 0.3), 4)), abs=1e-6)
        assert found[a][found[a] > 0] == pytest.approx(cosines[found[a] > 0], abs=1e-6)
