"""Watching training, checking gradients, and repeating the original's training."""

import functools
import pickle
from collections.abc import Callable
from typing import Any

import numpy as np

from hwlib.optim import numerical_gradient
from hwlib.solutions.descent_methods import sgd
from hwlib.solutions.spiral_network import (
    descend,
    flatten,
    forward,
    gradients,
    objective,
    unflatten,
)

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
    shapes = [W.shape for W, _ in layers]

    def gradient(theta: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return flatten(gradients(unflatten(theta, shapes), X[rows], Y[rows], l2))

    path = sgd(gradient, flatten(layers), len(X), B, alphas, seed)
    return [objective(unflatten(theta, shapes), X, Y, l2) for theta in path]


def check_gradient(
    layers: list, X: np.ndarray, Y: np.ndarray, l2: float
) -> tuple[np.ndarray, np.ndarray]:
    """For each weight and bias: the gap to central differences, and if they met a kink."""
    theta, shapes = flatten(layers), [W.shape for W, _ in layers]

    def f(theta: np.ndarray) -> float:
        return objective(unflatten(theta, shapes), X, Y, l2)

    def units_on(theta: np.ndarray) -> np.ndarray:
        return np.hstack(forward(unflatten(theta, shapes), X)[0][1:]) > 0

    gaps = np.abs(flatten(gradients(layers, X, Y, l2)) - numerical_gradient(f, theta, NUDGE))
    nudges = NUDGE * np.eye(len(theta))
    return gaps, np.array([(units_on(theta + h) != units_on(theta - h)).any() for h in nudges])


def train_as_published(X: np.ndarray, Y: np.ndarray, shapes: list, seed: int) -> dict[float, list]:
    """For each published λ: 1,500 steps of 0.1 from standard normal weights and biases."""
    theta = np.random.default_rng(seed).normal(size=sum((m + 1) * k for m, k in shapes))
    # Single precision takes half the time, and two digits are all that is compared.
    start = unflatten(theta.astype(np.float32), shapes)
    X, Y = X.astype(np.float32), Y.astype(np.float32)
    return {l2: descend(start, X, Y, l2, [0.1] * 1500) for l2 in PUBLISHED}
