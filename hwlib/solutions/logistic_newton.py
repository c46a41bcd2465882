"""Logistic regression by Newton's method, with or without a penalty."""

import numpy as np

from hwlib.solutions.xor_network import sigmoid


def design(raw, fitted):
    """A column of ones, then `raw` standardised by the rows `fitted`."""
    sd = np.where(np.ptp(fitted, axis=0) > 0, fitted.std(axis=0), 1)
    return np.column_stack([np.ones(len(raw)), (raw - fitted.mean(axis=0)) / sd])


def loss(theta, X, y, l2=0):
    """The mean loss, plus the penalty on the weights theta[1:]."""
    eta, w = X @ theta, theta[1:]
    return np.mean(np.logaddexp(0, eta) - y * eta) + l2 / 2 * w @ w


def derivatives(theta, X, y, l2=0):
    """The gradient and the Hessian of `loss`."""
    n, J = len(y), np.diag(np.arange(len(theta)) > 0)
    mu = sigmoid(X @ theta)
    g = X.T @ (mu - y) / n + l2 * J @ theta
    H = X.T * (mu * (1 - mu)) @ X / n + l2 * J
    return g, H


def backtrack(f, theta, p, g, rho=0.5, c=1e-4):
    """The first step size of 1, rho, rho², ... that lowers f enough along p."""
    alpha, height = 1.0, f(theta)
    while f(theta + alpha * p) > height + c * alpha * g @ p:
        alpha = rho * alpha
    return alpha


def newton(f, derivatives, theta, search=backtrack, tau=1e-8, steps=100):
    """Minimise f from theta. Returns every point visited; the last is the fit."""
    path = [theta]
    for _ in range(steps):
        g, H = derivatives(theta)
        p = np.linalg.lstsq(H, -g, rcond=None)[0]  # solves H p = -g
        theta = theta + search(f, theta, p, g) * p
        path.append(theta)
        if -g @ p / 2 <= tau:
            break
    return path


def fit(X, y, l2=0):
    """Newton's path for logistic regression, from zero."""
    return newton(
        lambda theta: loss(theta, X, y, l2),
        lambda theta: derivatives(theta, X, y, l2),
        np.zeros(X.shape[1]),
    )


def mistakes(theta, X, y):
    """How many rows the classifier gets wrong."""
    return int(np.sum((X @ theta > 0) != y))


def cross_validate(raw, y, fold):
    """The mistakes in each fold, by the model fitted to the other folds."""
    counts = []
    for k in np.unique(fold):
        out = fold == k
        X = design(raw, raw[~out])
        theta = fit(X[~out], y[~out])[-1]
        counts.append(mistakes(theta, X[out], y[out]))
    return counts


if __name__ == "__main__":
    train, test = (
        np.loadtxt(name, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
        for name in ("logistic-train.csv", "logistic-test.csv")
    )
    rows, n = np.vstack([train, test]), len(train)
    y, fold, raw = rows[:, 0], rows[:, 1], rows[:, 2:]
    X = design(raw, raw)
    print("Log-likelihood:", -len(y) * loss(fit(X, y)[-1], X, y))
    print("Mistakes in each fold:", cross_validate(raw, y, fold))
    X, l2 = design(raw, raw[:n]), 0.01
    path = fit(X[:n], y[:n], l2)
    for theta in path:
        print(f"Penalised objective: {loss(theta, X[:n], y[:n], l2):.6f}")
    print("Test mistakes:", mistakes(path[-1], X[n:], y[n:]))
