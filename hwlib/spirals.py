"""The spiral data: classes that no straight boundary can separate."""

from numbers import Real

import numpy as np

from hwlib.checks import whole_number
from hwlib.rrandom import RRandom

MAX_CLASSES = 1000
MAX_POINTS = 10**7
# Ten radians of noise already spread every class evenly round the circle.
MAX_NOISE = 10.0


def make_spirals(
    classes: int = 5, per_class: int = 100, noise: float = 0.35, seed: int = 2020
) -> tuple[np.ndarray, np.ndarray]:
    """The assignment's points X (rows × 2) and labels y = 1, …, `classes`.

    In each class the radius runs evenly from 0 to 1. The angles carry normal noise
    of SD `noise`, as R draws it after `set.seed(seed)`. Raises ValueError on sizes
    that are not whole, fewer than two classes, or negative noise.
    """
    if not (isinstance(noise, Real) and 0 <= noise <= MAX_NOISE):
        raise ValueError(f"noise must be a number from 0 to {MAX_NOISE:g} radians, not {noise!r}.")
    classes = whole_number("classes", classes, 2, MAX_CLASSES)
    per_class = whole_number("per_class", per_class, 1, MAX_POINTS // classes)
    y = np.repeat(np.arange(1, classes + 1), per_class)
    r = np.tile(np.linspace(0, 1, per_class), classes)
    t = 2 * np.pi * (y + r) / classes + RRandom(seed).rnorm(len(y), sd=noise)
    return np.column_stack([r * np.sin(t), r * np.cos(t)]), y
