import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import least_squares

from hwlib import get_position, locate
from hwlib.gnss import MAX_DISTANCES, dilution_of_precision
from hwlib.gnss.bancroft import bancroft, quadratic_roots
from hwlib.gnss.model import jacobian, residuals
from hwlib.optim import numerical_gradient
from hwlib.solutions.satellite_navigation import f
from problems.code.satellite_navigation.experiments import gps_sky
from problems.code.satellite_navigation.given import SATELLITES, TEN_OBSERVATIONS

ONE_OBSERVATION = (453.2136, 288.8427, 418.3106)
FIVE = np.array([*SATELLITES, (400, -200), (-380, -90)], dtype=float)
SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, 1)]


def measure(receiver, satellites=SATELLITES, bias=0):
    offsets = np.asarray(receiver, dtype=float)[..., None, :] - satellites
    return np.linalg.norm(offsets, axis=-1) + bias


def noisy_fixes(receiver, satellites, bias, noise, seed, n=2000):
    errors = np.random.default_rng(seed).normal(0, noise, (n, len(satellites)))
    return locate(measure(receiver, satellites, bias) + errors, satellites)


def miss(position, receiver):
    """How far the receiver is from the nearer of the positions offered."""
    offered = np.array([position.coordinates, position.alternative])
    return np.nanmin(np.linalg.norm(offered - receiver, axis=-1), axis=0)


def test_the_published_observation():
    position = get_position(ONE_OBSERVATION)
    assert_allclose(position.coordinates, [[100, 100]], atol=1e-3)
    assert_allclose(position.bias, [6], atol=1e-3)
    assert_array_equal(position.ambiguous, [False])
    assert np.isnan(position.alternative).all()


def test_the_ten_rows_draw_the_face():
    position = get_position(TEN_OBSERVATIONS)
    x = [80, -80, 0, 0, 30, -30, 60, -60, 90, -90]
    y = [50, 50, -20, -120, -115, -115, -100, -100, -70, -70]
    assert_allclose(position.coordinates.T, [x, y], atol=1e-3)
    assert_allclose(position.bias, 4, atol=0.1)


def test_the_objective_has_a_second_zero():
    roots = bancroft(np.array([ONE_OBSERVATION]).T, np.array(SATELLITES, dtype=float))[..., 0]
    assert_allclose(roots[roots[:, 2].argmax()], [-110.751, 39.376, 775.301], atol=1e-3)
    assert max(f(root, np.array(ONE_OBSERVATION)) for root in roots) < 1e-15


def test_two_valid_roots_are_both_given():
    position = get_position(measure((600, 600), bias=5))
    assert position.ambiguous[0]
    assert_allclose([*position.coordinates[0], *position.bias], [600, 600, 5])
    assert_allclose(position.alternative, [[285.831, 363.249]], atol=1e-3)
    assert_allclose(position.alternative_bias, [364.448], atol=1e-3)


def test_the_smaller_clock_error_is_judged_by_size():
    position = get_position(measure((600, 600), bias=-300))
    assert_allclose([*position.bias, *position.alternative_bias], [59.448, -300], atol=1e-3)


def test_negative_ranges_are_dropped_before_clock_errors_are_compared():
    position = get_position(measure((100, 100), bias=-769))
    assert_allclose(position.coordinates, [[100, 100]])
    assert not position.ambiguous[0]


