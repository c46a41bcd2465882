"""Which starts a fit gets."""

import numpy as np

from hwlib.models.objective import LinearObjective
from hwlib.models.separation.existence import Existence
from hwlib.models.starts.discriminant import discriminant_start
from hwlib.optim import Optimizer, QuasiNewton

ROUGH_FIT = QuasiNewton(tol=1e-5, max_iter=30)


def choose_starts(
    objective: LinearObjective, existence: Existence, optimizer: Optimizer
) -> list[np.ndarray]:
    """A good guess; then the starts that a non-convex loss needs, or else even odds in reserve.

    On a short table only the default optimiser gets the guess, so the others show their own path.
    """
    even = objective.from_logit(np.zeros(objective.size))
    if not existence.exists:
        return [even]
    further = objective.further_starts(even)
    if not (optimizer.warm_start or objective.sample):
        return [even, *further]
    return [_guess(objective, existence), *(further or [even])]


def _guess(objective: LinearObjective, existence: Existence) -> np.ndarray:
    if existence.estimate is not None:
        return objective.from_logit(existence.estimate)
    start = objective.from_logit(discriminant_start(objective.sample or objective))
    return ROUGH_FIT.minimize(objective.sample, start).x if objective.sample else start
