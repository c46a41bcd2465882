"""Fisher scoring as R's `glm` and statsmodels run it, so that no fit ends below theirs."""

import numpy as np

from hwlib.models.links import Link
from hwlib.models.numerics.blocks import weighted_gram
from hwlib.models.objective import LinearObjective

MOST_STEPS = 100
# A change in log-likelihood this small shows which peak the steps are on.
SETTLED = 1e-3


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
    for _ in range(MOST_STEPS):
        value, gradient = objective.value_and_gradient(theta)
        if value < lowest:
            best, lowest = theta, value
        if not objective.rows * abs(value - previous) > SETTLED or not np.isfinite(value):
            break
        step = np.linalg.lstsq(objective.expected_hessian(theta), -gradient)[0]
        theta, previous = theta + step, value
    return best
