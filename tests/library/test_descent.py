"""Gradient descent: its steps, where it settles, and when it is said to diverge."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from rational import parameters

from linreg_guide import DivergenceError, Model, datasets, descend, fit, standardise

FIVE, SEVEN = datasets.five_houses(), datasets.seven_houses()


def test_the_first_step_by_hand():
    run = descend(FIVE, "price", rate=1e-5, steps=1, start=Model(0, {"size": 0.5}))
    assert_allclose(run.path, [[0, 0.5], [17.2e-5, 0.5 + 1604e-5]])
    assert_allclose(run.losses, [78.2, run.model.mse(FIVE)])
    assert parameters(run.model).tolist() == run.path[-1].tolist()


def test_it_settles_on_the_best_fit():
    houses = standardise(SEVEN, "size", "age")
    run, best = descend(houses, "price", rate=0.3, steps=200), fit(houses, "price")
    assert run.path.shape == (201, 3)
    assert not run.path[0].any()
    assert (np.diff(run.losses[:20]) < 0).all()
    assert_allclose(parameters(run.model), parameters(best), rtol=1e-12)
    assert (run.model.target, run.model.ranges) == ("price", best.ranges)


def test_a_start_is_matched_by_name():
    start = Model(1, {"age": 2, "size": 3})
    options = {"rate": 1e-6, "steps": 1, "start": start}
    assert descend(SEVEN, "price", **options).path[0].tolist() == [1, 2, 3]
    assert descend(SEVEN, "price", features=["size", "age"], **options).path[0].tolist() == [
        1,
        3,
        2,
    ]


def test_a_start_with_a_huge_loss_is_not_taken_for_a_runaway():
    run = descend([-1, 1], [3, 5], rate=0.5, steps=3, start=Model(1e60, {"x": 0}))
    assert parameters(run.model).tolist() == [4, 1]


def test_a_start_with_no_loss_stays_put():
    run = descend([1, 2], [3, 5], rate=0.1, steps=3, start=Model(1, {"x": 2}))
    assert run.losses.tolist() == [0] * 4


@pytest.mark.parametrize("rate", [0.01, 1e20])
def test_divergence_says_what_to_do_and_keeps_a_finite_path(rate):
    with pytest.raises(DivergenceError, match=r"Standardise the features, or lower") as caught:
        descend([800, 1200, 1500, 2000, 2600], [1, 2, 3, 4, 6], rate=rate, steps=1000)
    _, path, losses = pickle.loads(pickle.dumps(caught.value)).descent
    assert len(path) == len(losses) > 2
    assert np.isfinite(losses).all()
    assert (np.diff(losses) > 0).all()


@pytest.mark.parametrize(("data", "about"), [(FIVE, "0.000112"), (SEVEN, ".*")])
def test_the_limit_is_where_the_loss_starts_to_rise(data, about):
    with pytest.raises(DivergenceError, match=rf"rate 1\. .* about {about}\.$") as caught:
        descend(data, "price", rate=1, steps=1)
    limit = caught.value.limit
    assert (np.diff(descend(data, "price", rate=0.999 * limit, steps=50).losses) < 0).all()
    with pytest.raises(DivergenceError) as caught:
        descend(data, "price", rate=1.001 * limit, steps=50)
    assert (np.diff(caught.value.descent.losses) > 0).tolist() == [True] * 50
    with pytest.raises(DivergenceError):  # it would bounce for ever
        descend(data, "price", rate=limit, steps=1)