@pytest.mark.parametrize("bias", [0, -7, 5, -375, 1e7])
@pytest.mark.parametrize(
    ("receiver", "satellites"),
    [
        ((0, 0), SATELLITES),
        ((0, 75), SATELLITES),  # equal distances
        ((0, 300), SATELLITES),  # between two satellites
        ((300, 300), SATELLITES),  # on a satellite
        ((500, 300), SATELLITES),  # a double root
        ((30, 40), [(0, 0), (100, 0), (0, 100)]),
        ((0, 0), [(0, 0), (100, 0), (0, 100)]),
        ((0, 0), SQUARE),
        ((0, 0.3), SQUARE),
        ((1, 1), SQUARE),
        ((0, 0, 0), [(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]),
    ],
)
def test_special_geometry(receiver, satellites, bias):
    position = locate(measure(receiver, satellites, bias), satellites)
    assert miss(position, receiver) < 1e-3
    if abs(bias) < 1000:
        assert not position.ambiguous[0]
        assert_allclose(position.bias, bias, atol=1e-4)


def test_rounded_distances_near_a_double_root_still_fit():
    receivers = np.column_stack([np.linspace(300, 600, 40), np.full(40, 300)])
    position = get_position(measure(receivers, bias=np.pi).round(4))
    assert miss(position, receivers).max() < 3


def test_a_root_at_infinity_is_no_rival():
    assert_allclose(quadratic_roots(*np.array([[0.0], [1], [-4]])), [[np.nan], [2]])
    plane_wave = 1000 - np.dot(SATELLITES, (0.6, 0.8))
    position = get_position(plane_wave)
    assert_allclose(measure(position.coordinates[0], bias=position.bias[0]), plane_wave)
    assert not position.ambiguous[0]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(data=st.data(), k=st.integers(2, 3), spare=st.integers(0, 3), power=st.integers(-6, 8))
def test_recovers_any_receiver_or_flags_it(data, k, spare, power):
    # Whole numbers make coincidences common: shared lines, repeats, a receiver on a satellite.
    m, unit = k + 1 + spare, 10.0**power
    places = st.tuples(*[st.integers(-5, 5)] * k)
    satellites = unit * np.array(data.draw(st.lists(places, min_size=m, max_size=m)))
    receiver = unit * np.array(data.draw(places | st.tuples(*[st.floats(-30, 30)] * k)))
    distances = measure(receiver, satellites, unit * data.draw(st.floats(-50, 50)))
    if np.linalg.matrix_rank(np.round((satellites - satellites[0]) / unit)) < k:
        with pytest.raises(ValueError, match="lie on one"):
            locate(distances, satellites)
        return
    position = locate(distances, satellites)
    assert miss(position, receiver) < 1e-3 * unit
    refitted = measure(position.coordinates[0], satellites, position.bias[0])
    assert_allclose(refitted, distances, atol=1e-5 * unit)


def test_many_rows_equal_one_at_a_time():
    receivers = np.random.default_rng(0).uniform(-900, 900, (12_000, 2))
    distances = measure(receivers, bias=3)
    position = get_position(distances)
    assert miss(position, receivers).max() < 1e-3
    assert 0 < position.ambiguous.mean() < 0.5
    for row in (0, 5461, 11_999):
        assert_allclose(get_position(distances[row]).coordinates[0], position.coordinates[row])


def test_spare_satellites_give_scipys_least_squares():
    rng = np.random.default_rng(1)
    distances = measure(rng.uniform(-150, 150, (20, 2)), FIVE, 9) + rng.normal(0, 2, (20, 5))
    position = locate(distances, FIVE)
    assert not position.ambiguous.any()
    for row, measured in enumerate(distances):
        fit = least_squares(
            lambda t, d=measured: measure(t[:2], FIVE, t[2]) - d, [0, 0, 0], "3-point", ftol=1e-15
        )
        assert_allclose([*position.coordinates[row], position.bias[row]], fit.x, atol=1e-5)
        assert position.misfit[row] == pytest.approx(np.sqrt(2 * fit.cost / 5))


def test_a_spare_satellite_settles_an_ambiguity_but_a_repeated_one_does_not():
    for satellites, ambiguous in [(FIVE[:4], False), (FIVE[[0, 1, 2, 2]], True)]:
        position = locate(measure((600, 600), satellites, 5), satellites)
        assert_allclose(position.coordinates, [[600, 600]])
        assert position.ambiguous[0] == ambiguous


def test_noise_over_nearly_level_satellites_flags_the_mirror_image():
    rng = np.random.default_rng(2)
    ceiling = np.column_stack([rng.uniform(-5, 5, (7, 2)), 3 + rng.normal(0, 0.003, 7)])
    position = noisy_fixes((1, 0, 1), ceiling, bias=0.5, noise=0.01, seed=3, n=200)
    assert position.ambiguous.mean() > 0.95
    assert miss(position, (1, 0, 1)).max() < 0.5


@pytest.mark.parametrize("m", [4, 6])
def test_gps_scale(m):
    azimuths, elevations = [0, 120, 240, 30, 170, 300], [15, 20, 25, 85, 50, 40]
    receiver, satellites = gps_sky(azimuths[:m], elevations[:m])
    assert_allclose(np.linalg.norm(satellites, axis=1), 26.56e6)
    assert miss(locate(measure(receiver, satellites, 3e5), satellites), receiver) < 1e-6
    fixes = noisy_fixes(receiver, satellites, bias=3e5, noise=3, seed=0)
    predicted = 3 * dilution_of_precision(receiver, satellites)[0]
    assert np.sqrt(np.mean(miss(fixes, receiver) ** 2)) == pytest.approx(predicted, rel=0.06)


def test_jacobian_by_finite_differences():
    theta = np.array([40.0, -70, 3])
    numerical = numerical_gradient(lambda t: residuals(t[:, None], 0, FIVE)[:, 0], theta)
    assert_allclose(jacobian(theta[:2, None], FIVE)[0], numerical.T, atol=1e-7)


def test_dilution_at_the_centre_of_a_ring_and_on_a_baseline():
    assert dilution_of_precision((0, 0), SQUARE) == pytest.approx(1)
    assert dilution_of_precision((500, 300), SATELLITES) > 1e12


@pytest.mark.parametrize(
    ("distances", "message"),
    [
        ([ONE_OBSERVATION, (1, 2000, 3)], r"Row 2 \(index 1\) of distances fits no position"),
        ([ONE_OBSERVATION] * 9000 + [(0, 600.1, 300)], "Row 9001 .* fits no position"),
        ([ONE_OBSERVATION, (1, np.nan, 3)], "Row 2 .* 'nan' in column 2"),
        ([1, 2, np.inf], "Row 1 .* 'inf' in column 3"),
        ([ONE_OBSERVATION, (1, None, 3)], "Row 2 .* 'None' in column 2"),
        ([ONE_OBSERVATION, (1, "far", 3)], "Row 2 .* 'far' in column 2"),
        (np.ma.masked_equal([400, 400, -1], -1), "Row 1 .* column 3"),
        (pd.DataFrame([[1, pd.NA, 3]], dtype="Float64"), "Row 1 .* column 2"),
        ([1j, 2, 3], "Row 1 .* column 1"),
        ([True, True, False], "Row 1 .* column 1"),
        ([ONE_OBSERVATION, (1, 2)], "Row 2 .* has 2 values"),
        ([1e300, 1e300, 1e300], "Row 1 .* too large"),
        ([1, 2], "needs 3 columns"),
        (np.ones((3, 10)), "needs 3 columns"),
        ([], "a vector or a matrix"),
        (np.ones((2, 2, 3)), "a vector or a matrix"),
        (np.broadcast_to(1.0, (MAX_DISTANCES, 3)), "1 to 30,000,000 numbers"),
    ],
)
def test_refuses_bad_distances(distances, message):
    with pytest.raises(ValueError, match=message) as refusal:
        get_position(distances)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("satellites", "message"),
    [
        ([(0, 0), (1, 1), (2, 2)], "on one line"),
        ([(0, 5), (1, 5), (2, 5 + 1e-9), (7, 5)], "on one line"),
        ([(1, 1)] * 3, "on one line"),
        ([(0, 0, 1), (1, 0, 1), (0, 1, 1), (2, 3, 1)], "on one plane"),
        ([(0, 0), (1, 0)], "at least 3 satellites"),
        (np.eye(3), "at least 4 satellites"),
        (np.ones((1001, 2)), "at most 1,000"),
        (np.eye(5), "2 or 3 columns"),
        ([(0, 0), (1, np.nan), (0, 1)], "Row 2 .* of satellites"),
    ],
)
def test_refuses_bad_satellites(satellites, message):
    with pytest.raises(ValueError, match=message):
        locate(np.ones(len(satellites)), satellites)


def test_a_blunder_that_cannot_be_placed_is_refused_unless_tolerated():
    distances = measure((10, 20), FIVE) + np.array([0, 0, 90, 0, 0])
    with pytest.raises(ValueError, match=r"Row 1 .* misses by"):
        locate(distances[:4], FIVE[:4])
    assert locate(distances, FIVE, tolerance=100).misfit[0] > 10
    with pytest.raises(ValueError, match="tolerance must be"):
        locate(distances, FIVE, tolerance=-1)


def test_a_plane_wave_has_no_position():
    with pytest.raises(ValueError, match=r"Row 1 .* fits no position"):
        locate(1000 - FIVE @ (0.6, 0.8), FIVE)


def test_inputs_are_neither_changed_nor_kept():
    satellites, distances = FIVE.copy(), measure((5, 5), FIVE) + np.arange(5) / 10
    distances.flags.writeable = False
    position = locate(distances, satellites)
    assert_array_equal(satellites, FIVE)
    assert not np.shares_memory(position.satellites, satellites)
