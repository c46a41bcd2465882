"""Which starts a fit gets."""

import numpy as np

from hwlib.models.objective import LinearObjective
from hwlib.models.starts.discriminant import discriminant_start
from hwlib.optim import Optimizer, QuasiNewton

ROUGH_FIT = QuasiNewton(tol=1e-5, max_iter=30)


def choose_starts(
    objective: LinearObjective, optimizer: Optimizer, exists: bool, estimate: np.ndarray | None
) -> list[np.ndarray]:
    """A good guess; then the starts that a non-convex loss needs, or else even odds in reserve.

    On a short table only the default optimiser gets the guess, so the others show their own path.
    `estimate` is a rough logit fit, if one is at hand. If no optimum `exists`, any start will do.
    """
    even = objective.from_logit(np.zeros(objective.size))
    if not exists:
        return [even]
    further = objective.further_starts(even)
    if not (optimizer.warm_start or objective.sample):
        return [even, *further]
    return [_guess(objective, estimate), *(further or [even])]


def _guess(objective: LinearObjective, estimate: np.ndarray | None) -> np.ndarray:
    if estimate is not None:
        return objective.from_logit(estimate)
    start = objective.from_logit(discriminant_start(objective.sample or objective))
    return ROUGH_FIT.minimize(objective.sample, start).x if objective.sample else start
