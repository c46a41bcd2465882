"""Which starts a fit gets."""

import numpy as np

from hwlib.models.objective import LinearObjective
from hwlib.optim import Optimizer, QuasiNewton

ROUGH_FIT = QuasiNewton(tol=1e-5, max_iter=30)
# Where the classes lie far apart, the discriminant rule is too steep, so it is damped.
LEAST_DAMPING, DAMPING_PER_R2 = 0.05, 0.3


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
    if estimate is not None:
        guess = objective.from_logit(estimate)
    else:
        guess = objective.from_logit(discriminant_start(objective.sample or objective))
        if objective.sample:
            guess = ROUGH_FIT.minimize(objective.sample, guess).x
    return [guess, *(further or [even])]


def discriminant_start(objective: LinearObjective) -> np.ndarray:
    """Linear discriminant analysis, which is the logit or softmax rule for normal classes.

    It needs only the class means, since whitening has made the total covariance 4I. If they
    explain a share R² of it, the within-class covariance along them is about 1 − R² of it.
    Without an intercept the start is zero.
    """
    problem, K = objective.problem, len(objective.classes)
    if not problem.intercept:
        return np.zeros(objective.size)
    labels, sums = np.arange(K)[:, None], np.zeros((K, objective.terms))
    for rows in objective.row_blocks:
        sums += (problem.data.codes[rows] == labels).astype(float) @ problem.take(rows)
    totals = sums[:, 0]  # the intercept's column is all 2s
    means = sums[:, 1:] / totals[:, None]  # in standard deviations
    lengths = np.vecdot(means, means)
    r_squared = min(float(lengths.dot(totals)) / (2 * objective.rows * (K - 1)), 1.0)
    within = 1 - (1 - LEAST_DAMPING - DAMPING_PER_R2 * r_squared) * r_squared
    rules = np.empty_like(sums)
    rules[:, 0], rules[:, 1:] = np.log(totals) - lengths / (2 * within), means / within
    return 0.5 * (rules[1:] - rules[0]).ravel()
