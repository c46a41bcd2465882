"""Separation, sought first among the columns whose coefficients a fit has let run away."""

import numpy as np

from ..optim import Result
from .objective import LinearObjective
from .separation import Separation, separation_of

# In the conditioned basis the curvature starts at 1. Along a separating direction it dies away.
FLAT = 1e-6
# A smaller share of a coefficient in the flat directions is rounding error.
INVOLVED = 1e-7


def separation_after(objective: LinearObjective, run: Result) -> Separation:
    """The linear programs' verdict, given Newton's run on a logit or softmax objective.

    A rule that separates by a few columns separates the whole table, and takes far smaller
    programs to find. Only all the columns can show that there is none.
    """
    data, intercept = objective.problem.data, objective.problem.basis.intercept
    if run.converged:
        suspects = _runaway_columns(objective, run.x)
        is_narrower = 0 < suspects.sum() <= len(suspects) / 2
        if is_narrower and (found := separation_of(data, intercept, among=suspects)):
            return found
    return separation_of(data, intercept)


def _runaway_columns(objective: LinearObjective, theta: np.ndarray) -> np.ndarray:
    """Whether each column has a part in a direction along which the loss is flat at θ."""
    basis = objective.problem.basis
    curvatures, directions = np.linalg.eigh(objective.hessian(theta))
    flat = directions[:, curvatures < FLAT].T.reshape(-1, objective.terms)
    to_slopes = basis.to_user[int(basis.intercept) :]
    parts = np.abs(flat @ to_slopes.T).max(axis=0, initial=0)
    return parts > INVOLVED * np.abs(to_slopes).max(axis=1)
