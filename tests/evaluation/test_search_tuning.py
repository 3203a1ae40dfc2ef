import numpy as np
import pytest

from tesa.evaluation.search.tuning import choose, grid
from tesa.expander.tuning import Tuning, read_tuning


def test_the_grid_starts_with_the_defaults_and_every_point_can_be_saved():
    assert grid()[0] == Tuning()
    assert [read_tuning(point._asdict()) for point in grid()] == list(dict.fromkeys(grid()))


def test_settings_that_are_better_throughout_are_chosen():
    scores = np.full((3, 20), 0.5) + np.array([[0], [-0.1], [0.1]])
    assert choose(grid()[:3], scores) == (grid()[2], 0.5, pytest.approx(0.6), 3)


def test_a_gain_that_rests_on_one_query_does_not_displace_the_defaults():
    scores = np.array([[0.5] * 20, [1.0] + [0.49] * 19])
    tuned = choose(grid()[:2], scores)
    assert scores[1].mean() > tuned.default > tuned.held_out
    assert tuned.kept_defaults


def test_a_tie_keeps_the_defaults():
    assert choose(grid()[:4], np.full((4, 30), 0.1)).kept_defaults


def test_the_folds_are_the_same_in_every_run():
    scores = np.random.default_rng(0).random((len(grid()), 40))
    assert choose(grid(), scores) == choose(grid(), scores)
