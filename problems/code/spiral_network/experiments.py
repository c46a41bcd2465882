"""Watching training, checking gradients, and repeating the original's training."""

import copy

import numpy as np

from hwlib.solutions.spiral_network import forward, gradients, objective, predict, train

# The original project's training accuracy for each λ.
PUBLISHED = {0.0: 0.924, 0.005: 0.900, 0.01: 0.880, 0.1: 0.744}
NUDGE = 1e-5


def accuracy(layers: list, X: np.ndarray, y: np.ndarray) -> float:
    """The share of the points that the network gets right."""
    return float(np.mean(predict(layers, X) == y))


def history(
    layers: list, X: np.ndarray, Y: np.ndarray, l2: float, alphas: np.ndarray, B: int, seed: int
) -> list[float]:
    """The objective at the start, and after each epoch."""
    rng = np.random.default_rng(seed)  # passed as the seed, it carries on from epoch to epoch
    values = [objective(layers, X, Y, l2)]
    for alpha in alphas:
        layers = train(layers, X, Y, l2, [alpha], B, rng)
        values.append(objective(layers, X, Y, l2))
    return values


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
    for layer, pair in enumerate(gradients(layers, X, Y, l2)):
        for part, slopes in enumerate(pair):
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
    start = [(W.astype(np.float32), b.astype(np.float32)) for W, b in pairs]
    X, Y = X.astype(np.float32), Y.astype(np.float32)
    return {l2: train(start, X, Y, l2, [0.1] * 1500, len(X), seed) for l2 in PUBLISHED}
