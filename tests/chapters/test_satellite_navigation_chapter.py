import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from hwlib import get_position, locate
from hwlib.solutions import satellite_navigation as solution
from problems.code.satellite_navigation.experiments import face_under
from problems.code.satellite_navigation.given import (
    SATELLITES,
    TEN_OBSERVATIONS,
    draw_observations,
    observations,
)

IN_SPACE = [(900, 0, 500), (-500, 700, 400), (-400, -800, 600), (0, 0, 1200), (300, 600, 900)]


def test_the_solution_draws_the_face():
    x, y, clock_errors = solution.get_position(TEN_OBSERVATIONS).theta.T
    assert_allclose(x, [80, -80, 0, 0, 30, -30, 60, -60, 90, -90], atol=1e-3)
    assert_allclose(y, [50, 50, -20, -120, -115, -115, -100, -100, -70, -70], atol=1e-3)
    assert_allclose(clock_errors, 4, atol=0.1)


def test_observations_come_from_a_file_or_follow_the_satellites(tmp_path):
    path = tmp_path / "distances.csv"
    path.write_text("d1;d2;d3\n453,2136;288,8427;418,3106\n", encoding="utf-8")
    assert_array_equal(observations(str(path), SATELLITES), [(453.2136, 288.8427, 418.3106)])
    face = locate(face_under(IN_SPACE), IN_SPACE)
    assert_allclose(face.coordinates[0], [80, 50, 0], atol=1e-3)
    with pytest.raises(ValueError, match="set distances too"):
        observations("face", IN_SPACE)


def test_students_distances_are_measured_under_the_chapters_satellites():
    usual = locate(draw_observations(np.random.default_rng(0)), SATELLITES)
    moved = locate(draw_observations(np.random.default_rng(0), satellites=IN_SPACE), IN_SPACE)
    assert_allclose(moved.coordinates[:, :2], usual.coordinates, atol=1e-2)


def test_students_receivers_are_on_the_earth_and_unambiguous():
    position = get_position(draw_observations(np.random.default_rng(0), rows=5000))
    assert np.linalg.norm(position.coordinates, axis=1).max() < 200
    assert not position.ambiguous.any()
    assert np.ptp(position.bias) < 1e-3
