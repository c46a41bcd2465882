"""The runs that the chapter on descent methods draws, beyond those that the problem asks for."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hwlib.solutions.descent_methods import curvature_bound, gradient_descent, sgd
from hwlib.solutions.forest_types import fit, gradient, objective, penalty_matrix

Path = Sequence[np.ndarray]
Loss = Callable[[np.ndarray], float]


class Curve(NamedTuple):
    """A run's height at each of some steps, or amounts of work."""

    x: np.ndarray
    values: np.ndarray


def curve(f: Loss, path: Path, cost: float = 1) -> Curve:
    """f after up to 100 of the steps, spread evenly in the logarithm. Each step has a `cost`."""
    steps = np.unique(np.geomspace(1, len(path) - 1, 100).round().astype(int))
    return Curve(cost * steps, np.array([f(path[step]) for step in steps]))


def newton_cost(n: int, m: int) -> float:
    """The multiplications of a Newton step, as a multiple of a gradient's 2nm."""
    return 1 + (n * m**2 / 2 + m**3 / 6) / (2 * n * m)


def newton_move(derivatives: Callable, theta: np.ndarray) -> np.ndarray:
    """The full Newton step from theta."""
    g, H = derivatives(theta)
    return np.linalg.lstsq(H, -g, rcond=None)[0]


def race(
    X: np.ndarray, Y: np.ndarray, l2: float, steps: int, B: int, alphas: list[float], seed: int
) -> tuple[float, dict[str, Curve]]:
    """The least penalised objective, and each method's height above it against its work."""
    R, newton = penalty_matrix(X, Y, l2), fit(X, Y, l2)
    f, zero = objective(X, Y, l2)[0], newton[0]
    least = f(newton[-1])

    def g(theta: np.ndarray, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        return gradient(theta, X[rows], Y[rows]) + R @ theta

    def excess(path: Path, cost: float = 1) -> Curve:
        return curve(lambda theta: f(theta) - least, path, cost)

    return least, {
        "Newton": excess(newton, newton_cost(len(X), len(zero))),
        "Gradient descent": excess(gradient_descent(g, zero, 1 / (curvature_bound(X) + l2), steps)),
        "SGD": excess(sgd(g, zero, len(X), B, alphas, seed)),
    }


def first_within(racers: Mapping[str, Curve], gap: float) -> list[str]:
    """The methods that get down to `gap` with the least work, named as in a sentence."""
    in_prose = {"Newton": "Newton's method", "Gradient descent": "gradient descent"}
    work = {name: min(run.x[run.values <= gap], default=np.inf) for name, run in racers.items()}
    return [in_prose.get(name, name) for name in work if work[name] == min(work.values())]
