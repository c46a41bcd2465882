"""Starts for a likelihood with several peaks.

A heavy-tailed link has a peak for each set of rows that it can give up on. Many rules, each
fitted to only some of the rows, climb side by side, and the highest few become the starts.
Fisher scoring, as R's `glm` and statsmodels run it, gives one more, so no fit ends below theirs.
"""

import math

import numpy as np

from hwlib.models.links import Link
from hwlib.models.numerics.blocks import formed, weighted_gram, weighted_grams
from hwlib.models.objective import LinearObjective

SCORING_STEPS = 100
# A change in log-likelihood this small shows which peak the steps are on.
SETTLED = 1e-3
# Some rules ignore these shares of the rows: those farthest from the rest.
TRIMMED_SHARES = np.array([0.03, 0.1, 0.25, 0.5])
# The others see a few rows at random. Small tables have the most peaks, and get the most rules.
MOST_RULES, RULES_TIMES_CELLS = 512, 200_000
STEEPNESSES = (8.0, 2.0, 32.0, 128.0)
ROUNDS, SURVIVING_SHARE, STARTS = 24, 0.88, 2
SAME_PEAK = 1e-6  # in log-likelihood
# A long table is thinned to one block, but too few rows for its columns would be separable.
ROWS_PER_TERM = 10


@np.errstate(all="ignore")
def scoring_start(objective: LinearObjective, link: Link) -> np.ndarray:
    """The best point that full scoring steps visit. With no line search, they can jump valleys.

    They begin by giving each row's own class a probability of 3/4.
    """
    low, _, high = link.quartiles
    information, target = objective.rows * objective.penalty, np.zeros(objective.size)
    for Z, sign in objective.blocks():
        eta = np.where(sign > 0, high, low)
        weights = link.information(eta)
        information += weighted_gram(Z, weights)
        target += (weights * eta - link.loss_and_slope(eta, sign)[1]) @ Z
    theta = best = np.linalg.lstsq(information, target)[0]
    lowest = previous = np.inf
    for _ in range(SCORING_STEPS):
        value, gradient = objective.value_and_gradient(theta)
        if value < lowest:
            best, lowest = theta, value
        if not objective.rows * abs(value - previous) > SETTLED or not np.isfinite(value):
            break
        step = np.linalg.lstsq(objective.expected_hessian(theta), -gradient)[0]
        theta, previous = theta + step, value
    return best


def promising_starts(objective: LinearObjective, link: Link, even: np.ndarray) -> np.ndarray:
    """The best few of many rules after a short climb. `even` gives every row probability 1/2."""
    stride = min(len(objective.row_blocks), objective.rows // (ROWS_PER_TERM * objective.terms))
    rows = slice(None, None, stride or 1)
    X, sign = formed(objective.problem.take(rows)), objective.outcomes[rows]
    with np.errstate(all="ignore"):  # a rule may put a row outside the link's support
        seen = _subsets(X)
        rules = _solve(weighted_grams(X, seen), (seen * sign) @ X, ridge=1e-3)
        rules = even + np.resize(STEEPNESSES, (len(rules), 1)) * rules
        return _climb(rules, X, sign, link, len(X) * objective.penalty)


def _subsets(X: np.ndarray) -> np.ndarray:
    """Rules × rows: 1 where the rule sees the row. Draws go by distance, not by row order."""
    rows, terms = X.shape
    rank = np.einsum("ij,ij->i", X, X).argsort().argsort()
    random, count = np.random.default_rng(0), min(MOST_RULES, RULES_TIMES_CELLS // X.size)
    chance = random.uniform(1, 4, (count, 1)) * terms / rows
    central = rank < rows * (1 - TRIMMED_SHARES[:, None])
    return np.vstack([central, random.random((count, rows))[:, rank] < chance], dtype=float)


def _climb(
    rules: np.ndarray, X: np.ndarray, sign: np.ndarray, link: Link, penalty: np.ndarray
) -> np.ndarray:
    """Damped Newton steps for all the rules at once. The worst drop out after each round."""
    best, moves = rules, np.zeros_like(rules)
    values, steps = np.full(len(rules), np.inf), np.ones(len(rules))
    # A steep peak looks poor until late in its climb, so keep as many as the table allows.
    fewest = max(STARTS, RULES_TIMES_CELLS // (4 * X.size))
    for _ in range(ROUNDS):
        trial = best - steps[:, None] * moves
        eta, shrinkage = trial @ X.T, trial @ penalty
        loss, slope = link.loss_and_slope(eta, sign)
        # Taking the size of each row's curvature makes every move point downhill.
        curvature = np.abs(slope * (slope + link.log_pdf_slope(eta)))
        onward = _solve(weighted_grams(X, curvature) + penalty, slope @ X + shrinkage, ridge=1e-9)
        tried = loss.sum(axis=1) + np.vecdot(trial, shrinkage) / 2
        better = tried < values
        best[better], moves[better], values[better] = trial[better], onward[better], tried[better]
        steps = np.where(better, np.minimum(2 * steps, 1.0), steps / 4)
        kept = values.argsort()[: max(fewest, math.floor(SURVIVING_SHARE * len(values)))]
        best, moves, values, steps = best[kept], moves[kept], values[kept], steps[kept]
    return best[np.diff(values, prepend=-np.inf) > SAME_PEAK][:STARTS]


def _solve(matrices: np.ndarray, vectors: np.ndarray, ridge: float) -> np.ndarray:
    """Solve each positive semi-definite system, with enough on its diagonal to be regular."""
    eye = np.eye(vectors.shape[1])
    return np.linalg.solve(matrices * (1 + 1e-12 * eye) + ridge * eye, vectors[..., None])[..., 0]
