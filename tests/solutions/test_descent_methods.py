import numpy as np
import pytest

import hwlib
from hwlib.optim import FunctionObjective
from hwlib.solutions import descent_methods as solution

random = np.random.default_rng(0)
X = np.c_[np.ones(50), random.normal(size=(50, 2))]
Y = np.eye(3)[(X + random.gumbel(size=(50, 3))).argmax(axis=1)]
ZERO, L = np.zeros(6), solution.curvature_bound(X)
f, derivatives = solution.objective(X, Y)


def g(theta, rows=slice(None)):
    return solution.gradient(theta, X[rows], Y[rows])


def test_no_curvature_exceeds_the_bound():
    points = np.random.default_rng(1).normal(size=(50, 6))
    assert max(np.linalg.eigvalsh(derivatives(theta)[1])[-1] for theta in points) <= L


def test_gradient_descent_is_that_of_the_library():
    library = hwlib.GradientDescent(1 / L, max_iter=20, tol=0)
    end = library.minimize(FunctionObjective(f, g), ZERO).x
    assert solution.gradient_descent(g, ZERO, 1 / L, 20)[-1] == pytest.approx(end)


@pytest.mark.parametrize(("rho", "c"), [(0.5, 1e-4), (0.1, 0.4), (0.9, 0.1)])
def test_damped_newton_takes_the_steps_of_the_library(rho, c):
    bad = np.array([4.0, 0, 0, 4, 0, 0])
    objective = FunctionObjective(f, g, lambda theta: derivatives(theta)[1])
    end = hwlib.Newton(hwlib.Backtracking(rho, c), max_iter=3).minimize(objective, bad).x
    assert solution.damped_newton(X, Y, bad, rho, c)[3] == pytest.approx(end)


def test_damped_newton_stops_after_the_steps_asked_for():
    whole = solution.damped_newton(X, Y, ZERO, 0.5, 1e-4)
    assert len(whole) > 3
    assert np.array_equal(solution.damped_newton(X, Y, ZERO, 0.5, 1e-4, steps=2), whole[:3])


def test_sgd_with_one_batch_is_gradient_descent():
    path = solution.sgd(g, ZERO, 50, 64, [0.3] * 5, seed=1)
    assert np.allclose(path, solution.gradient_descent(g, ZERO, 0.3, 5))


def test_each_epoch_visits_every_row_once_with_its_own_step():
    batches = []

    def noting(theta, rows):
        batches.append(rows)
        return np.ones(1)

    path = solution.sgd(noting, np.zeros(1), 10, 4, [1, 0.5], seed=1)
    assert [len(rows) for rows in batches] == [4, 4, 2] * 2
    first, second = np.concatenate(batches).reshape(2, 10).tolist()
    assert sorted(first) == sorted(second) == list(range(10)) and first != second
    assert np.ravel(path).tolist() == [0, -3, -4.5]
