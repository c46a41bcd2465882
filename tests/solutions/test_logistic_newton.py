import numpy as np
import pytest
import statsmodels.api as sm

import hwlib
from hwlib.data import load_dataset
from hwlib.solutions import logistic_newton as solution


def made_up(seed, n=120, d=4):
    random = np.random.default_rng(seed)
    raw = random.normal(size=(n, d)) * 10.0 ** random.integers(-3, 4, d)
    X = solution.design(raw, raw)
    return X, (X @ random.normal(size=d + 1) + random.logistic(size=n) > 0).astype(int)


def assert_is_the_glm(X, y):
    theta, model = solution.fit(X, y)[-1], sm.GLM(y, X, sm.families.Binomial())
    glm = model.fit(start_params=model.fit(tol=1e-12).params)
    covariance = np.linalg.inv(len(y) * solution.derivatives(theta, X, y)[1])
    assert theta == pytest.approx(glm.params, abs=1e-6)
    assert np.diag(covariance) ** 0.5 == pytest.approx(glm.bse, abs=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_the_fit_is_that_of_statsmodels(seed):
    assert_is_the_glm(*made_up(seed))


def test_sugi_against_the_rest_is_that_of_statsmodels(forest_data):
    dataset = load_dataset("forest")
    raw = dataset.X.to_numpy()
    assert_is_the_glm(solution.design(raw, raw), dataset.binary)


@pytest.mark.parametrize("l2", [0, 1e-4, 1])
def test_the_fit_is_that_of_the_library(l2):
    X, y = made_up(7)
    library = hwlib.fit_binary(X[:, 1:], y, l2=l2)
    assert solution.fit(X, y, l2)[-1] == pytest.approx(np.asarray(library.params), abs=1e-6)


def test_a_repeated_or_constant_column_changes_no_score():
    X, y = made_up(1)
    raw = np.c_[X[:, 1:], X[:, 1], np.full(len(y), 0.1)]
    wider = solution.design(raw, raw)
    assert wider @ solution.fit(wider, y)[-1] == pytest.approx(X @ solution.fit(X, y)[-1])


def test_backtracking_rescues_a_start_from_which_full_steps_diverge():
    X, y, start = np.ones((2, 1)), np.array([0, 1]), np.array([3.0])
    problem = (lambda b: solution.loss(b, X, y), lambda b: solution.derivatives(b, X, y), start)
    assert solution.newton(*problem, lambda *_: 1, steps=1)[-1] == pytest.approx(3 - np.sinh(3))
    assert solution.newton(*problem)[-1] == pytest.approx(0, abs=1e-9)
