import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier

from hwlib import BFGS, SGD, GradientDescent, Newton, fit_network, make_spirals
from hwlib.solutions.spiral_network import forward

X, y = make_spirals(classes=3, per_class=30)
QUICK = {"hidden": (8, 8), "optimizer": GradientDescent(0.1, max_iter=60)}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_descent_takes_the_same_steps_as_scikit_learn():
    options = {"solver": "sgd", "momentum": 0, "learning_rate_init": 0.1, "batch_size": len(y)}
    peer = MLPClassifier((8, 6), alpha=0.01 * len(y), random_state=0, **options)

    def weights_after(steps):
        for _ in range(steps):
            peer.partial_fit(X, y, classes=[1, 2, 3])
        return [np.vstack(pair) for pair in zip(peer.coefs_, peer.intercepts_, strict=True)]

    descent = GradientDescent(0.1, max_iter=50)
    fit = fit_network(X, y, hidden=(8, 6), l2=0.01, optimizer=descent, start=weights_after(1))
    for ours, theirs in zip(fit.weights, weights_after(50), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-10)
    np.testing.assert_allclose(fit.predict_proba(X), peer.predict_proba(X), atol=1e-10)
    assert fit.llf == pytest.approx(-log_loss(y, peer.predict_proba(X), normalize=False))


def test_without_hidden_layers_it_is_penalised_softmax_in_the_given_units():
    raw = X * [30, 0.2] + [5, -1]
    fit = fit_network(raw, y, hidden=(), l2=0.05, optimizer=BFGS())
    peer = LogisticRegression(C=1 / (0.05 * len(y)), solver="newton-cg", tol=1e-12).fit(raw, y)
    assert fit.converged
    np.testing.assert_allclose(fit.predict_proba(raw), peer.predict_proba(raw), atol=1e-6)
    np.testing.assert_allclose(fit.weights[0][:-1], peer.coef_.T, atol=1e-6)


def test_the_reported_weights_give_the_scores_and_the_objective():
    raw = X * [30, 0.2] + [5, -1]
    fit = fit_network(raw, y, l2=0.01, **QUICK)
    layers = [(W[:-1], W[-1]) for W in fit.weights]
    np.testing.assert_allclose(forward(layers, raw)[1], fit.scores(raw))
    penalty = 0.005 * sum(np.sum(W[:-1] ** 2) for W in fit.weights)
    assert fit.trace.value[-1] == pytest.approx(-fit.llf / len(y) + penalty)
    assert fit.params.shape == (3 * 8 + 9 * 8 + 9 * 3,)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_the_defaults_fit_ordinary_raw_data(name):
    data = getattr(datasets, f"load_{name}")(return_X_y=True)
    X_train, X_test, y_train, y_test = train_test_split(*data, random_state=1)
    assert np.mean(fit_network(X_train, y_train).predict(X_test) == y_test) > 0.92


def test_the_defaults_go_on_until_an_intricate_boundary_is_learnt():
    points = np.random.default_rng(77).random((3000, 2))
    colours = (4 * points).astype(int).sum(axis=1) % 2
    fit = fit_network(points[:1000], colours[:1000])
    assert np.mean(fit.predict(points[1000:]) == colours[1000:]) > 0.93


def test_the_defaults_stop_before_they_memorise_noise():
    rng = np.random.default_rng(0)
    assert fit_network(rng.normal(size=(3000, 6)), rng.integers(2, size=3000)).llf < -0.6 * 3000


def test_the_rows_held_out_are_learnt_in_the_end():
    assert fit_network(np.eye(20), np.arange(20)).training_accuracy == 1


def test_unpenalised_predictions_do_not_depend_on_units():
    three = np.column_stack([X, X[:, 0] * X[:, 1]])
    rescaled = three * [1e8, 1e-10, 1] + [0, 0, 1e6]
    expected = fit_network(three, y, hidden=8).predict_proba(three)
    found = fit_network(rescaled, y, hidden=8).predict_proba(rescaled)
    np.testing.assert_allclose(found, expected, atol=1e-6)


def test_a_tiny_column_with_a_penalty_does_not_derail_the_fit():
    tiny = np.column_stack([X, 1e-10 * X[:, 0]])
    assert fit_network(tiny, y, hidden=20, l2=1e-3).training_accuracy > 0.9


@pytest.mark.parametrize("label", [0, 1])
def test_one_wild_row_does_not_spoil_the_rest(label):
    rng = np.random.default_rng(0)
    x = rng.normal(size=300)
    outcome = (x + rng.normal(size=300) > 0).astype(int)
    fit = fit_network(np.append(x, 1e4), np.append(outcome, label), hidden=(20, 20))
    assert fit.predict([[-1.0], [1.0]]).tolist() == [0, 1]
    assert fit.training_accuracy > 0.7


def test_a_constant_column_is_ignored():
    fit = fit_network(np.column_stack([X, np.full(len(y), 14.62)]), y, **QUICK)
    np.testing.assert_array_equal(fit.scores([0.1, 0.2, 14.62]), fit.scores([0.1, 0.2, 99]))
    assert not fit.weights[0][2].any()


