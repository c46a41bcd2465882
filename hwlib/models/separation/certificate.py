"""Proofs, from a logit or softmax fit, that its classes overlap, so that a maximum exists."""

import math

import numpy as np
from scipy.linalg.lapack import dpotrf

from hwlib.models.numerics.blocks import formed
from hwlib.models.objective import LinearObjective

# The columns must be of about size 1, for this allowance to cover the rounding in a gradient.
GRADIENT_ROUNDING = 1e-14
# A gradient above this may well spoil a proof that the one after the last step would give.
WORTH_MEASURING = 2e-7


def proves_overlap(objective: LinearObjective, theta: np.ndarray, gradient_norm: float) -> bool:
    """Whether the gradient at θ is too small for any direction to separate the classes.

    `gradient_norm` may be that of a short step earlier, which is larger.
    """
    if _by_probabilities(objective, theta, gradient_norm + GRADIENT_ROUNDING):
        return True
    if gradient_norm > WORTH_MEASURING:
        gradient_norm = math.hypot(*objective.value_and_gradient(theta)[1])
    return _by_curvature(objective, theta, gradient_norm + GRADIENT_ROUNDING)


def _by_probabilities(objective: LinearObjective, theta: np.ndarray, slope: float) -> bool:
    """The quick proof, for a fit that gives no row a tiny probability of any class.

    Along a separating unit direction, the loss falls at the rate Σ p m / n, where each m ≥ 0 is
    a row's margin over a rival class of probability p. Since ZᵀZ = 4nI in the conditioned
    basis, Σ m² ≥ 4n/K, so that rate is at least 2 min(p) / √(nK). Half of it is asked for here.
    """
    if objective.problem.basis.rows != objective.rows:
        return False
    K, weights = len(objective.classes), theta.reshape(-1, objective.terms)
    widest = 0.0  # the largest gap between two of a row's scores, of which the first is 0
    for X, _ in objective.blocks():
        scores = weights @ X.T
        gaps = np.abs(scores) if K == 2 else scores.max(0, initial=0) - scores.min(0, initial=0)
        widest = max(gaps.max(), widest)
    return slope * math.sqrt(objective.rows * K) < math.exp(-widest) / K


def _by_curvature(objective: LinearObjective, theta: np.ndarray, slope: float) -> bool:
    """The proof that a full Newton step moves no score by as much as 1/4.

    No score moves by more than ‖x‖‖g‖ / λmin(H), so it is enough that H − 4‖x‖‖g‖·I be positive
    definite for the longest row x.
    """
    arrays = (formed(X) for X, _ in objective.blocks())
    least = 4 * slope * math.sqrt(max(np.einsum("ij,ij->i", X, X).max() for X in arrays))
    _, failed = dpotrf(objective.hessian(theta) - least * np.eye(len(theta)))
    return math.isfinite(least) and not failed
