"""A ReLU network, trained by backpropagation."""

import numpy as np


def initialise(shapes, seed):
    """The layers: a list of pairs (W, b), each with m inputs and k units."""
    rng = np.random.default_rng(seed)
    return [(rng.normal(0, np.sqrt(2 / m), (m, k)), np.zeros(k)) for m, k in shapes]


def forward(layers, X):
    """Each layer's input A, and the last layer's scores Z."""
    inputs, A = [], X
    for W, b in layers:
        inputs.append(A)
        Z = A @ W + b
        A = np.maximum(Z, 0)
    return inputs, Z


def softmax(Z):
    E = np.exp(Z - Z.max(axis=1, keepdims=True))  # shifted, so it cannot overflow
    return E / E.sum(axis=1, keepdims=True)


def objective(layers, X, Y, l2):
    _, Z = forward(layers, X)
    log_P = Z - np.logaddexp.reduce(Z, axis=1, keepdims=True)  # z - log(sum(e^z))
    penalty = l2 / 2 * sum(np.sum(W**2) for W, b in layers)
    return -np.sum(Y * log_P) / len(X) + penalty


def backpropagate(layers, inputs, delta, l2):
    """Each layer's (df/dW, df/db), from the last layer's error delta."""
    slopes = []
    for layer in reversed(range(len(layers))):
        A, (W, _) = inputs[layer], layers[layer]
        dW = A.T @ delta + l2 * W
        db = delta.sum(axis=0)
        slopes.insert(0, (dW, db))
        if layer > 0:
            delta = (delta @ W.T) * (A > 0)
    return slopes


def gradients(layers, X, Y, l2):
    inputs, Z = forward(layers, X)
    return backpropagate(layers, inputs, (softmax(Z) - Y) / len(X), l2)


def step(layers, X, Y, l2, alpha):
    slopes, moved = gradients(layers, X, Y, l2), []
    for (W, b), (dW, db) in zip(layers, slopes, strict=True):
        moved.append((W - alpha * dW, b - alpha * db))
    return moved


def train(layers, X, Y, l2, alphas, B, seed):
    """An epoch for each step size in alphas. B = n is full-batch descent."""
    rng, n = np.random.default_rng(seed), len(X)
    for alpha in alphas:
        order = rng.permutation(n)
        for first in range(0, n, B):
            rows = order[first : first + B]
            layers = step(layers, X[rows], Y[rows], l2, alpha)
    return layers


def predict(layers, X):
    _, Z = forward(layers, X)
    return Z.argmax(axis=1) + 1  # classes count from 1


def fresh_points(n, K, s, seed):
    rng = np.random.default_rng(seed)
    y, r = rng.integers(1, K + 1, n), rng.random(n)
    t = 2 * np.pi * (y + r) / K + rng.normal(0, s, n)
    return np.column_stack([r * np.sin(t), r * np.cos(t)]), y


if __name__ == "__main__":
    data = np.loadtxt("spirals.csv", delimiter=",", skiprows=1, encoding="utf-8")
    X, y = data[:, :2], data[:, 2].astype(int)
    Y = np.eye(5)[y - 1]
    X_test, y_test = fresh_points(50_000, K=5, s=0.35, seed=2022)
    start = initialise([(2, 100), (100, 100), (100, 5)], seed=2020)
    for name, B, T in [("Full batch", 500, 500), ("SGD", 32, 300)]:
        alphas = 0.5 * (1 - np.arange(T) / T)
        layers = train(start, X, Y, l2=0.001, alphas=alphas, B=B, seed=2020)
        print(f"{name}: {np.mean(predict(layers, X_test) == y_test):.1%} right")
