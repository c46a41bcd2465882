"""A linear fit, from top to bottom."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from hwlib.models.numerics.preconditioning import minimize_preconditioned
from hwlib.models.numerics.threads import threads_for
from hwlib.models.objective import LinearObjective
from hwlib.models.problem import Problem, condition, encode
from hwlib.models.separation.existence import check_existence
from hwlib.models.starts.choice import choose_starts
from hwlib.optim import Optimizer, QuasiNewton, Result, Status

Fit = TypeVar("Fit")

DEFAULT_OPTIMIZER = QuasiNewton()
SAME_OPTIMUM = 1e-12


class Model(NamedTuple, Generic[Fit]):
    """How to make a model's objective and its result, and whether that objective is convex."""

    objective: Callable[[Problem], LinearObjective]
    report: Callable[[LinearObjective, Result], Fit]
    convex: bool


def solve(
    model: Model[Fit],
    X: Any,
    y: Any,
    l2: float,
    intercept: bool,
    optimizer: Optimizer,
    allow_separation: bool,
) -> Fit:
    """Encode, condition, check that an optimum exists, choose starts, minimise and report."""
    if not isinstance(optimizer, Optimizer):
        raise ValueError(
            "optimizer must be QuasiNewton(), Newton(), GradientDescent(), SGD() or BFGS(), "
            f"not {optimizer!r}."
        )
    data = encode(X, y, l2, intercept)
    if not model.convex:
        data = data.in_canonical_order()  # so that the rows' order cannot decide between optima
    with threads_for((data.matrix.shape[1] + intercept) * (len(data.classes) - 1)):
        objective = model.objective(condition(data, l2, bool(intercept)))
        exists, estimate = check_existence(objective, allow_separation)
        starts = choose_starts(objective, optimizer, exists, estimate)
        result = minimise(objective, starts, optimizer, model.convex)
    if not exists:
        result = replace(result, status=Status.NO_MINIMUM)
    return model.report(objective, result)


def minimise(
    objective: LinearObjective, starts: Sequence[np.ndarray], optimizer: Optimizer, convex: bool
) -> Result:
    """The lowest run from `starts`; of those that tie, the first that converged.

    A convex objective has one minimum, so a later start is needed only if a run fails.
    """
    results = []
    for start in starts:
        results.append(minimize_preconditioned(optimizer, objective, start))
        if convex and results[-1].status in (Status.CONVERGED, Status.EPOCH_LIMIT):
            return results[-1]
    values = [result.value if math.isfinite(result.value) else math.inf for result in results]
    lowest = [r for r, v in zip(results, values, strict=True) if v <= min(values) + SAME_OPTIMUM]
    return next((result for result in lowest if result.converged), lowest[0])
