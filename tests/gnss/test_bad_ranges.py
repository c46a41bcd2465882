"""A distance that is wrong: left out and named where that can be told, and owned up to if not."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import least_squares

from hwlib import locate
from hwlib.gnss import dilution_of_precision, measured_distances
from problems.code.satellite_navigation.experiments import gps_sky

FIVE = np.array([(-300, 300), (300, 300), (0, -300), (400, -200), (-400, -200)], dtype=float)


def observe(m, seed=0, rows=1, noise=3):
    """A receiver, m satellites spread over its sky, and its noisy distances to them."""
    rng = np.random.default_rng(seed)
    elevations = rng.permutation(np.linspace(10, 80, m))
    receiver, sky = gps_sky(np.linspace(0, 360, m, endpoint=False), elevations)
    return receiver, sky, measured_distances(receiver, sky, 3e5) + rng.normal(0, noise, (rows, m))


def miss(position, receiver):
    return np.linalg.norm(position.coordinates - receiver, axis=1)


@pytest.mark.parametrize(("m", "error"), [(7, -1e5), (8, 1e5), (8, 2e3), (9, -2e7), (12, 1e8)])
def test_any_one_bad_range_is_left_out(m, error):
    receiver, sky, distances = observe(m, seed=m, rows=m + 1)
    bad = np.eye(m + 1, m, dtype=bool)
    position = locate(distances + error * bad, sky)
    assert_array_equal(position.left_out, bad)
    assert (miss(position, receiver) < 4 * 3 * position.dilution).all()


def test_it_is_named_and_the_rest_give_scipys_fit():
    receiver, sky, (distances,) = observe(8)
    distances[2] += 1e5
    position = locate(distances, sky)
    assert "Row 1: the distance to satellite 3 (index 2) disagrees" in position.summary()
    assert "uncertain:" not in position.summary()
    sky, distances = np.delete(sky, 2, axis=0), np.delete(distances, 2)
    fit = least_squares(
        lambda t: np.linalg.norm(receiver + t[:3] - sky, axis=1) + 3e5 + t[3] - distances,
        np.full(4, 1e3),
        diff_step=1e-2,
    )
    assert_allclose(position.coordinates[0], receiver + fit.x[:3], rtol=0, atol=0.01)
    assert position.misfit == pytest.approx(np.sqrt(2 * fit.cost / 7), rel=1e-3)
    assert position.dilution == pytest.approx(dilution_of_precision(receiver, sky), rel=1e-4)


@pytest.mark.parametrize(
    ("m", "errors"),
    [(8, [1e5, 1e5]), (10, [-1e5, 3e3]), (14, [1e5, 1e5, -1e5]), (30, [1e7, 1e6, 1e5, 1e4, 1e3])],
)
def test_several_bad_ranges_do_not_hide_each_other_in_any_order(m, errors):
    receiver, sky, (distances,) = observe(m, seed=1)
    bad = np.random.default_rng(m).choice(m, len(errors), replace=False)
    distances[bad] += errors
    for order in (np.arange(m), np.arange(m)[::-1]):
        position = locate(distances[order], sky[order])
        assert set(order[position.left_out[0]]) == set(bad)
        assert miss(position, receiver) < 30


@pytest.mark.parametrize("m", [5, 6])
@pytest.mark.parametrize("seed", range(3))
def test_with_few_satellites_no_good_range_is_blamed_and_the_error_is_owned(m, seed):
    receiver, sky, distances = observe(m, seed, rows=2 * m)
    bad = np.tile(np.eye(m, dtype=bool), (2, 1))
    position = locate(distances + bad * np.repeat([[1e5], [-1e3]], m, axis=0), sky)
    assert not (position.left_out & ~bad).any()
    assert (miss(position, receiver) < 1.1 * position.uncertainty + 12 * position.dilution).all()
    assert "is uncertain: if one of its distances is wrong" in position.summary()


def test_the_uncertainty_is_the_furthest_that_leaving_one_out_moves_the_position():
    _, sky, (distances,) = observe(5)
    distances[0] += 1e3
    position = locate(distances, sky)
    others = [locate(np.delete(distances, i), np.delete(sky, i, axis=0)) for i in range(5)]
    furthest = max(miss(other, position.coordinates) for other in others)
    assert position.uncertainty == pytest.approx(furthest, rel=0.01)


def test_a_distance_that_nothing_checks_makes_the_uncertainty_infinite():
    _, sky, (distances,) = observe(4)
    position = locate(distances, sky)
    assert position.uncertainty == np.inf
    assert "a wrong distance would go unnoticed" in position.summary()
    twice = [0, 1, 2, 3, 3]
    assert "out by any amount" in locate(distances[twice], sky[twice]).summary()


@pytest.mark.parametrize("m", [6, 8, 25])
def test_a_phones_errors_of_tens_of_metres_still_fit(m):
    receiver, sky, exact = observe(m, rows=200, noise=0)
    rng = np.random.default_rng(m)
    position = locate(exact + rng.normal(0, rng.uniform(10, 40, m), exact.shape), sky)
    assert position.left_out.any(axis=1).mean() <= 0.01
    assert miss(position, receiver).max() < 4 * 40 * position.dilution.max()


@pytest.mark.parametrize("decimals", [0, 1, 4])
def test_rounding_is_never_a_fault(decimals):
    receivers = np.random.default_rng(0).integers(-200, 200, (500, 2))
    position = locate(measured_distances(receivers, FIVE, 4).round(decimals), FIVE)
    assert not position.left_out.any()


def test_a_stated_tolerance_finds_what_unknown_noise_would_hide_and_keeps_what_fits():
    distances = measured_distances((10, 20), FIVE)[0] + [0.3, -0.2, 20, 0.25, -0.4]
    assert not locate(distances, FIVE).left_out.any()
    assert_array_equal(locate(distances, FIVE, tolerance=1).left_out, [[0, 0, 1, 0, 0]])
    assert not locate(distances, FIVE, tolerance=10).left_out.any()


def test_the_summary_counts_bad_ranges_in_rows_that_it_does_not_show():
    distances = measured_distances([(10, 10)] * 50, FIVE, 3)
    distances[40, 2] += 20
    assert locate(distances, FIVE).summary().endswith("with a distance left out: 1.")
