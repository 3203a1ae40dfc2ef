import random

import ir_measures
import numpy as np
import pytest
from scipy import stats

from tesa.evaluation.search.comparing import Outcome
from tesa.evaluation.search.metrics import MAP, NDCG, RECALL
from tesa.evaluation.significance import paired_difference


@pytest.mark.parametrize(("metric", "name"), [(NDCG, "nDCG@10"), (RECALL, "R@100"), (MAP, "AP@1000")])
def test_a_metric_agrees_with_trec_eval(metric, name):
    chance = random.Random(0)
    qrels, rankings = {}, {}
    for query in map(str, range(60)):
        ids = [f"d{n}" for n in range(chance.choice([8, 40, 1500]))]
        qrels[query] = {id: chance.randrange(4) for id in chance.sample(ids, len(ids) // 3)} | {"d0": 1}
        rankings[query] = chance.sample(ids, chance.randint(1, len(ids)))
    run = {query: {id: -float(n) for n, id in enumerate(ranking)} for query, ranking in rankings.items()}
    expected = {
        r.query_id: r.value for r in ir_measures.iter_calc([ir_measures.parse_measure(name)], qrels, run)
    }
    relevant = {
        query: {id: grade for id, grade in grades.items() if grade} for query, grades in qrels.items()
    }
    assert {query: metric.of(rankings[query], relevant[query]) for query in qrels} == pytest.approx(expected)
    assert metric.of([], {"d0": 1}) == 0


def test_the_t_test_agrees_with_scipy():
    before, after = np.random.default_rng(0).random((2, 30))
    ours, theirs = paired_difference(before, after), stats.ttest_rel(after, before)
    assert (ours.p, *ours.interval) == pytest.approx((theirs.pvalue, *theirs.confidence_interval()))


def test_no_change_is_not_significant_and_one_pair_has_no_test():
    assert paired_difference(np.ones(5), np.ones(5)) == (0, (0, 0), 1)
    assert paired_difference(np.zeros(1), np.ones(1)) == (1, None, None)


def test_an_outcome_counts_queries_and_gives_no_gain_over_nothing():
    outcome = Outcome(np.array([0.2, 0.2, 0.3, 0.3]), np.array([0.5, 0.4, 0.1 + 0.2, 0]))
    assert (outcome.won, outcome.lost, outcome.tied, outcome.gain) == (2, 1, 1, pytest.approx(0.2))
    assert Outcome(np.zeros(2), np.ones(2)).gain is None
