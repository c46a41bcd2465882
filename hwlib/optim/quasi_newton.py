"""Newton's method with few Hessians, which are most of its cost."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from .cholesky import cholesky
from .newton import Newton, kind_of_stationary_point, positive_definite
from .run import Point, Run, Status

STEPS_REMEMBERED = 20
# A Hessian costs about as much as one step for every so many parameters. It is worth taking
# unless steps of the same cost would shrink the gradient by this factor.
PARAMETERS_PER_STEP, WORTH_OF_HESSIAN = 12, 1e-3
# The last step is not tested. It may be longer if steps shrink the gradient by more than this.
SWIFT = 0.05
# One huge value in the data can supply so much curvature that the predicted decrease is tiny far
# from the minimum. The gradient gives that away, so ‖∇f‖² must be below this many times `tol` too.
GRADIENT_SLACK = 1e4


class InverseHessian:
    """H⁻¹ for one Hessian, corrected by how the gradient changed in the steps since: L-BFGS."""

    def __init__(self, hessian: np.ndarray) -> None:
        factor = cholesky(hessian)
        self.curves_up = factor is not None
        self.factor = factor if self.curves_up else dpotrf(positive_definite(hessian))[0]
        self.steps, self.scale = 0, 1.0
        self.history: deque[tuple[np.ndarray, np.ndarray, float]] = deque(maxlen=STEPS_REMEMBERED)

    def update(self, s: np.ndarray, y: np.ndarray) -> None:
        """Take account of a move s, which changed the gradient by y."""
        self.steps += 1
        if (curvature := s.dot(y)) > 0:
            self.history.append((s, y, curvature))
            self.scale = curvature / y.dot(dpotrs(self.factor, y)[0])

    def times(self, q: np.ndarray) -> np.ndarray:
        """About H⁻¹q, by the two-loop recursion."""
        shares = []
        for s, y, curvature in reversed(self.history):
            shares.append(s.dot(q) / curvature)
            q = q - shares[-1] * y
        r = self.scale * dpotrs(self.factor, q)[0]
        for s, y, curvature in self.history:
            r += (shares.pop() - y.dot(r) / curvature) * s
        return r


@dataclass(frozen=True)
class QuasiNewton(Newton):
    """Newton's method with an old or rough Hessian, kept up to date by L-BFGS: the default.

    It begins with the objective's `rough_hessian` if it has one, and takes an exact Hessian
    only when slow steps have cost as much as one. Values and gradients are always exact, so
    it ends at Newton's minimum. The run has converged when the predicted decrease is at most
    `tol` × |f|, or swift steps show that it is about to be, and the gradient is small. The last
    step, too short to need testing, is then taken but not traced.
    """

    max_iter: int = 1000
    tol: float = 1e-14

    warm_start = True

    def iterate(self, run: Run, point: Point) -> Status:
        """Step until the predicted decrease is negligible."""
        objective, rule = run.objective, self.step_rule
        inverse = InverseHessian(getattr(objective, "rough_hessian", objective.hessian)(point.x))
        price, shrinkage = len(point.x) / PARAMETERS_PER_STEP, 1.0
        for _ in range(self.max_iter):
            direction = inverse.times(-point.gradient)
            decrease = -float(point.gradient.dot(direction)) / 2
            if self._is_last(point, decrease, shrinkage):
                run.last = Point(point.x + direction, point.value - decrease, *point[2:])
                if inverse.curves_up:
                    return Status.CONVERGED
                return kind_of_stationary_point(objective.hessian(point.x))
            before, (point, step) = point, rule.search(run, point, direction)
            run.record(point, step)
            shrinkage = min(point.gradient_norm / before.gradient_norm, 1.0)
            is_slow = inverse.steps + 2 > price and shrinkage**price > WORTH_OF_HESSIAN
            if is_slow and not self._is_last(point, decrease * shrinkage**2, shrinkage):
                # With a fresh Hessian, Newton's method squares the error.
                inverse, shrinkage = InverseHessian(objective.hessian(point.x)), shrinkage**2
            else:
                inverse.update(point.x - before.x, point.gradient - before.gradient)
        return Status.ITERATION_LIMIT

    def _is_last(self, point: Point, decrease: float, shrinkage: float) -> bool:
        size = abs(point.value) + self.tol  # a minimum may be 0
        share = min(max(shrinkage / SWIFT, 0.02), 1.0) ** 2
        if share * decrease > self.tol * size:
            return False
        return point.gradient_norm <= math.sqrt(GRADIENT_SLACK * self.tol) * (1 + size)
