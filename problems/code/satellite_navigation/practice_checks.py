"""Checks on your own functions, on small cases."""

import contextlib
import io
import re
from collections.abc import Callable

import numpy as np

from hwlib.practice import expect

SATELLITES = np.array([[-300, 300], [300, 300], [0, -300]])


def measured(x: float, y: float, epsilon: float) -> np.ndarray:
    return np.hypot(*(SATELLITES - [x, y]).T) + epsilon


def check_f(f: Callable) -> None:
    """`f(theta, d)` is the objective at theta = (x, y, ε), for three measured distances d."""
    truth = np.array([30.0, -40.0, 0.0])
    what = "f at the true position"
    expect(f"With no clock error, {what}", f(truth, measured(*truth)), 0)
    truth[2] = 5
    assert abs(f(truth, measured(*truth))) < 1e-5, (
        f"With a clock error of 5, {what} should still be 0. Check the sign of ε."
    )
    d = np.array([400.0, 400.0, 300.0])
    mistakes = {"Square each bracket.": 40_000, "Add the terms; do not average them.": 8e8 / 3}
    expect("f at (0, 0, 0), for d = (400, 400, 300),", f(np.zeros(3), d), 8e8, mistakes)


def check_get_position(get_position: Callable) -> None:
    """`get_position(distances)` has a `summary()`, for one observation or a matrix of them."""
    places = [(30.0, -40.0), (-120.0, 65.0)]
    rows = np.array([measured(x, y, epsilon=5) for x, y in places])
    for what, distances, wanted in [
        ("one observation", rows[0], places[:1]),
        ("two rows", rows, places),
    ]:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            print(get_position(distances).summary())
        found = re.findall(r"X = (\S+?),?\s+Y = (\S+)", printed.getvalue())
        assert len(found) == len(wanted), (
            f"For {what}, the summary has {len(found)} of `X = … Y = …`, not {len(wanted)}."
        )
        expect(f"For {what}, the position", np.array(found, float), wanted, tolerance=1e-2)
