"""A softmax problem small enough to work by hand."""

from typing import NamedTuple

import numpy as np

from hwlib.rrandom import RRandom


class SmallCase(NamedTuple):
    """Round numbers, which a statement can print exactly.

    `phi` holds k probabilities in hundredths, `eta` k − 1 natural parameters in tenths, and
    `theta` (k − 1) × d weights in tenths. `X` is n × d whole numbers, the first column all 1s,
    and `y` holds each of 1, …, k at least once.
    """

    phi: np.ndarray
    eta: np.ndarray
    theta: np.ndarray
    X: np.ndarray
    y: np.ndarray


def small_case(seed: int, k: int, n: int, d: int) -> SmallCase:
    """Draw a case with k classes, n rows and d features."""
    if n < k:
        raise ValueError(f"With k = {k} classes, the number of rows n must be at least {k}.")
    random = RRandom(seed)

    def integers(low: int, high: int, size: int) -> np.ndarray:
        return low + (random.runif(size) * (high - low + 1)).astype(int)

    cuts = np.sort(random.sample(99, k - 1)) + 1
    labels = np.concatenate([np.arange(1, k + 1), integers(1, k, n - k)])
    return SmallCase(
        phi=np.diff([0, *cuts, 100]) / 100,
        eta=integers(-20, 20, k - 1) / 10,
        theta=integers(-9, 9, (k - 1) * d).reshape(k - 1, d) / 10,
        X=np.column_stack([np.ones(n, int), integers(-2, 2, n * (d - 1)).reshape(n, d - 1)]),
        y=labels[random.sample(n, n)],
    )
