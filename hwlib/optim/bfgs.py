"""SciPy's BFGS, behind the same interface as the methods written here."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from hwlib.checks import check_number

from .line_search import UNSEEN_DECREASE
from .optimizer import Optimizer
from .run import Point, Run, Status


@dataclass(frozen=True)
class BFGS(Optimizer):
    """The BFGS quasi-Newton method, by `scipy.optimize.minimize`.

    The run has converged when ‖∇f‖ ≤ `tol`, or when the decrease that remains, by BFGS's own
    estimate of the Hessian, is lost in the rounding of f.
    """

    max_iter: int = 2000
    tol: float = 1e-9

    def __post_init__(self) -> None:
        self._check_count("max_iter", lowest=0)
        check_number("tol", self.tol, zero=True)

    def iterate(self, run: Run, point: Point) -> Status:
        """Hand the loop to SciPy, and record each point that it accepts."""
        from scipy.optimize import minimize

        accepted = latest = point._replace(gradient=np.array(point.gradient))

        def evaluate(x: np.ndarray) -> tuple[float, np.ndarray]:
            nonlocal latest
            if not np.array_equal(x, latest.x):
                latest = run.evaluate(x.astype(point.x.dtype))
            # SciPy's line search backs off from infinity, but not from NaN.
            value = np.inf if np.isnan(latest.value) else latest.value
            return value, np.array(latest.gradient, dtype=float)

        def record(intermediate_result: Any) -> None:
            nonlocal accepted
            evaluate(intermediate_result.x)
            run.record(latest, step=float(np.linalg.norm(latest.x - accepted.x)))
            accepted = latest

        options = {"maxiter": self.max_iter, "gtol": self.tol, "norm": 2}
        found = minimize(
            evaluate, point.x, jac=True, method="BFGS", callback=record, options=options
        )
        if found.nit >= self.max_iter:
            return Status.ITERATION_LIMIT
        remaining = found.jac @ found.hess_inv @ found.jac / 2
        if np.linalg.norm(found.jac) <= self.tol or remaining <= UNSEEN_DECREASE * abs(found.fun):
            return Status.CONVERGED
        return Status.STALLED
