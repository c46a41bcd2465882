"""The numbers that the statement prints."""

import numpy as np

from hwlib.rrandom import RRandom


def starting_weights(hidden: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """W₁ and W₂ from R's `runif`, rounded so that the printed weights are those used."""
    draws = RRandom(seed).runif(4 * hidden).round(4)
    return draws[:-hidden].reshape(3, hidden, order="F"), draws[-hidden:, None]
