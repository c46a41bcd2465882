"""A ReLU network, trained by backpropagation."""

import numpy as np

from hwlib.solutions.descent_methods import sgd
from hwlib.solutions.forest_types import softmax


def initialise(shapes, seed):
    """A row (W, b) for each layer."""
    normal = np.random.default_rng(seed).normal
    pairs = [(normal(0, np.sqrt(2 / m), (m, k)), np.zeros(k)) for m, k in shapes]
    return np.fromiter(pairs, (object, 2))  # arithmetic acts on every W and b


def forward(layers, X):
    """Each layer's input A, and the last layer's scores Z."""
    inputs, A = [], X
    for W, b in layers:
        inputs.append(A)
        Z = A @ W + b
        A = np.maximum(Z, 0)
    return inputs, Z


def objective(layers, X, Y, l2):
    _, Z = forward(layers, X)
    log_P = Z - np.logaddexp.reduce(Z, axis=1, keepdims=True)
    penalty = l2 / 2 * sum(np.sum(W**2) for W, _ in layers)
    return -np.sum(Y * log_P) / len(X) + penalty


def backpropagate(layers, inputs, delta, l2):
    """Each layer's (df/dW, df/db), from the last one's error."""
    slopes = np.empty((len(layers), 2), object)
    for layer in reversed(range(len(layers))):
        W, _ = layers[layer]  # (m, k)
        A = inputs[layer]  # (n, m), and delta is (n, k)
        dW = A.T @ delta + l2 * W  # (m, k)
        db = delta.sum(axis=0)  # (k,)
        slopes[layer] = dW, db
        if layer > 0:
            delta = (delta @ W.T) * (A > 0)  # (n, m)
    return slopes


def gradients(layers, X, Y, l2):
    inputs, Z = forward(layers, X)
    return backpropagate(layers, inputs, (softmax(Z) - Y) / len(X), l2)


def descend(layers, X, Y, l2, alphas):
    for alpha in alphas:
        layers = layers - alpha * gradients(layers, X, Y, l2)
    return layers


def predict(layers, X):
    _, Z = forward(layers, X)
    return Z.argmax(axis=1) + 1  # classes count from 1


def accuracy(layers, X, y):
    return np.mean(predict(layers, X) == y)


def fresh_points(n, K, s, seed):
    rng = np.random.default_rng(seed)
    y, r = rng.integers(1, K + 1, n), rng.random(n)
    t = 2 * np.pi * (y + r) / K + rng.normal(0, s, n)
    return np.column_stack([r * np.sin(t), r * np.cos(t)]), y


def descend_in_batches(layers, X, Y, l2, alphas, B, seed):
    def gradient(layers, rows):
        return gradients(layers, X[rows], Y[rows], l2)

    return sgd(gradient, layers, len(X), B, alphas, seed)[-1]


if __name__ == "__main__":
    data = np.loadtxt("spirals.csv", delimiter=",", skiprows=1, encoding="utf-8")
    X, Y = data[:, :2], np.eye(5)[data[:, 2].astype(int) - 1]
    start = initialise([(2, 100), (100, 100), (100, 5)], seed=2020)
    alphas = 0.5 * (1 - np.arange(500) / 500)
    full = descend(start, X, Y, 0.001, alphas)
    batched = descend_in_batches(start, X, Y, 0.001, alphas, B=32, seed=2020)
    test = fresh_points(50_000, K=5, s=0.35, seed=2022)
    print(f"Full batch {accuracy(full, *test):.1%}")
    print(f"SGD {accuracy(batched, *test):.1%}")
