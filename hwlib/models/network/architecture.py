"""A network's shape: its weight matrices, their starting values, and its working arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike

from .activations import RELU, Activation
from .propagation import Layer, feedforward

# Rows pass through in blocks of this many, so memory does not grow with the data.
# Columns a power of two apart would compete for the same places in the cache.
BLOCK_ROWS = 1008
CACHE_LINE_BYTES = 64


@dataclass(frozen=True)
class Architecture:
    """The number of units in each layer, inputs first, and what the layers apply.

    `output=None` leaves the last layer's sums as they are: the scores of a softmax.
    With `biases`, each weight matrix has one more row, the last, which holds them.
    """

    sizes: tuple[int, ...]
    hidden: Activation = RELU
    output: Activation | None = None
    biases: bool = True

    @cached_property
    def shapes(self) -> list[tuple[int, int]]:
        """The shape of each weight matrix."""
        return [(inputs + self.biases, units) for inputs, units in pairwise(self.sizes)]

    @cached_property
    def size(self) -> int:
        """The number of weights and biases."""
        return sum(rows * columns for rows, columns in self.shapes)

    def split(self, theta: np.ndarray) -> list[np.ndarray]:
        """The weight matrices, as views of the flat vector that an optimiser moves."""
        matrices, end = [], 0
        for shape in self.shapes:
            start, end = end, end + shape[0] * shape[1]
            matrices.append(theta[start:end].reshape(shape))
        return matrices

    def join(self, weights: Sequence[np.ndarray]) -> np.ndarray:
        """One flat vector from the weight matrices. Raises ValueError on a wrong shape."""
        shapes = [np.shape(W) for W in weights]
        if shapes != self.shapes:
            raise ValueError(f"The weights have shapes {shapes}; give shapes {self.shapes}.")
        return np.concatenate([np.ravel(W) for W in weights])

    def layers(self, rows: int, dtype: DTypeLike = float) -> list[Layer]:
        """Working arrays for `rows` observations, to be reused by pass after pass."""
        # Stored by columns, the outputs are one block of memory beside the column of ones.
        values = [_ones(rows, size + self.biases, dtype) for size in self.sizes]
        outputs = [A[:, :size] for A, size in zip(values[1:], self.sizes[1:], strict=True)]
        activations = [self.hidden] * (len(self.sizes) - 2) + [self.output]
        return [
            Layer(activation, inputs, A, _ones(rows, A.shape[1], dtype))
            for activation, inputs, A in zip(activations, values[:-1], outputs, strict=True)
        ]

    def outputs(self, weights: Sequence[np.ndarray], X: np.ndarray) -> np.ndarray:
        """The last layer's output for each row of X, in a new array."""
        result = np.empty((len(X), self.sizes[-1]), X.dtype, order="F")
        layers: list[Layer] = []
        for start in range(0, len(X), BLOCK_ROWS):
            block = X[start : start + BLOCK_ROWS]
            if start == 0 or len(block) < BLOCK_ROWS:
                layers = self.layers(len(block), X.dtype)
            result[start : start + BLOCK_ROWS] = feedforward(weights, layers, block)
        return result


def _ones(rows: int, columns: int, dtype: DTypeLike) -> np.ndarray:
    """Stored by columns from the start of a cache line, so that no wide load straddles two."""
    memory = np.ones(rows * columns + CACHE_LINE_BYTES, dtype)
    first = -memory.ctypes.data % CACHE_LINE_BYTES // memory.itemsize
    return memory[first : first + rows * columns].reshape((rows, columns), order="F")


def he_start(network: Architecture, seed: int) -> list[np.ndarray]:
    """Normal weights of variance 2/inputs, which keep a ReLU signal at one size.

    The last layer starts at zero, so every class starts level, whatever its name.
    """
    rng = np.random.default_rng(seed)
    *hidden, last = network.shapes
    weights = [rng.normal(0, np.sqrt(2 / shape[0]), shape) for shape in hidden]
    return [*weights, np.zeros(last)]
