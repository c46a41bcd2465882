import re
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from hwlib import make_spirals
from hwlib.models.network.objective import flatten
from hwlib.solutions import spiral_network as spiral

X, y = make_spirals(classes=3, per_class=20)
Y = np.eye(3)[y - 1]
SHAPES = [(2, 8), (8, 6), (6, 3)]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_descent_takes_the_same_steps_as_scikit_learn():
    options = {"solver": "sgd", "momentum": 0, "learning_rate_init": 0.3, "batch_size": len(y)}
    peer = MLPClassifier((8, 6), alpha=0.01 * len(y), random_state=0, **options)

    def layers_after(steps):
        for _ in range(steps):
            peer.partial_fit(X, y, classes=[1, 2, 3])
        return [(W.copy(), b.copy()) for W, b in zip(peer.coefs_, peer.intercepts_, strict=True)]

    layers = spiral.descend(np.fromiter(layers_after(1), (object, 2)), X, Y, 0.01, [0.3] * 20)
    np.testing.assert_allclose(flatten(layers), flatten(layers_after(20)), atol=1e-10)
    np.testing.assert_array_equal(spiral.predict(layers, X), peer.predict(X))
    assert spiral.objective(layers, X, Y, 0) == pytest.approx(log_loss(y, peer.predict_proba(X)))
    assert spiral.accuracy(layers, X, y) == peer.score(X, y)


def test_sgd_with_one_batch_is_full_batch_descent():
    start, alphas = spiral.initialise(SHAPES, 0), np.linspace(0.5, 0, 15)
    full = spiral.descend(start, X, Y, 0.01, alphas)
    batched = spiral.descend_in_batches(start, X, Y, 0.01, alphas, len(y), seed=0)
    np.testing.assert_allclose(flatten(batched), flatten(full), atol=1e-12)


def test_square_layers_stay_pairs_of_weights_and_biases():
    start = spiral.initialise([(2, 2)] * 3, seed=0)
    layers = spiral.descend(start, X, np.eye(2)[y % 2], 0.01, [0.1])
    assert [(W.shape, b.shape) for W, b in layers] == [((2, 2), (2,))] * 3


def test_the_start_keeps_the_signal_at_one_size():
    layers = spiral.initialise([(400, 400)] * 6, seed=0)
    inputs, _ = spiral.forward(layers, np.random.default_rng(1).normal(size=(50, 400)))
    np.testing.assert_allclose([np.mean(A**2) for A in inputs], 1, rtol=0.4)


def test_as_a_script_it_gets_90_percent_of_50000_fresh_points(tmp_path, monkeypatch, capsys):
    from_r = Path(__file__).parents[1] / "reference" / "spiral-seed-2020.csv"
    shutil.copy(from_r, tmp_path / "spirals.csv")
    monkeypatch.chdir(tmp_path)
    runpy.run_path(spiral.__file__, run_name="__main__")
    full_batch, stochastic = map(float, re.findall(r"([\d.]+)%", capsys.readouterr().out))
    assert min(full_batch, stochastic) >= 90
