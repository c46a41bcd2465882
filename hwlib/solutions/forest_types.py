"""Multinomial logistic regression by Newton's method, with class 0 as reference."""

import numpy as np

from hwlib.solutions.logistic_newton import design, newton


def softmax(eta):
    """Each row of scores as probabilities. The shift prevents overflow."""
    e = np.exp(eta - eta.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


def scores(theta, X):
    """A column of scores for each class; those of class 0 are zero."""
    return X @ np.vstack([np.zeros(X.shape[1]), theta.reshape(-1, X.shape[1])]).T


def loss(theta, X, Y):
    """The mean loss. Y[i, k] is 1 if row i is of class k, and otherwise 0."""
    eta = scores(theta, X)
    return np.mean(np.logaddexp.reduce(eta, axis=1) - np.sum(Y * eta, axis=1))


def gradient(theta, X, Y):
    """The blocks g_1, ..., g_{K-1}, end to end."""
    P = softmax(scores(theta, X))
    return ((P - Y).T @ X / len(X))[1:].ravel()


def hessian(theta, X):
    """The blocks H_jk, for j and k from 1 to K - 1."""
    P = softmax(scores(theta, X))

    def block(j, k):
        return X.T * (P[:, j] * ((j == k) - P[:, k])) @ X / len(X)

    classes = range(1, P.shape[1])
    return np.block([[block(j, k) for k in classes] for j in classes])


def penalty_matrix(X, Y, l2):
    """R, such that the penalty is theta @ R @ theta / 2."""
    K, J = Y.shape[1], np.diag(np.arange(X.shape[1]) > 0)
    return l2 * np.kron(np.eye(K - 1) - 1 / K, J)


def objective(X, Y, l2=0):
    """Two functions of theta: the penalised loss, and its g and H."""
    R = penalty_matrix(X, Y, l2)
    return (
        lambda theta: loss(theta, X, Y) + theta @ R @ theta / 2,
        lambda theta: (gradient(theta, X, Y) + R @ theta, hessian(theta, X) + R),
    )


def fit(X, Y, l2=0):
    """Newton's path from zero."""
    return newton(*objective(X, Y, l2), np.zeros((Y.shape[1] - 1) * X.shape[1]))


def error(theta, X, y):
    """The share of rows whose highest score is not that of their class y."""
    return np.mean(scores(theta, X).argmax(axis=1) != y)


def held_out_loss(raw, Y, fold, l2):
    """The mean loss of the rows, each by the model fitted to the other folds."""
    total = 0
    for k in np.unique(fold):
        out = fold == k
        X = design(raw, raw[~out])
        theta = fit(X[~out], Y[~out], l2)[-1]
        total += out.sum() * loss(theta, X[out], Y[out])
    return total / len(Y)


if __name__ == "__main__":
    train, test = (
        np.loadtxt(name, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
        for name in ("forest-types-training.csv", "forest-types-test.csv")
    )
    y, fold, raw = train[:, 0].astype(int), train[:, 1], train[:, 2:]
    X, X_test = design(raw, raw), design(test[:, 1:], raw)
    Y = np.eye(y.max() + 1)[y]
    grid = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]
    held_out = {l2: held_out_loss(raw, Y, fold, l2) for l2 in grid}
    print(f"Loss after three steps: {loss(fit(X, Y)[:4][-1], X, Y):.6f}")
    print(f"Held-out loss at lambda 0.01: {held_out[0.01]:.4f}")
    for l2 in (0, 0.01, min(grid, key=lambda l2: held_out[l2])):
        theta, (f, _) = fit(X, Y, l2)[-1], objective(X, Y, l2)
        wrong = error(theta, X_test, test[:, 0])
        print(f"lambda {l2}: objective {f(theta):.6f}, test error {wrong:.1%}")
    print(theta.reshape(-1, X.shape[1]).T.round(2))
