"""Tables long enough to be subsampled: the sample may save time, and must change no answer."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st

from hwlib import BFGS, Newton, SeparationError, fit_binary, fit_softmax
from hwlib.models.problem import condition, encode

ROWS = 40_000


def with_rare_categories(classes=2, seed=0):
    """Two measurements, a common category, and two categories of twelve rows each."""
    rng = np.random.default_rng(seed)
    X = np.c_[rng.normal(size=(ROWS, 2)), rng.random(ROWS) < 0.1, np.zeros((ROWS, 2))]
    y = (X @ rng.normal(0, 0.5, (5, classes)) + rng.gumbel(size=(ROWS, classes))).argmax(axis=1)
    for column, rows in zip((3, 4), rng.choice(ROWS, (2, 12), replace=False), strict=True):
        X[rows, column], y[rows] = 1, np.arange(12) % classes
    return X, y


def is_subsampled(X, y):
    return condition(encode(X, y, 0.0, True), 0.0, True).sample is not None


def test_a_sample_has_one_row_in_sixteen():
    X, y = with_rare_categories()
    assert len(condition(encode(X[:, :3], y, 0.0, True), 0.0, True).sample.data.codes) == ROWS // 16


@pytest.mark.parametrize("options", [{}, {"optimizer": BFGS(tol=1e-10)}], ids=["default", "bfgs"])
@pytest.mark.parametrize("link", ["Logit", "Probit", "CLogLog"])
def test_rare_categories_get_statsmodels_coefficients(link, options):
    X, y = with_rare_categories()
    family = sm.families.Binomial(getattr(sm.families.links, link)())
    peer = sm.GLM(y, sm.add_constant(X), family=family).fit(tol=1e-13)
    fit = fit_binary(X, y, link=link.lower(), **options)
    np.testing.assert_allclose(fit.params, peer.params, atol=1e-6, rtol=0)
    np.testing.assert_allclose(fit.bse, peer.bse, rtol=1e-5)


def test_rare_categories_get_statsmodels_softmax():
    X, y = with_rare_categories(classes=3)
    peer = sm.MNLogit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    np.testing.assert_allclose(fit_softmax(X, y).params, peer.params, atol=1e-6, rtol=0)


def test_a_separating_category_is_refused():
    X, y = with_rare_categories()
    y[X[:, 4] == 1] = 0
    with pytest.raises(SeparationError, match="partly separated by 'x5', so"):
        fit_binary(X, y)
    assert fit_binary(X, y, allow_separation=True).separated


def test_one_row_can_undo_a_categorys_separation():
    X, y = with_rare_categories()
    y[X[:, 4] == 1] = 0
    X[np.flatnonzero(y)[7], 4] = 1e-6
    X[:, 4] += 1
    assert not fit_binary(X, y).separated


def cauchit_table(kind, seed):
    """Rare events, or balanced classes with three cells of 999: likelihoods with several peaks."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(8000, 2))
    y = X.sum(axis=1) - 6 * (kind == "rare") + random.logistic(size=8000) > 0
    if kind == "999":
        X[random.integers(8000, size=3), random.integers(2, size=3)] = 999
    return X, y


@pytest.mark.parametrize("kind", ["rare", "999"])
@pytest.mark.parametrize("seed", [0, 1, 6, 8, 15, 28])
@pytest.mark.filterwarnings("ignore:::statsmodels")
def test_the_cauchit_has_one_answer_in_every_order_and_none_below_statsmodels(kind, seed):
    X, y = cauchit_table(kind, seed)
    assert is_subsampled(X, y)
    fit = fit_binary(X, y, link="cauchit")
    family = sm.families.Binomial(sm.families.links.Cauchy())
    assert fit.converged and fit.llf >= sm.GLM(y, sm.add_constant(X), family).fit().llf - 1e-7
    for rows in (slice(None, None, -1), np.argsort(y), np.random.default_rng(0).permutation(8000)):
        other = fit_binary(X[rows], y[rows], link="cauchit")
        np.testing.assert_allclose(other.params, fit.params, rtol=1e-12)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    seed=st.integers(0, 10**6),
    model=st.sampled_from(["logit", "probit", "cloglog", 3]),
    l2=st.sampled_from([0, 0.01]),
    skewed=st.booleans(),
)
def test_the_default_ends_where_newton_does_whatever_the_order(simulate, seed, model, l2, skewed):
    X, y = simulate(9_000, classes=3 if model == 3 else 2, seed=seed)
    X = np.exp(X) if skewed else X
    assert is_subsampled(X, y)

    def fit(rows, **options):
        if model == 3:
            return fit_softmax(X[rows], y[rows], l2=l2, **options)
        return fit_binary(X[rows], y[rows], link=model, l2=l2, **options)

    expected = fit(slice(None), optimizer=Newton())
    for rows in (np.argsort(y), np.argsort(X[:, 0])):
        found = fit(rows)
        assert found.converged and expected.converged
        np.testing.assert_allclose(found.params, expected.params, atol=1e-7, rtol=0)
        np.testing.assert_allclose(found.bse, expected.bse, rtol=1e-6)


@pytest.mark.parametrize("far", [-1e9, 1e9])
@pytest.mark.parametrize("row", [0, 1, 2])
def test_a_wild_row_on_either_side_gives_the_fit_that_any_order_does(simulate, far, row):
    X, y = simulate(9_000)
    X[row, 0] = far
    fit, other = fit_binary(X, y), fit_binary(X[::-1], y[::-1], optimizer=Newton())
    assert fit.converged and fit.llf == pytest.approx(other.llf, abs=1e-6)


@pytest.mark.parametrize(
    ("rows", "hold"), [(500, np.array), (60_000, np.array), (110_000, pd.DataFrame)]
)
def test_editing_x_after_the_fit_does_not_change_its_summary(simulate, rows, hold):
    X, y = simulate(rows, 20)
    expected, table = fit_binary(hold(X), y).summary(), hold(X)
    fit = fit_binary(table, y)
    getattr(table, "iloc", table)[0, 0] = 1e3
    assert fit.summary() == expected
