"""Runs down the valley, for the chapter's figures and tables."""

import numpy as np

from hwlib.solutions.condition_number import descend, eigenvalues, hessian

# It lies on neither eigenvector, so both eigenvalues show in the path.
START = np.array([-2.0, 1.0])
# The eigenvectors: along the floor of the valley, and across it.
Q = np.array([[1, -1], [1, 1]]).T / np.sqrt(2)
# A run has arrived when this share of its distance from the minimum is left.
ARRIVED = 1e-3


def descent_path(epsilon: float, steps: int, alpha: float = 1) -> np.ndarray:
    return descend(hessian(epsilon), START, alpha, steps)


def momentum_path(epsilon: float, steps: int) -> np.ndarray:
    """Descent with momentum, at the best α and β for this valley."""
    least, greatest = eigenvalues(epsilon)
    root = (np.sqrt(greatest / least) - 1) / (np.sqrt(greatest / least) + 1)
    alpha, beta = (1 - root) ** 2 / least, root**2
    H, path = hessian(epsilon), [START, START]
    for _ in range(steps):
        before, x = path[-2:]
        path.append(x - alpha * H @ x + beta * (x - before))
    return np.array(path[1:])


def distances(path: np.ndarray) -> np.ndarray:
    """How far each point is from the minimum, as a share of how far the first is."""
    return np.linalg.norm(path, axis=1) / np.linalg.norm(path[0])


def steps_to_arrive(path: np.ndarray) -> int:
    return int(np.flatnonzero(distances(path) <= ARRIVED)[0])
