"""Watching training, checking gradients, and repeating the original's training."""

import copy
import functools
import pickle
from collections.abc import Callable
from typing import Any

import numpy as np

from hwlib.solutions.descent_methods import sgd
from hwlib.solutions.spiral_network import descend, forward, gradients, objective

# The original project's training accuracy for each λ.
PUBLISHED = {0.0: 0.924, 0.005: 0.900, 0.01: 0.880, 0.1: 0.744}
NUDGE = 1e-5


def remembered(train: Callable[..., list]) -> Callable[..., list]:
    """`train`, run once for each set of arguments. `functools.cache` cannot take arrays."""
    networks: dict[bytes, list] = {}

    @functools.wraps(train)
    def recall(*arguments: Any) -> list:
        key = pickle.dumps(arguments)
        if key not in networks:
            networks[key] = train(*arguments)
        return networks[key]

    return recall


def full_batch_history(
    layers: list, X: np.ndarray, Y: np.ndarray, l2: float, alphas: np.ndarray
) -> list[float]:
    """The objective at the start, and after each step."""
    history = [objective(layers, X, Y, l2)]
    for alpha in alphas:
        layers = descend(layers, X, Y, l2, [alpha])
        history.append(objective(layers, X, Y, l2))
    return history


def sgd_history(
    layers: list, X: np.ndarray, Y: np.ndarray, l2: float, alphas: np.ndarray, B: int, seed: int
) -> list[float]:
    """The objective at the start, and after each epoch."""

    def gradient(layers: list, rows: np.ndarray) -> np.ndarray:
        return gradients(layers, X[rows], Y[rows], l2)

    return [objective(at, X, Y, l2) for at in sgd(gradient, layers, len(X), B, alphas, seed)]


def check_gradient(
    layers: list, X: np.ndarray, Y: np.ndarray, l2: float
) -> tuple[np.ndarray, np.ndarray]:
    """For each weight and bias: the gap to central differences, and if they met a kink."""

    def nudged(layer: int, part: int, entry: tuple, by: float) -> tuple[float, np.ndarray]:
        """The objective, and which units are on."""
        moved = copy.deepcopy(layers)
        moved[layer][part][entry] += by
        return objective(moved, X, Y, l2), np.hstack(forward(moved, X)[0][1:]) > 0

    gaps, kinked = [], []
    for (layer, part), slopes in np.ndenumerate(gradients(layers, X, Y, l2)):
        for entry, slope in np.ndenumerate(slopes):
            above, on_above = nudged(layer, part, entry, NUDGE)
            below, on_below = nudged(layer, part, entry, -NUDGE)
            gaps.append(abs(slope - (above - below) / (2 * NUDGE)))
            kinked.append((on_above != on_below).any())
    return np.array(gaps), np.array(kinked)


def train_as_published(X: np.ndarray, Y: np.ndarray, shapes: list, seed: int) -> dict[float, list]:
    """For each published λ: 1,500 steps of 0.1 from standard normal weights and biases."""
    normal = np.random.default_rng(seed).normal
    pairs = [(normal(size=(m, k)), normal(size=k)) for m, k in shapes]
    # Single precision takes half the time, and two digits are all that is compared.
    start = np.fromiter(((np.float32(W), np.float32(b)) for W, b in pairs), (object, 2))
    X, Y = X.astype(np.float32), Y.astype(np.float32)
    return {l2: descend(start, X, Y, l2, [0.1] * 1500) for l2 in PUBLISHED}
