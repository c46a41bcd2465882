"""Why cross-validation and a test set may disagree."""

from dataclasses import dataclass

import numpy as np

from hwlib.solutions.forest_types import fit, scores, softmax
from hwlib.solutions.logistic_newton import design


@dataclass(frozen=True, eq=False)
class HeldOut:
    """For each row: whether it was classified wrongly, and its own class's probability."""

    wrong: np.ndarray
    own: np.ndarray


def held_out(raw: np.ndarray, y: np.ndarray, fold: np.ndarray, l2: float) -> HeldOut:
    """Judge every row by the model fitted to the other folds."""
    Y = np.eye(y.max() + 1)[y]
    P = np.empty_like(Y)
    for k in np.unique(fold):
        out = fold == k
        X = design(raw, raw[~out])
        P[out] = softmax(scores(fit(X[~out], Y[~out], l2)[-1], X[out]))
    return HeldOut(P.argmax(axis=1) != y, P[Y == 1])
