import runpy

import matplotlib.pyplot as plt
import numpy as np
import pytest
import sympy as sp
from scipy.special import expit

from hwlib.solutions import xor_network as xor

X = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])
y = np.array([[0], [1], [1], [0]])
START = xor.feedforward(xor.new_network(X, y))


def test_the_start_is_rs_runif_by_columns():
    # set.seed(1); matrix(runif(12), 3)[, 1]
    assert START["W1"][:, 0].tolist() == [0.2655, 0.3721, 0.5729]
    assert START["W2"].shape == (4, 1)
    assert not xor.new_network(X, y)["y_hat"].any()


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_the_sigmoid_is_scipys_at_any_size():
    z = np.array([-1e4, -700, -40, -1, 0, 1, 40, 1e4])
    np.testing.assert_allclose(xor.sigmoid(z), expit(z), rtol=1e-12)


def test_both_gradients_match_sympy():
    w = sp.symbols("w:16")

    def sigmoid(Z):
        return Z.applyfunc(lambda z: 1 / (1 + sp.exp(-z)))

    y_hat = sigmoid(sigmoid(sp.Matrix(X) * sp.Matrix(3, 4, w[:12])) * sp.Matrix(w[12:]))
    errors = y_hat - sp.Matrix(y)
    gradient = sp.lambdify(w, [errors.dot(errors).diff(weight) for weight in w], cse=True)
    expected = gradient(*np.append(START["W1"], START["W2"]))
    np.testing.assert_allclose(np.append(*xor.gradients(START)), expected)


def test_backpropagation_returns_a_better_network_and_leaves_the_old_one():
    before = START["W1"].copy()
    assert xor.loss(xor.feedforward(xor.backpropagate(START))) < xor.loss(START)
    np.testing.assert_array_equal(START["W1"], before)


def test_the_loss_ends_below_a_hundredth_from_100_starts():
    finals = [xor.train(xor.new_network(X, y, seed=seed))[1][-1] for seed in range(1, 101)]
    assert max(finals) < 0.01
    assert 0.0016 < np.median(finals) < 0.0037


def test_adding_the_gradient_climbs_to_two():
    _, losses = xor.train(START, alpha=-1)
    assert (np.diff(losses) > 0).all()
    assert losses[-1] == pytest.approx(2, abs=0.01)


def test_as_a_script_it_prints_the_predictions_and_plots_the_loss(capsys, monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: None)
    plt.figure()
    runpy.run_path(xor.__file__, run_name="__main__")
    (curve,) = plt.gca().lines
    plt.close()
    assert len(curve.get_ydata()) == 1501
    assert "Predicted: [0.0133 0.979  0.9718 0.0285]" in capsys.readouterr().out
