import numpy as np
import pytest

from hwlib.solutions.xor_network import feedforward, gradients, new_network
from problems.code.xor_network import given, mistakes

X = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])
y = np.array([[0], [1], [1], [0]])


@pytest.mark.parametrize("hidden", [1, 4, 8])
def test_the_statement_prints_the_weights_that_the_solution_draws(hidden):
    net = new_network(X, y, hidden, seed=7)
    W1, W2 = given.starting_weights(hidden, seed=7)
    np.testing.assert_array_equal(W1, net["W1"])
    np.testing.assert_array_equal(W2, net["W2"])


def test_applying_the_sigmoid_twice_gives_a_clearly_wrong_gradient():
    net = feedforward(new_network(X, y))
    assert not np.allclose(mistakes.sigmoid_twice(net), gradients(net)[1], rtol=0.1)
