import numpy as np
import pytest
from scipy.stats import norm

from hwlib import make_spirals
from hwlib.models.network.objective import unflatten
from hwlib.solutions.spiral_network import fresh_points, initialise, objective, train
from problems.code.spiral_network import experiments
from problems.code.spiral_network.bayes import bayes_accuracy, bayes_rule


def test_the_bayes_limit_has_its_closed_form():
    assert bayes_accuracy(5, 0.35) == pytest.approx(2 * norm.cdf(np.pi / 1.75) - 1, abs=1e-12)
    assert round(bayes_accuracy(5, 0.35), 3) == 0.927
    assert bayes_accuracy(4, noise=10) == pytest.approx(1 / 4)


@pytest.mark.parametrize(("classes", "noise"), [(5, 0.35), (2, 2.0), (8, 0.1), (3, 0.0)])
def test_the_bayes_rule_reaches_its_limit(classes, noise):
    X, y = fresh_points(200_000, classes, noise, seed=1)
    found = np.mean(bayes_rule(X, classes) == y)
    assert found == pytest.approx(bayes_accuracy(classes, noise), abs=0.004)


def test_the_bayes_rule_names_the_class_of_highest_density():
    X, _ = fresh_points(2000, 5, 1.0, seed=0)
    r, t = np.hypot(*X.T)[:, None], np.arctan2(*X.T)[:, None]
    offsets = t - 2 * np.pi * (np.arange(1, 6) + r) / 5
    density = sum(norm.pdf(offsets + 2 * np.pi * turn) for turn in range(-4, 5))
    np.testing.assert_array_equal(bayes_rule(X, 5), density.argmax(axis=1) + 1)


def test_signed_zeros_at_the_origin_do_not_leak_the_label():
    X, _ = make_spirals()
    origin = X[::100]
    assert len(set(np.arctan2(*origin.T))) > 1
    assert len(set(bayes_rule(origin, 5))) == 1


def test_the_bayes_rule_averages_92_percent_on_the_grid():
    samples = (make_spirals(seed=seed) for seed in range(400))
    mean = np.mean([bayes_rule(X, 5) == y for X, y in samples])
    assert mean == pytest.approx(0.920, abs=0.002)


def test_training_accuracies_are_near_the_published_ones():
    X, y = make_spirals()
    shapes = [(2, 100), (100, 100), (100, 5)]
    networks = experiments.train_as_published(X, np.eye(5)[y - 1], shapes, 2020)
    found = [experiments.accuracy(layers, X, y) for layers in networks.values()]
    np.testing.assert_allclose(found, [0.924, 0.900, 0.880, 0.744], rtol=0, atol=0.03)


def test_the_gradient_check_fails_only_at_kinks():
    X, y = make_spirals()
    shapes = [(2, 6), (6, 6), (6, 5)]
    layers = unflatten(np.random.default_rng(0).normal(size=95), shapes)
    layers[0][1][:] = 0  # the points at the origin sit on the first layer's kinks
    gaps, kinked = experiments.check_gradient(layers, X, np.eye(5)[y - 1], 0.01)
    assert gaps[~kinked].max() < 1e-8
    assert gaps[kinked].max() > 1e-4
    (_, first_biases), _, (last_weights, last_biases) = unflatten(kinked, shapes)
    assert first_biases.all()
    assert not last_weights.any() and not last_biases.any()


@pytest.mark.parametrize("batch_size", [8, 50])
def test_a_history_ends_where_the_solution_does(batch_size):
    X, y = make_spirals(per_class=10)
    Y, start = np.eye(5)[y - 1], initialise([(2, 6), (6, 5)], seed=0)
    run = start, X, Y, 0.01, [0.3, 0.2, 0.1], batch_size, 1
    assert experiments.history(*run)[3:] == [objective(train(*run), X, Y, 0.01)]
