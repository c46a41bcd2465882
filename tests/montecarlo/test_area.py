import subprocess
import sys
import tracemalloc

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from hwlib import find_area
from hwlib.montecarlo import MAX_POINTS, estimate_area, points, sobol_area
from hwlib.montecarlo.points import BATCH, BLOCK
from hwlib.plots import montecarlo as plots
from hwlib.rrandom import RRandom
from hwlib.solutions.monte_carlo_area import in_s


def in_disc(x, y):
    return x**2 + y**2 < 1


def test_matches_r_to_the_last_digit():
    assert find_area() == 0.5672
    assert find_area(B=1e6) == 0.571741
    assert type(find_area()) is float


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    B=st.integers(1, 100) | st.sampled_from([BLOCK - 1, BLOCK, BLOCK + 1, BATCH, BATCH + 1]),
    seed=st.integers(-(2**31) + 1, 2**31 - 1),
)
def test_blocks_do_not_change_the_recipe(B, seed):
    stream = RRandom(seed)
    x, y = stream.runif(B), stream.runif(B)
    assert find_area(B, seed) == in_s(x, y).mean() == estimate_area(in_s, B, seed).area


@pytest.mark.parametrize("B", [0, -1, 2.5, np.nan, np.inf, "100", None, True, [5], MAX_POINTS + 1])
def test_refuses_a_bad_size(B):
    with pytest.raises(ValueError, match="B must be a whole number from 1 to"):
        find_area(B)


@pytest.mark.parametrize("seed", [1.5, None, "10", 2**31])
def test_refuses_a_bad_seed(seed):
    with pytest.raises(ValueError, match="seed must be a whole number"):
        find_area(seed=seed)
    with pytest.raises(ValueError, match="seed must be a whole number"):
        sobol_area(in_s, seed=seed)


def test_memory_is_about_four_bytes_a_point():
    tracemalloc.start()
    find_area(4 * 10**6)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * 4 * 10**6


def test_too_many_points_to_store_are_drawn_twice_in_little_memory(monkeypatch):
    B = 4 * 10**6 + 1
    expected = find_area(B)
    monkeypatch.setattr(points, "MOST_STORED", BATCH)
    tracemalloc.start()
    area = find_area(B)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert area == expected
    assert peak < 2 * B


def test_loads_no_plotting_and_leaves_the_global_stream_alone():
    script = """
import sys, numpy as np, hwlib
np.random.seed(0)
hwlib.find_area()
hwlib.get_position([400, 400, 300]).summary()
assert np.random.rand() == np.random.RandomState(0).rand()
assert not {"matplotlib", "statsmodels"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_any_region_in_any_box():
    estimate = estimate_area(in_disc, 10**5, box=[(-1, 1), (-1, 2)])
    assert abs(estimate.area - np.pi) < 4 * estimate.standard_error
    assert estimate.standard_error == pytest.approx(np.sqrt(np.pi * (6 - np.pi) / 1e5), rel=0.01)
    wilson = stats.binomtest(estimate.hits, 10**5).proportion_ci(0.9, method="wilson")
    assert estimate.interval(0.9) == pytest.approx(6 * np.array(wilson))


def test_no_hits_still_gives_an_interval_with_width():
    low, high = estimate_area(lambda x, y: x > 2, 100).interval()
    assert low == pytest.approx(0, abs=1e-12)
    assert 0.03 < high < 0.04


@pytest.mark.parametrize("inside", [lambda x, y: x + y, lambda x, y: True, lambda x, y: None])
def test_refuses_what_is_not_a_predicate(inside):
    with pytest.raises(ValueError, match="True or False for each point"):
        estimate_area(inside)


@pytest.mark.parametrize("box", [(0, 1), [(1, 0), (1, 0)], [(0, np.inf), (0, 1)], "square", None])
def test_refuses_a_bad_box(box):
    with pytest.raises(ValueError, match="box must be"):
        estimate_area(in_disc, box=box)


def test_sobol_points():
    assert sobol_area(in_disc, 2**16, box=[(-1, 1), (-1, 1)]) == pytest.approx(np.pi, abs=2e-3)
    assert sobol_area(lambda x, y: (x < 0.25) & (y > 0.5), 64) == 0.125
    with pytest.raises(ValueError, match="power of 2, such as 4096"):
        sobol_area(in_s, 5000)


@pytest.mark.parametrize(("B", "drawn"), [(1, 1), (300, 300), (900, 400)])
def test_the_plot_shows_the_points_that_were_counted(B, drawn, monkeypatch):
    monkeypatch.setattr(plots, "MAX_PLOTTED", 400)
    area = find_area(B, make_plot=True)
    axes = plt.gcf().axes[0]
    plt.close()
    hits, misses = (line.get_xydata() for line in axes.lines[:2])
    assert len(hits) + len(misses) == drawn
    assert in_s(*hits.T).all()
    assert not in_s(*misses.T).any()
    assert len(hits) / B == area if drawn == B else "first 400 points" in axes.get_title()
