"""A linear fit, from top to bottom."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from hwlib.models.numerics.preconditioning import minimize_preconditioned
from hwlib.models.objective import LinearObjective
from hwlib.models.problem import Problem, condition, encode
from hwlib.models.separation.existence import check_existence
from hwlib.models.starts.choice import choose_starts
from hwlib.optim import Optimizer, QuasiNewton, Result, Status

DEFAULT_OPTIMIZER = QuasiNewton()
SAME_OPTIMUM = 1e-12


def solve(
    objective_of: Callable[[Problem], LinearObjective],
    X: Any,
    y: Any,
    l2: float,
    intercept: bool,
    optimizer: Optimizer,
    allow_separation: bool,
    convex: bool = True,
) -> tuple[LinearObjective, Result]:
    """Encode, condition, check that an optimum exists, choose starts and minimise."""
    if not isinstance(optimizer, Optimizer):
        raise ValueError(
            "optimizer must be QuasiNewton(), Newton(), GradientDescent(), SGD() or BFGS(), "
            f"not {optimizer!r}."
        )
    data = encode(X, y, l2, intercept)
    if not convex:
        data = data.in_canonical_order()  # so that the rows' order cannot decide between optima
    objective = objective_of(condition(data, l2, bool(intercept)))
    exists, estimate = check_existence(objective, allow_separation)
    starts = choose_starts(objective, optimizer, exists, estimate)
    result = minimise(objective, starts, optimizer, convex)
    return objective, result if exists else replace(result, status=Status.NO_MINIMUM)


def minimise(
    objective: LinearObjective, starts: Sequence[np.ndarray], optimizer: Optimizer, convex: bool
) -> Result:
    """The lowest run from `starts`; of those that tie, the first that converged.

    A convex objective has one minimum, so a later start is needed only if a run fails.
    """
    results = []
    for start in starts:
        if "hessian" in optimizer.needs:
            results.append(optimizer.minimize(objective, start))
        else:
            results.append(minimize_preconditioned(optimizer, objective, start))
        if convex and results[-1].status in (Status.CONVERGED, Status.EPOCH_LIMIT):
            return results[-1]
    values = [result.value if math.isfinite(result.value) else math.inf for result in results]
    lowest = [r for r, v in zip(results, values, strict=True) if v <= min(values) + SAME_OPTIMUM]
    return next((result for result in lowest if result.converged), lowest[0])
