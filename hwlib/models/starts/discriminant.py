"""A first guess at the logit or softmax coefficients, in the whitened basis."""

import numpy as np
from scipy.linalg.lapack import dposv

from hwlib.models.objective import LinearObjective

# Where the classes lie far apart, the discriminant rule is too steep, so it is damped.
LEAST_DAMPING, DAMPING_PER_R2 = 0.05, 0.3


def discriminant_start(objective: LinearObjective) -> np.ndarray:
    """Linear discriminant analysis, which is the logit or softmax rule for normal classes.

    It needs only the class means M, since the basis has made the total covariance 4I. The
    within-class covariance is that less the means' own, and is inverted by Woodbury's identity.
    Returns zeros where this does not apply.
    """
    problem, K = objective.problem, len(objective.classes)
    if not problem.basis.intercept:
        return np.zeros(objective.size)
    eye, sums = np.eye(K), np.zeros((K, objective.terms))
    for rows in objective.row_blocks:
        sums += eye.take(problem.data.codes[rows], axis=1) @ problem.take(rows)
    totals = sums[:, :1]  # the intercept's column is all 2s
    shares = totals / (2.0 * objective.rows)
    means = sums / totals  # in standard deviations
    means[:, 0] = 0.0
    between = means.dot(means.T)
    r_squared = between.diagonal().dot(shares).item() / (K - 1)
    damping = LEAST_DAMPING + DAMPING_PER_R2 * min(r_squared, 1.0)
    _, solved, failed = dposv(eye / shares - (1 - damping) * between, means)
    if failed:
        return np.zeros(objective.size)
    rules = solved / shares
    rules[:, 0] = np.log(shares[:, 0]) - 0.5 * np.vecdot(rules, means)
    return 0.5 * (rules[1:] - rules[0]).ravel()
