"""Newton's method."""

from dataclasses import dataclass, field

import numpy as np
from scipy.linalg.lapack import dpotrs

from hwlib.checks import check_number

from .cholesky import cholesky
from .line_search import UNSEEN_DECREASE, Backtracking, FixedStep, StepRule
from .optimizer import Optimizer
from .run import Point, Run, Status, Stop

# Curvature below this share of the largest is lost in rounding.
FLAT = 1e-12


@dataclass(frozen=True)
class Newton(Optimizer):
    """Newton's method: x ← x + αp, where ∇²f(x) p = −∇f(x).

    α comes from `line_search`, or is 1 if that is None. The run has converged when the
    decrease that the quadratic model predicts, −∇fᵀp / 2, is at most `tol`. That test does
    not depend on the units of x.
    """

    line_search: StepRule | None = field(default_factory=Backtracking)
    max_iter: int = 100
    tol: float = 1e-16

    needs = ("hessian",)

    def __post_init__(self) -> None:
        if not hasattr(self.step_rule, "search"):
            raise ValueError(
                f"line_search must be Backtracking(rho, c) or None, not {self.line_search!r}."
            )
        self._check_count("max_iter", lowest=0)
        check_number("tol", self.tol, zero=True)

    @property
    def step_rule(self) -> StepRule:
        """The line search, or full steps."""
        return FixedStep(1.0) if self.line_search is None else self.line_search

    def iterate(self, run: Run, point: Point) -> Status:
        """Take Newton steps until the predicted decrease is negligible."""
        for _ in range(self.max_iter):
            hessian = run.objective.hessian(point.x)
            direction = newton_direction(hessian, point.gradient)
            predicted_decrease = -point.gradient.dot(direction) / 2
            if predicted_decrease <= self.tol:
                return kind_of_stationary_point(hessian)
            point, step = self.step_rule.search(run, point, direction)
            run.record(point, step)
        return Status.ITERATION_LIMIT

    def stalled(self, run: Run) -> Status:
        """A search that fails only because the decrease is lost in rounding has converged."""
        x, value, gradient, _ = run.last
        hessian = run.objective.hessian(x)
        remaining = -gradient.dot(newton_direction(hessian, gradient)) / 2
        if remaining <= UNSEEN_DECREASE * abs(value):
            return kind_of_stationary_point(hessian)
        return Status.STALLED


def newton_direction(hessian: np.ndarray, gradient: np.ndarray) -> np.ndarray:
    """Solve H p = −g, by Cholesky factorisation, with H made positive definite if it is not."""
    if (factor := cholesky(hessian)) is not None:
        direction = dpotrs(factor, -gradient)[0]
        if np.isfinite(direction).all():
            return direction
    return np.linalg.solve(positive_definite(hessian, np.abs(gradient).max()), -gradient)


def positive_definite(hessian: np.ndarray, scale: float = 0.0) -> np.ndarray:
    """H with each eigenvalue replaced by its size, so that −H⁻¹g always points downhill.

    No size is left negligible beside the largest, or beside `scale`.
    """
    if not np.isfinite(hessian).all():
        raise Stop(Status.NOT_FINITE)
    curvatures, axes = np.linalg.eigh(hessian)
    sizes = np.abs(curvatures)
    return axes * np.maximum(sizes, FLAT * max(sizes.max(), scale) or 1) @ axes.T


def kind_of_stationary_point(hessian: np.ndarray) -> Status:
    """The status of a run that ends where the gradient vanishes and this is the Hessian."""
    if cholesky(hessian) is not None:
        return Status.CONVERGED
    if not np.isfinite(hessian).all():
        return Status.NOT_FINITE
    curvatures = np.linalg.eigvalsh(hessian)
    curves_down = curvatures[0] < -FLAT * np.abs(curvatures).max()
    return Status.NOT_A_MINIMUM if curves_down else Status.CONVERGED
