import runpy

import numpy as np
import pytest
import sympy as sp

from hwlib import GradientDescent
from hwlib.optim import FunctionObjective
from hwlib.solutions import condition_number as solution

START = np.array([-2.0, 1.0])


def test_the_hessian_is_sympys():
    x1, x2, e = sp.symbols("x1 x2 e")
    f = (x1**2 + 2 * (1 - e) * x1 * x2 + x2**2) / 2
    assert sp.Matrix(solution.hessian(e)) == sp.hessian(f, (x1, x2))


def test_the_spectrum_is_numpys():
    for epsilon in np.random.default_rng(0).uniform(-3, 5, 100):
        H = solution.hessian(epsilon)
        assert solution.eigenvalues(epsilon) == pytest.approx(np.linalg.eigvalsh(H))
        assert solution.condition_number(epsilon) == pytest.approx(np.linalg.cond(H))


@pytest.mark.parametrize(
    ("epsilon", "kappa"),
    [(-1, 3), (0, np.inf), (0.1, 19), (1, 1), (1.5, 3), (2, np.inf), (4, 2), (1e-30, 2e30)],
)
def test_the_condition_number_in_every_case(epsilon, kappa):
    assert solution.condition_number(epsilon) == pytest.approx(kappa)


@pytest.mark.parametrize("epsilon", [0.01, 0.3, 1.7])
def test_each_step_shrinks_the_distance_at_the_textbook_rate(epsilon):
    H = solution.hessian(epsilon)
    kappa = np.linalg.cond(H)
    distances = np.linalg.norm(solution.descend(H, START, 1, 30), axis=1)
    assert distances[1:] / distances[:-1] == pytest.approx((kappa - 1) / (kappa + 1))


def test_descent_is_the_librarys():
    H = solution.hessian(0.1)
    valley = FunctionObjective(lambda x: x @ H @ x / 2, lambda x: H @ x)
    run = GradientDescent(step=0.7, max_iter=15).minimize(valley, START)
    assert solution.descend(H, START, 0.7, 15)[-1] == pytest.approx(run.x)


def test_it_runs_as_a_script():
    names = runpy.run_path(solution.__file__, run_name="__main__")
    assert np.linalg.norm(names["path"][-1]) == pytest.approx(0.9**100 * np.sqrt(5))
