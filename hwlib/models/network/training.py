"""`fit_network`: from a user's table to a trained classifier."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from hwlib.checks import check_number, whole_number
from hwlib.models.inputs.design import prepare
from hwlib.models.numerics.scaling import Scaling
from hwlib.optim import BFGS, Optimizer, Result, Status

from .fit import NetworkFit
from .objective import NetworkObjective, Shapes, scores, unflatten
from .schedule import EarlyStopping
from .start import given_start, learn_scaling, random_start

MAX_LAYERS = 100
MAX_UNITS = 20_000
MAX_WEIGHTS = 20_000_000
# BFGS keeps a square matrix with a row for each weight.
MAX_BFGS_WEIGHTS = 2_000

LONGEST_GRADIENT = 2.0


def fit_network(
    X: Any,
    y: Any,
    *,
    hidden: int | Sequence[int] = (100, 100),
    l2: float = 0.0,
    optimizer: Optimizer | None = None,
    seed: int = 0,
    start: Sequence[np.ndarray] | None = None,
) -> NetworkFit:
    """Train a classifier: ReLU layers of the sizes in `hidden`, then a softmax.

    The objective is mean cross-entropy + (l2/2) Σ ‖W‖², with the biases free, in the units
    of X as given. X is an array or a DataFrame, whose text columns are encoded; y holds any
    labels. A float32 array is trained on in float32, which is faster.

    - `optimizer`: `SGD`, `GradientDescent` or, for small networks, `BFGS`. The default is
      SGD in batches of 64 with momentum and clipped gradients, in ever longer rounds. It stops
      when a round gains little, or harms a tenth of the rows that it holds out until the last.
      So `converged` is false: judge a network on rows that it has not seen.
    - `seed` draws the starting weights and the default optimiser's batches. The objective
      has many minima, so another seed, or another order of rows or columns, gives a
      somewhat different fit.
    - `start`: your own weight matrices, each (inputs + 1) × units with the biases last.
      The optimiser then works on X as given; otherwise it works on rescaled columns.

    Raises ValueError for data that cannot be fitted as given, a bad setting, or a network
    past `MAX_LAYERS`, `MAX_UNITS` or `MAX_WEIGHTS`.
    """
    check_number("l2", l2, zero=True)
    seed = whole_number("seed", seed, 0)
    data = prepare(X, y, unused_levels=False)
    columns = data.matrix.shape[1]
    shapes = _shapes(columns, hidden, len(data.classes))
    if start is None:
        scaling, theta = learn_scaling(data.matrix, l2), random_start(shapes, seed)
    else:
        scaling, theta = Scaling(np.zeros(columns), np.ones(columns)), given_start(shapes, start)
    _check_optimizer(optimizer, len(theta))
    inputs = scaling(data.matrix).astype(data.matrix.dtype, copy=False)

    kind = _ClippedObjective if optimizer is None else NetworkObjective
    objective = kind(shapes, inputs, data.codes, l2, scaling.scale)
    optimizer = optimizer or EarlyStopping(seed)
    result = optimizer.minimize(objective, theta.astype(inputs.dtype))
    if result.converged and _was_wrecked(objective, result):
        result = replace(result, status=Status.DIVERGED)
    return NetworkFit(data, shapes, scaling, float(l2), result)


class _ClippedObjective(NetworkObjective):
    """Shortens a long batch gradient, so that one wild row cannot wreck the weights."""

    def batch_gradient(self, theta: np.ndarray, batch: np.ndarray) -> np.ndarray:
        gradient = super().batch_gradient(theta, batch)
        length = math.sqrt(gradient @ gradient)
        if length > LONGEST_GRADIENT:
            gradient *= LONGEST_GRADIENT / length
        return gradient


def _was_wrecked(objective: NetworkObjective, result: Result) -> bool:
    """Too long a step can switch units off for good. The gradient then vanishes too."""
    values = result.trace.value
    if values.max() <= values[0] * (1 + 1e-6):
        return False
    Z = scores(unflatten(result.x, objective.shapes), objective.X)
    return result.value > values.min() * (1 + 1e-6) or np.allclose(Z, Z[0])


def _shapes(inputs: int, hidden: Any, classes: int) -> Shapes:
    if inputs == 0:
        raise ValueError("X has no columns: a network needs at least one.")
    sizes = list(hidden) if np.iterable(hidden) and not isinstance(hidden, str) else [hidden]
    sizes = [whole_number("Each size in hidden", size) for size in sizes]
    shapes = list(pairwise([inputs, *sizes, classes]))
    for what, found, limit in (
        ("hidden layers", len(sizes), MAX_LAYERS),
        ("hidden units", sum(sizes), MAX_UNITS),
        ("weights", sum((m + 1) * k for m, k in shapes), MAX_WEIGHTS),
    ):
        if found > limit:
            raise ValueError(
                f"The network has {found:,} {what} and the limit is {limit:,}: make hidden smaller."
            )
    return shapes


def _check_optimizer(optimizer: object, weights: int) -> None:
    if not isinstance(optimizer, Optimizer | None):
        raise ValueError(
            f"optimizer must be an object such as SGD() or GradientDescent(), not {optimizer!r}."
        )
    if isinstance(optimizer, BFGS) and weights > MAX_BFGS_WEIGHTS:
        raise ValueError(
            f"The network has {weights:,} weights and BFGS takes at most "
            f"{MAX_BFGS_WEIGHTS:,}: use SGD or GradientDescent, or make hidden smaller."
        )
