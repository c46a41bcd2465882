from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hwlib.models.network.objective import BLOCK_ROWS, NetworkObjective, unflatten
from hwlib.optim import gradient_error


def random_problem(sizes, rows, **options):
    rng, shapes = np.random.default_rng(0), list(pairwise(sizes))
    X, y = rng.normal(size=(rows, sizes[0])), rng.integers(sizes[-1], size=rows)
    theta = rng.normal(size=sum((m + 1) * k for m, k in shapes))
    return NetworkObjective(shapes, X, y, **options), theta


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    sizes=st.lists(st.integers(2, 4), min_size=2, max_size=5),
    rows=st.integers(1, 9),
    l2=st.sampled_from([0.0, 0.3]),
)
def test_gradients_match_finite_differences_at_any_depth(sizes, rows, l2):
    objective, theta = random_problem(sizes, rows, l2=l2)
    assert gradient_error(objective, theta) < 1e-6


def test_rows_in_several_blocks_give_the_formulas_value_and_gradient():
    objective, theta = random_problem((3, 4, 3), 2 * BLOCK_ROWS + 7, l2=0.1)
    ((W1, b1), (W2, b2)), X, y = unflatten(theta, objective.shapes), objective.X, objective.y
    Z = np.maximum(X @ W1 + b1, 0) @ W2 + b2
    loss = np.mean(np.log(np.exp(Z).sum(axis=1)) - Z[np.arange(len(y)), y])
    expected = loss + 0.05 * (np.sum(W1**2) + np.sum(W2**2))
    value, gradient = objective.value_and_gradient(theta)
    assert value == pytest.approx(expected)
    assert objective.value(theta) == pytest.approx(expected)
    assert gradient_error(objective, theta, h=1e-7) < 1e-6
    np.testing.assert_allclose(objective.batch_gradient(theta, np.arange(len(y))), gradient)


@pytest.mark.parametrize("batch_size", [1, 16, 32])
def test_batches_of_33_rows_average_to_the_one_gradient(batch_size):
    objective, theta = random_problem((2, 5, 3), 33, l2=0.1)
    batches = np.split(np.arange(33), range(batch_size, 33, batch_size))
    total = sum(len(batch) * objective.batch_gradient(theta, batch) for batch in batches)
    np.testing.assert_allclose(total / 33, objective.value_and_gradient(theta)[1])


def test_a_gradient_is_not_overwritten_by_the_next():
    objective, theta = random_problem((2, 5, 3), 10)
    gradient = objective.value_and_gradient(theta)[1]
    kept = gradient.copy()
    objective.value_and_gradient(theta + 1)
    np.testing.assert_array_equal(gradient, kept)


def test_extreme_scores_give_an_exact_loss_and_slope():
    objective = NetworkObjective([(1, 3)], np.zeros((1, 1)), np.array([2]))
    value, gradient = objective.value_and_gradient(np.array([0, 0, 0, 1000.0, 0, -1000]))
    assert value == 2000
    np.testing.assert_array_equal(gradient[3:], [1, 0, -1])
