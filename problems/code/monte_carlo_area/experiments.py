"""How the error of a Monte Carlo area falls as the number of points grows."""

from dataclasses import dataclass

import numpy as np

from hwlib.solutions.monte_carlo_area import in_s

EXACT_AREA = np.pi / 16 + 3 / 8


@dataclass(frozen=True)
class ErrorCurves:
    """Root-mean-square errors in the area of S, one for each number of points in `sizes`."""

    sizes: np.ndarray
    uniform: np.ndarray
    sobol: np.ndarray

    @property
    def theory(self) -> np.ndarray:
        """√(A(1 − A)/B), the standard deviation of the estimate from uniform points."""
        return np.sqrt(EXACT_AREA * (1 - EXACT_AREA) / self.sizes)

    def slope(self, errors: np.ndarray) -> float:
        """The least-squares slope of log error against log B."""
        return float(np.polyfit(np.log(self.sizes), np.log(errors), 1)[0])


def error_curves(seed: int, repeats: int = 100, largest_power: int = 14) -> ErrorCurves:
    """Errors at B = 2⁴, 2⁵, …. Within a run, each estimate uses the first B of one sequence."""
    from scipy.stats import qmc

    rng = np.random.default_rng(seed)
    sizes = 2 ** np.arange(4, largest_power + 1)

    def squared_errors(points: np.ndarray) -> np.ndarray:
        hits_so_far = np.cumsum(in_s(*points.T))
        return (hits_so_far[sizes - 1] / sizes - EXACT_AREA) ** 2

    uniform = [squared_errors(rng.random((sizes[-1], 2))) for _ in range(repeats)]
    sobol = [squared_errors(qmc.Sobol(2, rng=rng).random(sizes[-1])) for _ in range(repeats)]
    return ErrorCurves(sizes, np.sqrt(np.mean(uniform, axis=0)), np.sqrt(np.mean(sobol, axis=0)))
