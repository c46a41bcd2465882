"""Separation, sought first among the columns whose coefficients a fit has let run away."""

import numpy as np

from hwlib.models.inputs.design import Data
from hwlib.models.objective import LinearObjective
from hwlib.models.separation.verdict import Separation, separation_of
from hwlib.optim import Result

# In the conditioned basis the curvature starts at 1. Along a separating direction it dies away.
FLAT = 1e-6
# A smaller share of a coefficient in the flat directions is rounding error.
INVOLVED = 1e-7


def runaway_separation(data: Data, objective: LinearObjective, run: Result) -> Separation | None:
    """The separation of `data` to which Newton's run, on all or some of its rows, points.

    A rule that separates by a few columns separates the whole table, and takes far smaller
    linear programs to find. None proves nothing: only all the columns can rule separation out.
    """
    if not run.converged:
        return None
    suspects = _runaway_columns(objective, run.x)
    if not 0 < suspects.sum() <= len(suspects) / 2:
        return None
    return separation_of(data, objective.problem.basis.intercept, among=suspects) or None


def _runaway_columns(objective: LinearObjective, theta: np.ndarray) -> np.ndarray:
    """Whether each column has a part in a direction along which the loss is flat at θ."""
    basis = objective.problem.basis
    curvatures, directions = np.linalg.eigh(objective.hessian(theta))
    flat = directions[:, curvatures < FLAT].T.reshape(-1, objective.terms)
    to_slopes = basis.to_user[int(basis.intercept) :]
    parts = np.abs(flat @ to_slopes.T).max(axis=0, initial=0)
    return parts > INVOLVED * np.abs(to_slopes).max(axis=1)
