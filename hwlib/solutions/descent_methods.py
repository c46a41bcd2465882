"""Three ways to minimise the multinomial loss."""

import numpy as np

from hwlib.rrandom import RRandom
from hwlib.solutions.forest_types import error, gradient, loss, objective
from hwlib.solutions.logistic_newton import backtrack, design, newton


def curvature_bound(X):
    """L, which no curvature of the loss exceeds."""
    return np.linalg.eigvalsh(X.T @ X / len(X)).max() / 2


def gradient_descent(gradient, theta, alpha, steps):
    """Every point visited, from theta on."""
    path = [theta]
    for _ in range(steps):
        theta = theta - alpha * gradient(theta)
        path.append(theta)
    return path


def damped_newton(X, Y, theta, rho, c, steps=100):
    """Newton's path from theta, with backtracking."""

    def search(f, theta, p, g):
        return backtrack(f, theta, p, g, rho, c)

    f, derivatives = objective(X, Y)  # loss, and (gradient, hessian), given theta
    return newton(f, derivatives, theta, search, steps=steps)


def sgd(gradient, theta, n, B, alphas, seed):
    """An epoch for each step size in alphas. Returns theta, epoch by epoch."""
    stream, path = RRandom(seed), [theta]
    for alpha in alphas:
        order = stream.sample(n, n)  # 0, ..., n - 1, shuffled as R would
        for first in range(0, n, B):
            rows = order[first : first + B]
            theta = theta - alpha * gradient(theta, rows)
        path.append(theta)
    return path


if __name__ == "__main__":
    train, test = (
        np.loadtxt(name, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
        for name in ("descent-methods-training.csv", "descent-methods-test.csv")
    )
    y, raw = train[:, 0].astype(int), train[:, 1:]
    X, X_test = design(raw, raw), design(test[:, 1:], raw)
    Y = np.eye(y.max() + 1)[y]
    zero, L = np.zeros(y.max() * X.shape[1]), curvature_bound(X)

    def g(theta, rows=slice(None)):
        return gradient(theta, X[rows], Y[rows])

    bad = zero.copy()
    bad[:: X.shape[1]] = 4  # intercepts
    paths = {
        "Gradient descent": gradient_descent(g, zero, 1 / L, steps=1000),
        "Newton": damped_newton(X, Y, zero, rho=0.5, c=1e-4),
        "Bad start": damped_newton(X, Y, bad, rho=0.5, c=1e-4, steps=1),
    }
    for B in (1, 16, 32):
        paths[f"SGD, B = {B}"] = sgd(g, zero, len(X), B, [0.1] * 50, seed=1)
    for name, (*_, theta) in paths.items():
        wrong = error(theta, X_test, test[:, 0])  # the share misclassified
        print(f"{name}: loss {loss(theta, X, Y):.6f}, test error {wrong:.1%}")
        print(theta.reshape(-1, X.shape[1]).T.round(2))
