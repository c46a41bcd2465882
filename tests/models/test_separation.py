import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from hwlib import (
    BFGS,
    SGD,
    GradientDescent,
    Newton,
    QuasiNewton,
    SeparationError,
    fit_binary,
    fit_softmax,
)
from hwlib.models.separation import find_separation

LINE = [-2, -1, 1, 2], [0, 0, 1, 1]


@pytest.mark.parametrize("link", ["logit", "probit", "cauchit", "cloglog"])
@pytest.mark.parametrize(
    "optimizer", [QuasiNewton(), Newton(), BFGS(), GradientDescent(max_iter=50), SGD()]
)
def test_complete_separation_is_refused_unless_allowed(link, optimizer):
    with pytest.raises(SeparationError, match=r"completely separated by 'x1'.*l2"):
        fit_binary(*LINE, link=link, optimizer=optimizer)
    fit = fit_binary(*LINE, link=link, optimizer=optimizer, allow_separation=True)
    assert fit.separated and not fit.converged and np.isnan(fit.bse).all()
    assert fit.predict(LINE[0]).tolist() == LINE[1]
    assert "Std. error" not in fit.summary()


@pytest.mark.parametrize("l2", [1e-2, 1e-8, 1e-14])
def test_any_penalty_gives_a_true_optimum(l2):
    fit = fit_binary(*LINE, l2=l2)
    slope = fit.params[1]
    pull = (1 / (1 + np.exp(slope)) + 2 / (1 + np.exp(2 * slope))) / 2
    assert fit.converged and pull == pytest.approx(l2 * slope, rel=1e-5, abs=0)


def test_allowing_separation_changes_nothing_without_it(simulate):
    assert fit_binary(*simulate(), allow_separation=True).converged


def test_endometrial_has_one_infinite_coefficient(data_file):
    table = pd.read_csv(data_file("endometrial.csv"))
    with pytest.raises(SeparationError, match="partly separated by 'NV', so"):
        fit_binary(table[["NV", "PI", "EH"]], table.HG)


def test_an_isolated_class_is_named():
    with pytest.raises(SeparationError, match="Class 'far' is separated"):
        fit_softmax([1, 2, 3, 4, 8, 9], ["a", "b", "a", "b", "far", "far"])


@pytest.mark.parametrize("rows", [200, 20_000])
@pytest.mark.parametrize("classes", [2, 3])
def test_one_row_in_a_rare_category_is_found_and_one_of_each_class_mends_it(
    simulate, rows, classes
):
    X, y = simulate(rows, classes=classes)
    table = pd.DataFrame(X * [1e8, 1e-10, 1] + [0, 0, 1e6]).assign(kind="common")
    firsts = [np.argmax(y == k) for k in range(classes)]
    table.loc[firsts[0], "kind"] = "rare"
    with pytest.raises(SeparationError, match=r"by 'kind\[rare\]', so"):
        fit_softmax(table, y)
    table.loc[firsts, "kind"] = "rare"
    assert fit_softmax(table, y).converged


def test_a_long_table_is_separated_until_one_label_changes(simulate):
    X, _ = simulate(20_000)
    y = X @ [1, -1, 0.5] > 0.5
    assert find_separation(X, y).margins.min() == pytest.approx(1)
    with pytest.raises(SeparationError, match="completely"):
        fit_binary(X, y)
    y[7] = not y[7]
    assert fit_binary(X, y).converged and not find_separation(X, y)


@pytest.mark.parametrize("far", [1e4, 1e8, 1e12, 1e30])
@pytest.mark.parametrize("link", ["logit", "probit", "cloglog"])
@pytest.mark.parametrize("columns", [[1, 0, 0], [1, 0.5, 1]])
@pytest.mark.parametrize("optimizer", [QuasiNewton(), Newton()], ids=["default", "newton"])
def test_a_far_point_on_its_own_side_changes_nothing(simulate, far, link, columns, optimizer):
    X, y = simulate()
    plain, point = fit_binary(X, y, link=link), far * np.array([columns])
    X, y = np.r_[X, point], np.r_[y, plain.predict(point)]
    fit = fit_binary(X, y, link=link, optimizer=optimizer)
    assert fit.converged and not find_separation(X, y)
    np.testing.assert_allclose([fit.params, fit.bse], [plain.params, plain.bse], atol=1e-7)


def test_a_narrow_overlap_is_not_separation():
    assert fit_binary([-2, -1, 1e-6, 0, 1, 2], [0, 0, 0, 1, 1, 1]).converged


def test_the_forest_direction_classifies_every_training_row(data_file):
    table = pd.read_csv(data_file("forest/training.csv"))
    X, (codes, _) = table.drop(columns="class"), pd.factorize(table["class"], sort=True)
    found = find_separation(X, table["class"])
    scores = np.c_[np.zeros(len(X)), np.c_[np.ones(len(X)), X] @ found.direction]
    assert found.kind == "complete" and (scores.argmax(axis=1) == codes).all()


def strict_margins(X, y, classes):
    """How many margins can be positive at once, and how many there are, by one plain program."""
    unit = np.eye(classes)
    A = np.array(
        [
            np.kron(unit[k] - unit[j], x)
            for x, k in zip(X, y, strict=True)
            for j in range(classes)
            if j != k
        ]
    )
    margins, size = A.shape
    cost, bounds = (
        np.r_[np.zeros(size), -np.ones(margins)],
        [(None, None)] * size + [(0, 1)] * margins,
    )
    return round(
        -linprog(cost, np.c_[-A, np.eye(margins)], np.zeros(margins), bounds=bounds).fun
    ), margins


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.integers(0, 10**6), st.integers(4, 18), st.integers(1, 3), st.integers(2, 4), st.booleans()
)
def test_the_verdict_is_a_linear_programs(seed, rows, columns, classes, intercept):
    random = np.random.default_rng(seed)
    X, y = random.integers(-1, 3, (rows, columns)), random.permutation(rows) % classes
    full = np.c_[np.ones(rows), X] if intercept else X
    strict, total = strict_margins(full, y, classes)
    found = find_separation(X, y, intercept=intercept)
    assert found.kind == {0: "none", total: "complete"}.get(strict, "partial")
    assert found.margins.min() > -1e-8
    if np.linalg.matrix_rank(full) == full.shape[1]:
        fit = fit_binary if classes == 2 else fit_softmax
        result = fit(X, y, intercept=intercept, allow_separation=True)
        assert result.separated == (strict > 0) != result.converged
