"""Invariances, dependent columns, and the shortcuts taken on long tables."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_info, threadpool_limits

from hwlib import BFGS, SGD, SeparationError, fit_binary, fit_softmax
from hwlib.models.objective import LinearObjective

FITS = [fit_binary, fit_softmax]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    seed=st.integers(0, 10**6),
    model=st.sampled_from(["logit", "probit", "cauchit", 3, 5]),
    l2=st.sampled_from([0, 0.01, 3]),
)
def test_fits_ignore_the_order_of_rows_columns_and_classes(simulate, seed, model, l2):
    binary, random = isinstance(model, str), np.random.default_rng(seed)
    X, y = simulate(150, classes=2 if binary else model, seed=seed)

    def probabilities(X, y):
        fit = fit_binary(X, y, link=model, l2=l2) if binary else fit_softmax(X, y, l2=l2)
        return fit.predict_proba(X)

    expected = probabilities(X, y)
    np.testing.assert_allclose(expected.sum(axis=1), 1, rtol=1e-14)
    rows, names = random.permutation(150), random.permutation(y.max() + 1)
    other = X[rows][:, random.permutation(3)]
    if l2 == 0:
        other = (other + random.normal(size=3) * 1e4) * 10.0 ** random.integers(-12, 12, 3)
    np.testing.assert_allclose(
        probabilities(other, names[y][rows])[:, names], expected[rows], atol=1e-8
    )


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize("options", [{}, {"optimizer": BFGS()}])
def test_extreme_units_change_no_prediction(simulate, fit, options):
    X, y = simulate()
    other, plain = X * [1e8, 1e-10, 1] + [0, 0, 1e6], fit(X, y)
    scaled = fit(other, y, **options)
    np.testing.assert_allclose(scaled.predict_proba(other), plain.predict_proba(X), atol=1e-7)
    np.testing.assert_allclose(scaled.bse[1:].T * [1e8, 1e-10, 1], plain.bse[1:].T, rtol=1e-6)


@pytest.mark.parametrize("unit", [1e-158, 1e-200])
def test_a_column_too_small_to_square_is_refused(simulate, unit):
    X, y = simulate()
    with pytest.raises(ValueError, match=r"'x2' varies by less.*rescale"):
        fit_binary(X * [1, unit, 1], y)


def test_nearly_dependent_columns_are_still_fitted(simulate):
    X, y = simulate()
    close = np.c_[X[:, 0], X[:, 0] + 1e-7 * X[:, 1], X[:, 2]]
    assert fit_binary(close, y).llf == pytest.approx(fit_binary(X, y).llf, abs=1e-6)


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda X: X.assign(male=X.a > 1, female=X.a <= 1), "Columns 'male', 'female' are lin"),
        (lambda X: X.assign(copy=X.b), "Columns 'b', 'copy' are lin"),
        (lambda X: pd.concat([X, X.b], axis=1), r"Columns 'b', 'b \(2\)' are lin"),
        (lambda X: X.assign(sum=X.a + X.c) + 1e6, "Columns 'a', 'c', 'sum' are lin"),
        (lambda X: X.assign(sum=X.a + X.c).astype("float32"), "Columns 'a', 'c', 'sum' are lin"),
        (lambda X: X.assign(fare=14.62), "Column 'fare' is constant"),
        (lambda X: X.assign(time=1.7e18), "Column 'time' is constant"),
        (lambda X: X.assign(fare=np.where(X.a > 1, 0.3, 0.1 + 0.2)), "Column 'fare' is constant"),
        (lambda X: X.assign(ship="Titanic"), r"Column 'ship\[Titanic\]' is constant"),
        (lambda X: X.iloc[:3], r"3 rows for 4 coefficients \('a', 'b', 'c'\)"),
    ],
)
def test_dependent_columns_are_named_and_a_penalty_mends_them(simulate, fit, change, message):
    X = change(pd.DataFrame(simulate(1000)[0], columns=[*"abc"]))
    y = np.arange(len(X)) % 2
    with pytest.raises(ValueError, match=f"{message}.*l2"):
        fit(X, y)
    assert fit(X, y, l2=0.01).converged


@pytest.mark.parametrize(("rows", "columns", "classes"), [(30, 80, 2), (40, 60, 3), (900, 150, 2)])
def test_wide_tables_agree_with_scikit_learn(simulate, rows, columns, classes):
    X, y = simulate(rows, columns, classes)
    peer = LogisticRegression(C=100 / rows, solver="newton-cholesky", tol=1e-12).fit(X, y)
    fit = (fit_binary if classes == 2 else fit_softmax)(X, y, l2=0.01)
    np.testing.assert_allclose(fit.predict_proba(X), peer.predict_proba(X), atol=1e-7)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("l2", [0, 1e-3])
def test_a_long_table_in_any_layout_agrees_with_scikit_learn(simulate, classes, l2):
    X, y = simulate(70_000, 16, classes)
    X, y = X[np.argsort(y)].astype(np.float32).astype(float), np.sort(y)
    C = 1 / (l2 * len(y)) if l2 else np.inf
    peer = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, y)
    fits = []
    for layout in (X, np.asfortranarray(X), X.astype(np.float32), X + 1e6, pd.DataFrame(X)):
        fits.append(fit := (fit_binary if classes == 2 else fit_softmax)(layout, y, l2=l2))
        np.testing.assert_allclose(
            fit.predict_proba(layout[::99]), peer.predict_proba(X[::99]), atol=1e-7
        )
        np.testing.assert_allclose(fit.bse[1:], fits[0].bse[1:], rtol=1e-7)


def test_a_sample_that_misses_a_class_does_no_harm(simulate):
    X, y = simulate(40_000)
    y[[5, 6]] = 2
    fit = fit_softmax(X, y)
    assert fit.converged and fit.predict_proba(X)[:, 2].sum() == pytest.approx(2)


def test_a_long_fit_does_not_copy_x_and_notices_if_it_changes(simulate):
    X, y = simulate(100_000, 30)
    tracemalloc.start()
    fit = fit_binary(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < X.nbytes / 2
    X[:, 0] = 0
    with pytest.raises(ValueError, match="changed since the fit"):
        fit.standard_errors()


@pytest.mark.parametrize("fit", FITS)
def test_a_fit_is_reproducible_and_touches_nothing(simulate, fit):
    X, y = simulate(9_000)
    X.flags.writeable = y.flags.writeable = False
    before = pickle.dumps(np.random.get_bit_generator().state)
    first, second = (fit(X, y, optimizer=SGD(epochs=1)) for _ in range(2))
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(first)).bse, second.bse)
    assert pickle.dumps(np.random.get_bit_generator().state) == before


@pytest.mark.parametrize(("rows", "columns", "classes"), [(1200, 120, 2), (3000, 10, 10)])
def test_many_parameters_need_few_hessians_and_hide_no_separation(
    simulate, monkeypatch, rows, columns, classes
):
    X, y = simulate(rows, columns, classes)
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(X, y)
    taken, hessian = [], LinearObjective.hessian
    monkeypatch.setattr(LinearObjective, "hessian", lambda *at: taken.append(at) or hessian(*at))
    fit = fit_softmax(X, y)
    assert len(taken) <= 2
    np.testing.assert_allclose(fit.predict_proba(X), peer.predict_proba(X), atol=1e-7)
    X[:, 0] = np.arange(rows) == 0
    with pytest.raises(SeparationError, match="by 'x1', so"):
        fit_softmax(X, y)


def test_a_fit_leaves_the_number_of_blas_threads_as_it_was(simulate):
    X, y = simulate(500, 70)
    with threadpool_limits(2, user_api="blas"):
        before = threadpool_info()
        fit_binary(X, y)
        assert threadpool_info() == before
