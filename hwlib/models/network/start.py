"""Where training starts: the scale of the columns, and the first weights."""

from collections.abc import Sequence

import numpy as np

from hwlib.models.numerics.scaling import Scaling

from .objective import Shapes

# This share of each tail is pulled in, so that one wild value cannot squash a column.
TAIL = 0.05
NORMAL_SPAN = 3.3  # the standard deviations between those tails, in a normal column


def learn_scaling(X: np.ndarray, l2: float) -> Scaling:
    """Centre each column and divide it by √(spread² + l2), so one step size suits any data.

    With `l2` under the root, the penalty on a rescaled weight is at most 1, however small the
    column's values. A constant column teaches nothing, and an infinite scale silences it.
    """
    centre, spread = np.array([_centre_and_spread(column) for column in X.T]).T
    return Scaling(centre, np.where(spread > 0, np.hypot(spread, np.sqrt(l2)), np.inf))


def _centre_and_spread(column: np.ndarray) -> tuple[float, float]:
    column = np.sort(column).astype(float)
    tail = round(TAIL * (len(column) - 1))
    low, high = column[tail], column[-1 - tail]
    if low == high:  # the indicator of a rare category, or a constant
        return low, column[-1] - column[0]
    return column.clip(low, high).mean(), (high - low) / NORMAL_SPAN


def random_start(shapes: Shapes, seed: int) -> np.ndarray:
    """Half He's scale, which overfits less, with random biases to spread the units' kinks.

    The last layer starts at zero, so every class starts level, whatever its name.
    """
    rng = np.random.default_rng(seed)
    *hidden, (inputs, classes) = shapes
    drawn = [rng.normal(0, np.sqrt(2 / m) / 2, (m + 1) * k) for m, k in hidden]
    return np.concatenate([*drawn, np.zeros((inputs + 1) * classes)])


def given_start(shapes: Shapes, matrices: Sequence[np.ndarray]) -> np.ndarray:
    """One vector from matrices whose last rows are biases. Raises ValueError on a wrong shape."""
    found, wanted = [np.shape(W) for W in matrices], [(m + 1, k) for m, k in shapes]
    if found != wanted:
        raise ValueError(f"The weights have shapes {found}; give shapes {wanted}.")
    return np.concatenate([np.ravel(W) for W in matrices])
