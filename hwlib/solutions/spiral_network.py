"""A ReLU network of any depth, trained by backpropagation, on the spirals."""

import numpy as np

from hwlib.solutions.descent_methods import sgd
from hwlib.solutions.forest_types import softmax


def fresh_points(n, K, s, seed):
    """n new points and their classes, from K arms with noise of SD s."""
    rng = np.random.default_rng(seed)
    y, r = rng.integers(1, K + 1, n), rng.random(n)
    t = 2 * np.pi * (y + r) / K + rng.normal(0, s, n)
    return np.column_stack([r * np.sin(t), r * np.cos(t)]), y


def initialise(shapes, seed):
    """A pair (W, b) for each layer, with m inputs and k units."""
    normal = np.random.default_rng(seed).normal
    return [(normal(0, np.sqrt(2 / m), (m, k)), np.zeros(k)) for m, k in shapes]


def forward(layers, X):
    """Each layer's input A, and the last layer's scores Z."""
    inputs, A = [], X
    for W, b in layers:
        inputs.append(A)
        Z = A @ W + b
        A = np.maximum(Z, 0)
    return inputs, Z


def objective(layers, X, Y, l2):
    """The mean cross-entropy plus the penalty."""
    _, Z = forward(layers, X)
    log_P = Z - np.logaddexp.reduce(Z, axis=1, keepdims=True)
    penalty = l2 / 2 * sum(np.sum(W**2) for W, _ in layers)
    return -np.sum(Y * log_P) / len(X) + penalty


def backpropagate(layers, inputs, delta, l2):
    """The list of (df/dW, df/db), from the last layer's error delta."""
    result = []
    for (W, _), A in zip(layers[::-1], inputs[::-1], strict=True):
        result.insert(0, (A.T @ delta + l2 * W, delta.sum(axis=0)))
        if len(result) < len(layers):  # there is a layer below
            delta = (delta @ W.T) * (A > 0)
    return result


def gradients(layers, X, Y, l2):
    """One pass forward, and one back."""
    inputs, Z = forward(layers, X)
    return backpropagate(layers, inputs, (softmax(Z) - Y) / len(X), l2)


def descend(layers, X, Y, l2, alphas):
    """A full-batch step for each alpha. Also returns f at every tenth step."""
    history = []
    for t, alpha in enumerate(alphas):
        if t % 10 == 0:
            history.append(objective(layers, X, Y, l2))
        pairs = zip(layers, gradients(layers, X, Y, l2), strict=True)
        layers = [(W - alpha * dW, b - alpha * db) for (W, b), (dW, db) in pairs]
    return layers, history


def predict(layers, X):
    """The class, counted from 1, with the highest score."""
    return forward(layers, X)[1].argmax(axis=1) + 1


def flatten(layers):
    """All the weights and biases in one vector."""
    return np.concatenate([part.ravel() for layer in layers for part in layer])


def unflatten(theta, shapes):
    """The layers again."""
    layers = []
    for m, k in shapes:
        block, theta = theta[: (m + 1) * k], theta[(m + 1) * k :]
        layers.append((block[:-k].reshape(m, k), block[-k:]))
    return layers


def descend_in_batches(layers, X, Y, l2, alphas, B, seed):
    """An epoch of SGD for each alpha. Also returns f at every tenth epoch."""
    shapes = [W.shape for W, _ in layers]

    def g(theta, rows):
        return flatten(gradients(unflatten(theta, shapes), X[rows], Y[rows], l2))

    path = sgd(g, flatten(layers), len(X), B, alphas, seed)
    path = [unflatten(theta, shapes) for theta in path]
    return path[-1], [objective(layers, X, Y, l2) for layers in path[::10]]


if __name__ == "__main__":
    data = np.loadtxt("spirals.csv", delimiter=",", skiprows=1, encoding="utf-8")
    X, y = data[:, :2], data[:, 2].astype(int)
    Y = np.eye(5)[y - 1]
    start = initialise([(2, 100), (100, 100), (100, 5)], seed=2020)
    X_test, y_test = fresh_points(50_000, K=5, s=0.35, seed=2022)
    alphas = 0.5 * (1 - np.arange(500) / 500)
    for name, (layers, _) in {
        "Full batch": descend(start, X, Y, 0.001, alphas),
        "SGD": descend_in_batches(start, X, Y, 0.001, alphas, B=32, seed=2020),
    }.items():
        print(f"{name}: {np.mean(predict(layers, X_test) == y_test):.1%} right")
