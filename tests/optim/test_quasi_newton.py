import numpy as np
import pytest
from scipy.optimize import rosen, rosen_der, rosen_hess

from hwlib.optim import FunctionObjective, QuasiNewton
from hwlib.optim.quasi_newton import InverseHessian


@pytest.mark.parametrize("size", [2, 30])
def test_a_poor_first_hessian_still_leads_to_the_minimum(size):
    hessians = []
    objective = FunctionObjective(rosen, rosen_der, lambda x: hessians.append(x) or rosen_hess(x))
    objective.rough_hessian = lambda x: np.eye(size)
    result = QuasiNewton().minimize(objective, np.full(size, 0.5))
    assert result.converged and 0 < len(hessians) < result.iterations
    np.testing.assert_allclose(result.x, 1, atol=1e-6)


def test_the_two_loops_agree_with_the_dense_bfgs_update():
    random = np.random.default_rng(0)
    root, moves = random.normal(size=(9, 5)), random.normal(size=(3, 5))
    changes, estimate = moves @ root.T @ root, InverseHessian(np.eye(5))
    inverse = np.eye(5) * (moves[-1] @ changes[-1]) / (changes[-1] @ changes[-1])
    for s, y in zip(moves, changes, strict=True):
        estimate.update(s, y)
        keep = np.eye(5) - np.outer(s, y) / (s @ y)
        inverse = keep @ inverse @ keep.T + np.outer(s, s) / (s @ y)
    np.testing.assert_allclose(estimate.times(np.ones(5)), inverse.sum(axis=1))
