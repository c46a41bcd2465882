"""The estimates that likely mistakes give."""

import numpy as np

from hwlib.report import mistake
from hwlib.rrandom import RRandom
from hwlib.solutions.monte_carlo_area import in_s


def register(name: str, right: float, tolerance: float, B: int, seed: int) -> None:
    """Register the wrong values of the answer `name`, which comes from B points."""
    draws = RRandom(seed).runif(2 * B)
    from_numpy = np.random.default_rng(seed).random((2, B))
    points = {
        "The points came from NumPy's generator. Draw them with RRandom(seed).runif.": from_numpy,
        "x and y were drawn in turn. Draw every x first, then every y.": draws.reshape(B, 2).T,
        "y was drawn before x. The first B numbers are x.": draws.reshape(2, B)[::-1],
    }
    for feedback, (x, y) in points.items():
        share = in_s(x, y).mean()
        # Other points can score as many hits by chance, and then the value shows nothing.
        if abs(share - right) > 2 * tolerance:
            mistake(feedback, **{name: share})
