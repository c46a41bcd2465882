"""A network's loss and penalty as a function of one flat vector, for the optimisers."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from .architecture import BLOCK_ROWS, Architecture
from .losses import CROSS_ENTROPY, Loss
from .propagation import backpropagate, feedforward


class NetworkObjective:
    """f(θ) = loss + ½ Σ λⱼθⱼ², where λⱼ is `l2` for a weight and 0 for a bias.

    `y` is what the loss compares the output with. If X's columns were divided by
    `scale`, the penalty still applies to the weights of the undivided columns.
    Sums are done in X's precision, in arrays that every call reuses.
    """

    def __init__(
        self,
        architecture: Architecture,
        X: np.ndarray,
        y: np.ndarray,
        loss: Loss = CROSS_ENTROPY,
        l2: float = 0.0,
        scale: np.ndarray | float = 1.0,
    ) -> None:
        self.architecture, self.X, self.y, self.loss = architecture, X, y, loss
        self.rows = len(X)
        self.penalty = _penalty(architecture, l2, scale).astype(X.dtype) if l2 else None
        self._layers = lru_cache(maxsize=4)(partial(architecture.layers, dtype=X.dtype))
        self._theta = np.empty(0)
        self._gradient = np.empty(architecture.size, X.dtype)
        self._gradients = architecture.split(self._gradient)

    def value(self, theta: np.ndarray) -> float:
        """f(θ), by a feedforward alone."""
        output = self.architecture.outputs(self._weights(theta), self.X)
        return self.loss.value(output, self.y) * self._share(self.rows) + self._cost(theta)

    def value_and_gradient(self, theta: np.ndarray) -> tuple[float, np.ndarray]:
        """f(θ) and ∇f(θ), over all the rows."""
        share = self._share(self.rows)
        loss, gradient = 0.0, self._penalty_gradient(theta)
        for block in _blocks(self.rows):
            output = self._propagate(theta, self.X[block], self.y[block], share)
            loss += self.loss.value(output, self.y[block])
            gradient += self._gradient
        return loss * share + self._cost(theta), gradient

    def batch_gradient(self, theta: np.ndarray, batch: np.ndarray) -> np.ndarray:
        """An unbiased estimate of ∇f(θ), from the rows numbered in `batch`."""
        share = self._share(self.rows) * self.rows / len(batch)
        gradient = self._penalty_gradient(theta)
        for block in _blocks(len(batch)):
            rows = batch[block]
            self._propagate(theta, self.X.take(rows, axis=0), self.y[rows], share)
            gradient += self._gradient
        return gradient

    def _propagate(
        self, theta: np.ndarray, X: np.ndarray, y: np.ndarray, share: float
    ) -> np.ndarray:
        """Return these rows' output, and leave their part of ∇f in `_gradient`."""
        weights, layers = self._weights(theta), self._layers(len(X))
        output = feedforward(weights, layers, X)
        loss_slope = share * self.loss.slope(output, y)
        backpropagate(weights, layers, loss_slope, self._gradients)
        return output

    def _weights(self, theta: np.ndarray) -> list[np.ndarray]:
        # SGD moves one vector in place, and views of it stay current.
        if theta is not self._theta:
            self._theta, self._views = theta, self.architecture.split(theta)
        return self._views

    def _share(self, rows: int) -> float:
        return 1 / rows if self.loss.mean else 1.0

    def _cost(self, theta: np.ndarray) -> float:
        return 0.0 if self.penalty is None else float(theta @ (self.penalty * theta)) / 2

    def _penalty_gradient(self, theta: np.ndarray) -> np.ndarray:
        return np.zeros(len(theta), theta.dtype) if self.penalty is None else self.penalty * theta


def _penalty(architecture: Architecture, l2: float, scale: np.ndarray | float) -> np.ndarray:
    penalty = np.full(architecture.size, float(l2))
    matrices = architecture.split(penalty)
    matrices[0][: architecture.sizes[0]] = (np.sqrt(l2) / np.reshape(scale, (-1, 1))) ** 2
    if architecture.biases:
        for matrix in matrices:
            matrix[-1] = 0
    return penalty


def _blocks(rows: int) -> Iterator[slice]:
    return (slice(start, start + BLOCK_ROWS) for start in range(0, rows, BLOCK_ROWS))
