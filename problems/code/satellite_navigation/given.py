"""What the assignment gives: three satellites, and the distances measured to them."""

import numpy as np
from numpy.typing import ArrayLike

SATELLITES = ((-300, 300), (300, 300), (0, -300))
TEN_OBSERVATIONS = (
    (458.9474, 337.1013, 363.1112),
    (337.0894, 458.9355, 363.0993),
    (442.5835, 442.5835, 283.9493),
    (520.1845, 520.1845, 184.0449),
    (534.1411, 499.0299, 191.3455),
    (499.1322, 534.2434, 191.4479),
    (542.0904, 470.4216, 212.7515),
    (470.4070, 542.0758, 212.7369),
    (541.6032, 429.4569, 250.9978),
    (429.4120, 541.5583, 250.9528),
)


def observations(source: str | ArrayLike, satellites: ArrayLike) -> np.ndarray:
    """Distances from rows of numbers, the path of a file, or "face", the assignment's ten."""
    if not isinstance(source, str):
        return np.array(source, dtype=float)
    if source != "face":
        from hwlib.data import read_distances

        return read_distances(source)
    if not np.array_equal(satellites, SATELLITES):
        raise ValueError("the face was measured under the usual satellites; set distances too")
    return np.array(TEN_OBSERVATIONS)


def draw_observations(
    rng: np.random.Generator, rows: int = 6, satellites: ArrayLike = SATELLITES
) -> np.ndarray:
    """Distances, to four decimals, for receivers on the earth that share a clock error."""
    radius = 190 * np.sqrt(rng.random(rows))
    angle = rng.uniform(0, 2 * np.pi, rows)
    receivers = np.zeros((rows, 1, np.shape(satellites)[1]))
    receivers[:, 0, :2] = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    ranges = np.linalg.norm(receivers - np.asarray(satellites), axis=2)
    return (ranges + rng.uniform(2, 20)).round(4)
