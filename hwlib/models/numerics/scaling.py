"""Column scaling: z = (x − centre) / scale, and the way back for coefficients."""

from dataclasses import dataclass
from typing import Self

import numpy as np

ROWS_FOR_MEDIANS = 5_000


@dataclass(frozen=True, eq=False)
class Scaling:
    """A `centre` and a `scale` for each column."""

    centre: np.ndarray
    scale: np.ndarray

    @classmethod
    def robust(cls, X: np.ndarray, centred: bool = True) -> Self:
        """By each column's median and typical deviation, which a few wild values cannot move."""
        sample = X[:: 1 + len(X) // ROWS_FOR_MEDIANS].astype(float)
        centre = np.median(sample, axis=0) if centred else np.zeros(X.shape[1])
        scale = np.ones(X.shape[1])
        for j, column in enumerate(np.abs(sample - centre).T):
            scale[j] = typical_deviation(column if column.any() else np.abs(X[:, j] - centre[j]))
        return cls(centre, scale)

    def __call__(self, X: np.ndarray) -> np.ndarray:
        """A scaled copy of X, in double precision."""
        scaled = np.subtract(X, self.centre, order="C")
        scaled /= self.scale
        return scaled

    def unscale(self, slopes: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The slopes (columns × scores) and offsets that give the same scores from X as given."""
        slopes = slopes / self.scale[:, None]
        return slopes, offsets - self.centre @ slopes


def typical_deviation(deviations: np.ndarray) -> float:
    """The median of those absolute deviations that are not 0; or 1 if they all are."""
    moved = deviations[deviations > 0]
    middle = (len(moved) - 1) // 2
    return float(np.partition(moved, middle)[middle]) if len(moved) else 1.0
