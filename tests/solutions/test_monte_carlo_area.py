import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.path import Path

import hwlib
from hwlib.solutions.monte_carlo_area import find_area, in_s


def test_matches_r_to_the_last_digit():
    assert find_area() == 0.5672
    assert find_area(B=10**6) == 0.571741


@pytest.mark.parametrize(("B", "seed"), [(1, 0), (77, 3), (300_001, 2**31 - 1)])
def test_equals_the_library(B, seed):
    assert find_area(B, seed) == hwlib.find_area(B, seed)


def test_the_plot_shows_the_counted_points_and_an_outline_that_parts_them():
    area = find_area(make_plot=True)
    hits, misses, outline, square = (line.get_xydata() for line in plt.gca().lines)
    plt.close()
    assert (len(hits) / 5000, len(hits) + len(misses)) == (area, 5000)
    assert in_s(*hits.T).all()
    assert Path(outline).contains_points(hits).mean() > 0.999
    assert Path(outline).contains_points(misses).mean() < 0.001
    assert Path(square).contains_points(np.vstack([hits, misses])).all()
