import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import softmax

import hwlib
from hwlib.data import load_dataset
from hwlib.solutions import forest_types as solution


def made_up(seed, K, n=150):
    random = np.random.default_rng(seed)
    raw = random.normal(size=(n, 3))
    y = (raw @ random.normal(size=(3, K)) + random.gumbel(size=(n, K))).argmax(axis=1)
    return solution.design(raw, raw), y, np.eye(K)[y]


def test_softmax_survives_huge_scores():
    eta = np.array([[1e4, 1e4 - 1, -1e4], [0, 0, 0]])
    assert solution.softmax(eta) == pytest.approx(softmax(eta, axis=1))


@pytest.mark.parametrize("K", [2, 3, 5])
def test_the_fit_and_its_hessian_are_those_of_statsmodels(K):
    X, y, Y = made_up(K, K)
    model, theta = sm.MNLogit(y, X), solution.fit(X, Y)[-1]
    assert theta == pytest.approx(model.fit(disp=False).params.T.ravel(), abs=1e-6)
    assert -len(y) * solution.hessian(theta, X) == pytest.approx(model.hessian(theta))


@pytest.mark.parametrize("l2", [0, 1e-4, 1])
def test_the_fit_is_that_of_the_library(l2):
    X, y, Y = made_up(1, 4)
    library = np.asarray(hwlib.fit_softmax(X[:, 1:], y, l2=l2).params)
    assert solution.fit(X, Y, l2)[-1] == pytest.approx(library.T.ravel(), abs=1e-6)


def test_the_penalised_probabilities_do_not_depend_on_the_reference_class():
    X, _, Y = made_up(2, 4)
    first, second = (
        solution.softmax(solution.scores(solution.fit(X, order, 0.1)[-1], X))
        for order in (Y, Y[:, ::-1])
    )
    assert first == pytest.approx(second[:, ::-1], abs=1e-8)


def test_the_forest_counts_are_those_of_scikit_learn(forest_data):
    dataset = load_dataset("forest")
    (train, test), raw = dataset.split, dataset.X.to_numpy()
    X, y = solution.design(raw, raw[train]), np.searchsorted(dataset.classes, dataset.y)
    fits = [solution.fit(X[train], np.eye(4)[y[train]], l2)[-1] for l2 in (0.001, 0.01, 0.1)]
    right = [round(325 * (1 - solution.error(theta, X[test], y[test]))) for theta in fits]
    assert right == [270, 273, 266]
