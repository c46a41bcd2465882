"""The positions that likely mistakes give."""

import numpy as np

from hwlib.report import mistake
from hwlib.solutions.satellite_navigation import both_zeros, f


def register(rows: np.ndarray, theta: np.ndarray) -> None:
    """Register wrong answers for the distances `rows`, whose right estimates are `theta`."""
    x, y, clock_error = np.transpose([both_zeros(d)[-1] for d in rows])
    mistake(
        "This is the objective's other zero, whose ranges are negative. Start nearer the truth, "
        "and check the sign of each distance less the clock error.",
        x=x,
        y=y,
        clock_error=clock_error,
    )
    # With a clock that is nearly right, these two mistakes would change nothing.
    if np.abs(theta[:, 2]).max() > 1:
        x, y = np.transpose([_with_a_perfect_clock(d) for d in rows])
        mistake("The clock error was held at zero. It is a third unknown.", x=x, y=y)
        mistake(
            "The clock error has the wrong sign: subtract it from the measured distance.",
            clock_error=-theta[:, 2],
        )


def _with_a_perfect_clock(d: np.ndarray) -> np.ndarray:
    from scipy.optimize import minimize

    return minimize(lambda p: f(np.append(p, 0), d), np.zeros(2)).x
