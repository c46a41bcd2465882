import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression

from hwlib import BFGS, SGD, GradientDescent, Newton, QuasiNewton, fit_binary, fit_softmax
from hwlib.models.softmax import SoftmaxObjective, log_softmax
from hwlib.optim import Status, gradient_error, hessian_error
from hwlib.solutions.forest_types import softmax


@pytest.mark.parametrize(("rows", "classes"), [(300, 2), (300, 4), (900, 9), (9_000, 3)])
def test_agrees_with_mnlogit(simulate, rows, classes):
    X, y = simulate(rows, classes=classes)
    peer, fit = sm.MNLogit(y, sm.add_constant(X)).fit(disp=0), fit_softmax(X, y)
    assert fit.converged and fit.llf == pytest.approx(peer.llf)
    np.testing.assert_allclose([fit.params, fit.bse], [peer.params, peer.bse], atol=1e-7)
    np.testing.assert_allclose(fit.predict_proba(X), peer.predict(), atol=1e-7)
    np.testing.assert_array_equal(fit.predict(X), peer.predict().argmax(axis=1))


@pytest.mark.parametrize(
    ("optimizer", "accuracy"),
    [
        (QuasiNewton(), 1e-8),
        (Newton(), 1e-8),
        (BFGS(), 1e-6),
        (GradientDescent(), 1e-5),
        (SGD(), 1e-2),
    ],
    ids=repr,
)
def test_every_optimiser_reaches_scikit_learns_penalised_optimum(simulate, optimizer, accuracy):
    X, y = simulate(classes=4)
    peer = LogisticRegression(C=1 / (0.02 * len(y)), solver="newton-cholesky", tol=1e-12).fit(X, y)
    fit = fit_softmax(X, y, l2=0.02, optimizer=optimizer)
    np.testing.assert_allclose(fit.centred_params[1:], peer.coef_.T, atol=accuracy)
    np.testing.assert_allclose(fit.predict_proba(X), peer.predict_proba(X), atol=accuracy)


@pytest.mark.parametrize(
    "optimizer", [QuasiNewton(), Newton(), GradientDescent(max_iter=3), SGD(epochs=3)]
)
def test_renaming_the_classes_changes_no_penalised_probability(simulate, optimizer):
    X, y = simulate(classes=3)
    fit, renamed = (
        fit_softmax(X, labels, l2=0.5, optimizer=optimizer) for labels in (y, np.array([*"cab"])[y])
    )
    np.testing.assert_allclose(renamed.predict_proba(X)[:, [2, 0, 1]], fit.predict_proba(X))


def test_two_classes_are_the_logit_at_half_the_penalty(simulate):
    X, y = simulate()
    np.testing.assert_allclose(
        fit_softmax(X, y, l2=0.2).params.T[0], fit_binary(X, y, l2=0.1).params
    )


@pytest.mark.parametrize("classes", [3, 7])
def test_derivatives_match_finite_differences(simulate, classes):
    objective = SoftmaxObjective(*simulate(classes=classes), l2=0.3)
    theta = np.random.default_rng(0).normal(size=objective.size)
    assert gradient_error(objective, theta) < 1e-8 and hessian_error(objective, theta) < 1e-8
    halves = [objective.batch_gradient(theta, half) for half in np.split(np.arange(200), 2)]
    np.testing.assert_allclose(np.mean(halves, axis=0), objective.value_and_gradient(theta)[1])


def test_iterates_are_reported_in_the_users_units(simulate):
    X, y = simulate(classes=3)
    fit = fit_softmax(X, y, optimizer=GradientDescent(max_iter=3, keep_iterates=True))
    values = [SoftmaxObjective(X, y).value(params.T.ravel()) for params in fit.trace.iterates]
    np.testing.assert_allclose(values, fit.trace.value)


def test_extreme_scores_keep_their_digits():
    scores = np.array([[1000.0, 0, -1000], [50, 0, -1000], [7, 7, -1000]])
    expected = [[0, -1000, -2000], [-np.exp(-50), -50, -1050], -np.log(2) - [0, 0, 1007]]
    np.testing.assert_allclose(log_softmax(scores), expected, rtol=1e-14)
    np.testing.assert_allclose(softmax(scores), np.exp(expected), rtol=1e-13)
    value, gradient = SoftmaxObjective([1, 1, 1], [0, 1, 2]).value_and_gradient([0, 1e3, 0, -1e3])
    assert value == pytest.approx(1000)
    np.testing.assert_allclose(gradient, np.array([2, 2, -1, -1]) / 3)


@pytest.mark.parametrize(("l2", "right"), [(0.001, 270), (0.01, 273), (0.1, 266)])
def test_forest_test_scores(data_file, l2, right):
    train, test = (pd.read_csv(data_file(f"forest/{n}.csv")) for n in ("training", "testing"))
    X, new = train.drop(columns="class"), test.drop(columns="class")
    fit = fit_softmax((X - X.mean()) / X.std(ddof=0), train["class"], l2=l2)
    assert (fit.predict((new - X.mean()) / X.std(ddof=0)) == test["class"]).sum() == right


def test_too_many_coefficients_are_refused_at_once():
    with pytest.raises(ValueError, match="limit is 8,000"):
        fit_softmax(np.zeros((100, 300)), np.arange(100) % 50, l2=1)


@pytest.mark.parametrize(
    ("optimizer", "gap"), [(GradientDescent(), 1e-12), (SGD(), 1e-4)], ids=repr
)
@pytest.mark.parametrize("l2", [1e-2, 1e-4])
def test_gradient_methods_reach_the_optimum_of_separable_classes(data_file, optimizer, gap, l2):
    table = pd.read_csv(data_file("forest/training.csv"))
    X, y = table.drop(columns="class"), table["class"]
    fit = fit_softmax(X, y, l2=l2, optimizer=optimizer)
    assert fit.value - fit_softmax(X, y, l2=l2).value < gap
    assert fit.status in (Status.CONVERGED, Status.EPOCH_LIMIT)


@pytest.mark.parametrize(
    ("optimizer", "length"),
    [
        (GradientDescent(max_iter=230, tol=0, keep_iterates=True), 230),
        (SGD(epochs=77, keep_iterates=True), 77),
    ],
)
def test_a_run_in_several_stages_has_one_trace(simulate, optimizer, length):
    X, y = simulate(classes=3)
    fit = fit_softmax(X, y, optimizer=optimizer)
    values = [SoftmaxObjective(X, y).value(params.T.ravel()) for params in fit.trace.iterates]
    np.testing.assert_allclose(values, fit.trace.value)
    assert fit.iterations == length and (np.diff(fit.trace.passes) > 0).all()
