import runpy

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import special, stats

from hwlib import fit_softmax
from hwlib.optim import numerical_gradient
from hwlib.solutions import softmax_family as solution
from problems.code.softmax_family.given import small_case


@pytest.mark.parametrize("k", range(2, 7))
def test_the_form_is_scipys_multinomial(k):
    for eta in np.random.default_rng(k).uniform(-8, 8, (10, k - 1)):
        phi = special.softmax([*eta, 0])
        assert solution.response(eta) == pytest.approx(phi)
        assert solution.natural_parameter(phi) == pytest.approx(eta)
        log_p = solution.T(np.arange(1, k + 1), k) @ eta - solution.a(eta)
        assert log_p == pytest.approx(stats.multinomial.logpmf(np.eye(k), 1, phi), abs=1e-8)
        assert numerical_gradient(solution.a, eta) == pytest.approx(phi[:-1], abs=1e-8)


def test_extreme_scores_stay_accurate():
    assert solution.a(np.array([1000, -1000])) == 1000
    assert solution.a(np.array([-50])) == pytest.approx(np.exp(-50), rel=1e-12, abs=0)
    assert solution.response(np.array([1000, -1000])).tolist() == [1, 0, 0]


@pytest.mark.parametrize(("k", "d"), [(2, 2), (3, 2), (6, 4)])
def test_likelihood_and_gradient_match_statsmodels(k, d):
    *_, theta, X, y = small_case(k, k, 20, d)
    peer = sm.MNLogit(y % k, X.astype(float))  # its reference is class 0
    assert solution.log_likelihood(theta, X, y) == pytest.approx(peer.loglike(theta.ravel()))
    assert solution.gradient(theta, X, y).ravel() == pytest.approx(peer.score(theta.ravel()))


def test_the_librarys_fit_is_where_the_gradient_vanishes():
    *_, X, y = small_case(1, 3, 60, 3)
    fit = fit_softmax(X[:, 1:], y % 3)
    assert solution.log_likelihood(fit.params.T, X, y) == pytest.approx(fit.llf)
    assert solution.gradient(fit.params.T, X, y) == pytest.approx(0, abs=1e-6)


def test_the_script_holds_the_books_numbers():
    names, case = runpy.run_path(solution.__file__, run_name="__main__"), small_case(151, 3, 6, 2)
    assert all(np.array_equal(names[name], getattr(case, name)) for name in ("theta", "X", "y"))
    assert solution.response(names["eta"]) == pytest.approx(case.phi)
