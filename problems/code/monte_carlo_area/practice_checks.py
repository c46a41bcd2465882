"""Checks on your own functions, on small cases."""

from collections.abc import Callable

import numpy as np

from hwlib.practice import expect


def check_in_s(in_s: Callable) -> None:
    """`in_s(x, y)` says of each point of two arrays whether it lies in S."""
    points = [
        (0.5, 0.6, True, "lies well inside S"),
        (0.3, 0.3, False, "lies too near the origin"),
        (0.35, 0.4, True, "lies just over 0.5 from the origin"),
        (0.9, 0.9, False, "lies outside the circle about the centre"),
        (0.8, 0.85, True, "lies just inside the circle about the centre"),
        (0.8, 0.25, False, "lies below the line"),
        (0.8, 0.35, True, "lies just above the line"),
        (0.25, 0.8, True, "lies inside S, far above the line"),
    ]
    x, y = np.array([point[:2] for point in points]).T
    found = in_s(x, y)
    assert np.shape(found) == x.shape, "It should give one True or False for each point."
    for is_in, (*place, should_be_in, reason) in zip(found, points, strict=True):
        verb = "count" if is_in else "leave out"
        assert is_in == should_be_in, f"You {verb} {tuple(place)}, which {reason}."


def check_find_area(find_area: Callable) -> None:
    """`find_area(B, seed)` returns the estimate, from R's random numbers."""
    mistakes = {
        "That is the count of points in S. Return their share.": 236,
        "That is the share outside S.": 1 - 236 / 400,
        "Draw every x before any y.": 0.5725,
        "x and y are the same numbers: draw both from one stream.": 0.56,
    }
    expect("find_area(400, 7)", find_area(400, 7), 236 / 400, mistakes)
    expect("find_area(50, 2)", find_area(50, 2), 0.46)
