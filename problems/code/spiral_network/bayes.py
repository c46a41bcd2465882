"""The best rule there is for classifying the spirals."""

import numpy as np
from scipy.special import ndtr


def bayes_rule(X: np.ndarray, classes: int) -> np.ndarray:
    """The most probable label of each point: that of the nearest arm, by angle."""
    # Adding 0.0 turns −0.0 into 0.0: at the origin the signs would leak the label.
    x1, x2 = X.T + 0.0
    r, t = np.hypot(x1, x2), np.arctan2(x1, x2)
    nearest = np.rint(classes * t / (2 * np.pi) - r).astype(int)
    return (nearest - 1) % classes + 1


def bayes_accuracy(classes: int, noise: float) -> float:
    """The chance that `bayes_rule` is right on a fresh point.

    It is the chance that the noise lies within π/K of a whole number of turns:
    2Φ(π/(K·noise)) − 1, and a little more from the turns other than zero.
    """
    if noise == 0:
        return 1.0
    reach = int(2 * noise) + 1  # more than twelve standard deviations
    turns, gap = 2 * np.pi * np.arange(-reach, reach + 1), np.pi / classes
    return float(np.sum(ndtr((turns + gap) / noise) - ndtr((turns - gap) / noise)))
