"""The categorical distribution as an exponential family. Classes are 1, ..., k."""

import numpy as np

from hwlib.solutions.forest_types import softmax


def T(y, k):
    """A row for each outcome: the indicators of classes 1, ..., k - 1."""
    return np.eye(k)[y - 1, :-1]


def natural_parameter(phi):
    """The log-odds of each class against the last."""
    return np.log(phi[:-1] / phi[-1])


def pad(eta):
    """Append the last class's score, 0, to a vector or to each row."""
    return np.insert(eta, eta.shape[-1], 0, axis=-1)


def a(eta):
    """log(1 + sum(exp(eta))), in a form that cannot overflow."""
    return np.logaddexp.reduce(pad(eta), axis=-1)


def response(eta):
    """All k probabilities."""
    return softmax(pad(eta))


def log_likelihood(theta, X, y):
    """Row i of theta holds the weights of class i, for i < k."""
    eta = X @ theta.T
    return np.sum(eta * T(y, len(theta) + 1)) - np.sum(a(eta))


def gradient(theta, X, y):
    """The gradient of log_likelihood, in the shape of theta."""
    R = T(y, len(theta) + 1) - response(X @ theta.T)[:, :-1]
    return R.T @ X


if __name__ == "__main__":
    eta = natural_parameter(np.array([0.13, 0.49, 0.38]))
    print("eta", eta, "a", a(eta))
    print("phi", response(np.array([0.5, -0.2])))
    theta = np.array([[0.6, -0.3], [0.9, 0.5]])
    X = np.array([[1, -1], [1, -2], [1, 2], [1, -2], [1, 1], [1, 0]])
    y = np.array([2, 3, 2, 1, 3, 2])
    print("log-likelihood", log_likelihood(theta, X, y))
    print(gradient(theta, X, y))
