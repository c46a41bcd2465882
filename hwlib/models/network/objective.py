"""A network's loss and penalty as a function of one flat vector, for the optimisers."""

from collections.abc import Sequence

import numpy as np

from hwlib.models.softmax import log_softmax
from hwlib.solutions.forest_types import softmax
from hwlib.solutions.spiral_network import backpropagate, forward

# Each layer's (inputs, units), and each layer's (weights, biases).
Shapes = Sequence[tuple[int, int]]
Layers = Sequence[tuple[np.ndarray, np.ndarray]]

# Rows pass through in blocks of this many, so memory does not grow with the data.
BLOCK_ROWS = 1000


def flatten(layers: Layers) -> np.ndarray:
    """Every layer's weights and then its biases, end to end."""
    return np.concatenate([part.ravel() for layer in layers for part in layer])


def unflatten(theta: np.ndarray, shapes: Shapes) -> Layers:
    """The layers that `flatten` laid end to end, as views of `theta`."""
    layers = []
    for m, k in shapes:
        W, theta = theta[: m * k], theta[m * k :]
        b, theta = theta[:k], theta[k:]
        layers.append((W.reshape(m, k), b))
    return layers


def scores(layers: Layers, X: np.ndarray) -> np.ndarray:
    """The last layer's sums, rows × classes."""
    return np.vstack([forward(layers, block)[1] for block in _blocks(X)])


def cross_entropy(Z: np.ndarray, y: np.ndarray) -> float:
    """−Σ log softmax(zᵢ)[yᵢ], for scores Z (n × K) and classes y in 0…K − 1."""
    return -float(log_softmax(Z)[np.arange(len(y)), y].sum(dtype=float))


class NetworkObjective:
    """f(θ) = mean cross-entropy + ½ Σ λⱼθⱼ², where λⱼ is `l2` for a weight and 0 for a bias.

    If X's columns were divided by `scale`, the penalty still applies to the weights of the
    undivided columns. Sums are done in X's precision.
    """

    def __init__(
        self,
        shapes: Shapes,
        X: np.ndarray,
        y: np.ndarray,
        l2: float = 0.0,
        scale: np.ndarray | float = 1.0,
    ) -> None:
        self.shapes, self.X, self.y, self.rows = shapes, X, y, len(X)
        roots = [(np.full((m, k), np.sqrt(l2)), np.zeros(k)) for m, k in shapes]
        roots[0][0][:] /= np.reshape(scale, (-1, 1))
        self.penalty = (flatten(roots) ** 2).astype(X.dtype)

    def value(self, theta: np.ndarray) -> float:
        """f(θ), by a forward pass alone."""
        return self._value(theta, scores(unflatten(theta, self.shapes), self.X))

    def mean_loss(self, theta: np.ndarray, rows: np.ndarray) -> float:
        """The mean cross-entropy of the rows numbered in `rows`."""
        Z = scores(unflatten(theta, self.shapes), self.X[rows])
        return cross_entropy(Z, self.y[rows]) / len(rows)

    def value_and_gradient(self, theta: np.ndarray) -> tuple[float, np.ndarray]:
        """f(θ) and ∇f(θ), over all the rows."""
        Z, gradient = self._propagate(theta, np.arange(self.rows))
        return self._value(theta, np.vstack(Z)), gradient

    def batch_gradient(self, theta: np.ndarray, batch: np.ndarray) -> np.ndarray:
        """An unbiased estimate of ∇f(θ), from the rows numbered in `batch`."""
        return self._propagate(theta, batch)[1]

    def _value(self, theta: np.ndarray, Z: np.ndarray) -> float:
        return cross_entropy(Z, self.y) / self.rows + float(theta @ (self.penalty * theta)) / 2

    def _propagate(self, theta: np.ndarray, batch: np.ndarray) -> tuple[list, np.ndarray]:
        """The batch's scores, block by block, and the gradient of its objective."""
        layers = unflatten(theta, self.shapes)
        block_scores, gradient = [], self.penalty * theta
        for rows in _blocks(batch):
            inputs, Z = forward(layers, self.X[rows])
            Y = self.y[rows, None] == np.arange(Z.shape[1])
            delta = (softmax(Z) - Y) / len(batch)
            gradient += flatten(backpropagate(layers, inputs, delta, l2=0))
            block_scores.append(Z)
        return block_scores, gradient


def _blocks(rows: np.ndarray) -> list[np.ndarray]:
    return [rows[first : first + BLOCK_ROWS] for first in range(0, len(rows) or 1, BLOCK_ROWS)]
