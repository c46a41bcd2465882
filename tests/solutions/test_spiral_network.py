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
from problems.code.spiral_network.experiments import accuracy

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

    layers = spiral.train(layers_after(1), X, Y, 0.01, [0.3] * 20, len(y), seed=0)
    np.testing.assert_allclose(flatten(layers), flatten(layers_after(20)), atol=1e-10)
    np.testing.assert_array_equal(spiral.predict(layers, X), peer.predict(X))
    assert spiral.objective(layers, X, Y, 0) == pytest.approx(log_loss(y, peer.predict_proba(X)))
    assert accuracy(layers, X, y) == peer.score(X, y)


def test_sgd_with_one_batch_is_full_batch_descent():
    start, alphas = spiral.initialise(SHAPES, 0), np.linspace(0.5, 0, 15)
    batched, full = spiral.train(start, X, Y, 0.01, alphas, len(y), seed=0), start
    for alpha in alphas:
        full = spiral.step(full, X, Y, 0.01, alpha)
    np.testing.assert_allclose(flatten(batched), flatten(full), atol=1e-12)


def test_each_epoch_visits_every_point_once_in_a_new_order(monkeypatch):
    batches = []
    monkeypatch.setattr(spiral, "step", lambda layers, X, *_: batches.append(X))
    spiral.train([], np.arange(10), np.arange(10), 0, [0.1, 0.1], B=4, seed=0)
    assert [len(batch) for batch in batches] == [4, 4, 2] * 2
    first, second = np.concatenate(batches).reshape(2, 10).tolist()
    assert sorted(first) == sorted(second) == list(range(10)) and first != second


def test_training_leaves_the_start_as_it_was():
    start = spiral.initialise(SHAPES, 0)
    spiral.train(start, X, Y, 0.01, [0.1], B=16, seed=0)
    np.testing.assert_array_equal(flatten(start), flatten(spiral.initialise(SHAPES, 0)))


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
