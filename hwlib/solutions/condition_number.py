"""The condition number of f(x) = ½xᵀHx, and what it costs gradient descent."""

import numpy as np


def hessian(epsilon):
    return np.array([[1, 1 - epsilon], [1 - epsilon, 1]])


def eigenvalues(epsilon):
    """Those of the Hessian, the smaller first."""
    return np.sort([epsilon, 2 - epsilon])


def condition_number(epsilon):
    """The largest eigenvalue over the smallest, ignoring their signs."""
    sizes = np.abs(eigenvalues(epsilon))
    return sizes.max() / sizes.min() if sizes.min() > 0 else np.inf


def descend(H, x, alpha, steps):
    """The path of gradient descent from x, a row for each point."""
    path = [x]
    for _ in range(steps):
        x = x - alpha * H @ x
        path.append(x)
    return np.array(path)


if __name__ == "__main__":
    epsilon = 0.1
    print("eigenvalues", eigenvalues(epsilon))
    print("kappa", round(condition_number(epsilon), 6))
    path = descend(hessian(epsilon), np.array([-2, 1]), alpha=1, steps=100)
    print("rate", np.linalg.norm(path[-1]) / np.linalg.norm(path[-2]))
