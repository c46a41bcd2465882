"""A first guess at the logit or softmax coefficients, in the whitened basis."""

import numpy as np

from hwlib.models.objective import LinearObjective

# Where the classes lie far apart, the discriminant rule is too steep, so it is damped.
LEAST_DAMPING, DAMPING_PER_R2 = 0.05, 0.3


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
