"""Distances as people have them: rounded, noisy, labelled, and now and then wrong."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import least_squares

from hwlib import get_position, locate
from hwlib.gnss import measured_distances
from problems.code.satellite_navigation.given import SATELLITES

ONE_OBSERVATION = (453.2136, 288.8427, 418.3106)
FIVE = np.array([*SATELLITES, (400, -200), (-400, -200)], dtype=float)


@pytest.mark.parametrize("decimals", [0, 1, 2, 4])
@pytest.mark.parametrize("m", [3, 5])
def test_rounded_distances_on_a_satellite(m, decimals):
    satellites = FIVE[:m]
    position = locate(measured_distances(satellites, satellites, 4.37).round(decimals), satellites)
    assert_allclose(position.coordinates, satellites, atol=5 * 0.1**decimals)
    # Just behind a satellite there can be a true twin, but never a distant one.
    assert not (np.abs(position.alternative - satellites) > 5 * 0.1**decimals).any()


@pytest.mark.parametrize("decimals", [0, 2])
def test_rounding_never_gets_a_receiver_refused(decimals):
    receivers = np.random.default_rng(0).uniform(-700, 700, (2000, 2))
    receivers[:900] = np.repeat(SATELLITES, 300, axis=0)
    bias = np.linspace(0, 9, 2000)
    position = get_position(measured_distances(receivers, SATELLITES, bias).round(decimals))
    assert position.misfit.max() < 0.5 * 0.1**decimals


def test_whole_numbers_in_a_small_room():
    corners = [(0, 0), (10, 0), (0, 10), (10, 10)]
    receivers = np.random.default_rng(0).uniform(1, 9, (200, 2))
    position = locate(measured_distances(receivers, corners, 4.37).round(), corners)
    assert np.abs(position.coordinates - receivers).max() < 1.5


def test_rounding_does_not_excuse_the_impossible():
    with pytest.raises(ValueError, match="fits no position"):
        get_position([100, 701, 400])
    with pytest.raises(ValueError, match="fits no position"):
        locate([1, 3, 1], [(0, 0), (1, 0), (0, 1)])


@pytest.mark.parametrize("m", [4, 5, 7])
def test_the_wrong_side_of_nearly_level_satellites_is_flagged(m):
    rng = np.random.default_rng(m)
    satellites = np.column_stack([np.linspace(-300, 300, m), rng.normal(0, 0.5, m)])
    receivers = rng.uniform((-200, 100), (200, 300), (1000, 2))
    distances = measured_distances(receivers, satellites, 4) + rng.normal(0, 0.3, (1000, m))
    position = locate(distances, satellites)
    wrong_side = position.coordinates[:, 1] < 0
    assert wrong_side.any()
    assert (position.alternative[wrong_side, 1] > 0).all()


def test_noise_beside_a_satellite_fits_as_well_as_scipy():
    rng = np.random.default_rng(0)
    receivers = np.repeat(FIVE, 8, axis=0) + rng.normal(0, 0.3, (40, 2))
    distances = measured_distances(receivers, FIVE, 4) + rng.normal(0, 0.3, (40, 5))
    position = locate(distances, FIVE)
    for receiver, row, misfit in zip(receivers, distances, position.misfit, strict=True):
        fit = least_squares(
            lambda t, d=row: np.linalg.norm(t[:2] - FIVE, axis=1) + t[2] - d, [*receiver, 4]
        )
        assert misfit <= 1.001 * np.sqrt(2 * fit.cost / 5)


def test_the_summary_names_a_loose_row_that_it_does_not_show():
    distances = measured_distances([(10, 10)] * 50, FIVE, 3)
    assert "loosely" not in locate(distances, FIVE).summary()
    distances[40] += [4, -3, 10, 2, -6]
    assert "Row 41 fits loosely" in locate(distances, FIVE).summary()


def test_labels_in_another_order_are_refused():
    satellites = pd.DataFrame(SATELLITES, index=["a", "b", "c"])
    shuffled = pd.DataFrame([ONE_OBSERVATION], columns=satellites.index)[["c", "a", "b"]]
    for distances in (shuffled, shuffled.iloc[0]):
        with pytest.raises(ValueError, match="distances has 'c' where satellites has 'a'"):
            locate(distances, satellites)
        position = locate(distances[satellites.index], satellites)
        assert_allclose(position.coordinates, [[100, 100]], atol=1e-3)