def test_class_names_and_row_order_change_nothing():
    expected = fit_network(X, y, l2=0.01, **QUICK).predict_proba(X)
    order = np.random.default_rng(0).permutation(len(y))
    renamed = fit_network(X[order], np.array(["z", "NA", "a"])[y[order] - 1], l2=0.01, **QUICK)
    assert renamed.classes.tolist() == ["NA", "a", "z"]
    np.testing.assert_allclose(renamed.predict_proba(X)[:, [2, 0, 1]], expected, atol=1e-10)
    np.testing.assert_allclose(expected.sum(axis=1), 1)


@pytest.mark.parametrize("labels", [(1, 2), (-1, 1), (False, True), ("no", "yes")])
def test_predictions_come_in_the_given_labels(labels):
    codes = (y == 1).astype(int)
    expected = np.array(labels)[fit_network(X, codes, **QUICK).predict(X)]
    found = fit_network(X, np.array(labels)[codes], **QUICK).predict(X)
    np.testing.assert_array_equal(found, expected)


def test_a_frame_is_read_by_column_name():
    frame = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "kind": ["u", "v", "w"] * 30})
    fit = fit_network(frame, y, **QUICK)
    expected = fit.predict_proba(frame)
    np.testing.assert_allclose(fit.predict_proba(frame[["kind", "b", "a"]]), expected)
    np.testing.assert_allclose(fit.predict_proba(frame.iloc[[4]]), expected[[4]])
    with pytest.raises(ValueError, match="'new'"):
        fit.predict(frame.assign(kind="new"))


@pytest.mark.parametrize("batch_size", [1, 16, 32])
def test_sgd_learns_from_33_rows_sorted_by_class(batch_size):
    points, labels = make_spirals(classes=3, per_class=11, noise=0.1)
    fit = fit_network(points, labels, hidden=20, optimizer=SGD(batch_size, epochs=150))
    assert fit.training_accuracy > 0.8


@pytest.mark.parametrize("step", [3.0, 5.0, 30.0, 1e3, 1e30])
@pytest.mark.parametrize("hidden", [(2, 2), (8, 8, 8)])
def test_a_step_that_diverges_is_never_converged(step, hidden):
    for optimizer in (GradientDescent(step, max_iter=300), SGD(step=step, epochs=20)):
        assert not fit_network(X, y, hidden=hidden, optimizer=optimizer).converged


def test_the_iteration_limit_is_reported():
    fit = fit_network(X, y, **QUICK)
    assert not fit.converged
    assert "iteration limit" in fit.summary()


def test_single_precision_gives_nearly_the_same_fit():
    single = fit_network(X.astype(np.float32), y, **QUICK)
    expected = fit_network(X, y, **QUICK).predict_proba(X)
    np.testing.assert_allclose(single.predict_proba(X), expected, atol=1e-4)


def test_a_fit_is_reproducible_and_changes_nothing_else():
    points, state = X.copy(), np.random.get_state()[1].copy()  # noqa: NPY002
    first, again, other = (fit_network(points, y, hidden=4, seed=s).params for s in (1, 1, 2))
    np.testing.assert_array_equal(first, again)
    assert not np.allclose(first, other)
    np.testing.assert_array_equal(points, X)
    np.testing.assert_array_equal(np.random.get_state()[1], state)  # noqa: NPY002


NOT_FINITE = [np.full(shape, np.nan) for shape in [(3, 100), (101, 100), (101, 3)]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": np.where(X[7, 1] == X, np.nan, X)}, "'x2'.*row 7"),
        ({"X": X[:0], "y": y[:0]}, "no rows"),
        ({"X": X[:, :0]}, "no columns"),
        ({"y": y[1:]}, "90 rows"),
        ({"y": np.ones(90)}, "one class"),
        ({"X": pd.DataFrame(X), "y": pd.Series(y)[::-1]}, "indexes"),
        ({"l2": -1}, "l2"),
        ({"seed": 1.5}, "seed"),
        ({"hidden": (5, 0)}, "hidden"),
        ({"hidden": 2.5}, "hidden"),
        ({"hidden": (10**9,)}, "limit"),
        ({"hidden": (9000, 9000)}, "limit"),
        ({"optimizer": "sgd"}, "optimizer"),
        ({"optimizer": Newton()}, "Newton"),
        ({"optimizer": BFGS()}, "BFGS"),
        ({"start": [np.zeros((3, 3))]}, "shapes"),
        ({"start": NOT_FINITE}, "finite"),
    ],
)
def test_bad_input_is_refused_by_name(change, message):
    with pytest.raises(ValueError, match=message):
        fit_network(**{"X": X, "y": y, **change})


def test_a_fit_describes_and_draws_itself():
    fit = fit_network(X, np.array(["$a", "_b", "<c>"])[y - 1], **QUICK)
    assert "2 → 8 → 8 → 3" in fit._repr_markdown_()
    assert not hasattr(fit, "_repr_html_")
    figure = fit.plot()
    assert len(figure.axes) == 2
    assert figure.encode("png")
    assert len(fit_network(X[:, :1], y, **QUICK).plot().axes) == 1


def test_fitting_loads_no_plotting_library():
    code = "import sys, hwlib; hwlib.fit_network; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
