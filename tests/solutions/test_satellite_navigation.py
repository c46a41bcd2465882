import runpy

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import hwlib
from hwlib.solutions import satellite_navigation as solution
from hwlib.solutions.satellite_navigation import S, both_zeros, f, get_position

ONE = np.array([453.2136, 288.8427, 418.3106])


def test_the_summary_reads_as_the_assignment_asks():
    position = get_position(ONE)
    assert position.summary() == "The estimated position is:\nX = 100.0000\nY = 100.0000"
    assert_allclose(position.theta, [[100, 100, 6]], atol=1e-4)
    assert_allclose(get_position(ONE - 4).theta, [[100, 100, 2]], atol=1e-4)


def test_the_objective_has_a_second_zero():
    zeros = both_zeros(ONE)
    assert_allclose(zeros, [[100, 100, 6], [-110.751, 39.376, 775.301]], atol=1e-3)
    assert max(f(zero, ONE) for zero in zeros) < 1e-15


def test_search_closed_form_and_library_agree_on_the_earth_whatever_the_clock():
    rng = np.random.default_rng(0)
    angle, radius = rng.uniform(0, 2 * np.pi, 16), 200 * rng.random(16) ** 0.25
    truth = np.c_[radius * np.cos(angle), radius * np.sin(angle), [0, -900, 700, 3e4] * 4]
    rows = np.linalg.norm(truth[:, None, :2] - S, axis=2) + truth[:, 2:]
    assert_allclose(get_position(rows).theta, truth, atol=1e-6)
    assert_allclose([both_zeros(d)[0] for d in rows], truth, atol=1e-6)
    assert_allclose(hwlib.get_position(rows).coordinates, truth[:, :2], atol=1e-6)


@pytest.mark.parametrize("distances", [[100, 900, 400], [400, np.nan, 400]])
def test_refuses_what_no_position_fits(distances):
    with pytest.raises(ValueError, match="no position"):
        get_position(distances)


def test_the_plot_has_the_earth_the_satellites_and_every_position():
    position = get_position([ONE, [400, 400, 400]])
    position.plot()
    axes = plt.gca()
    plt.close()
    assert axes.patches[0].radius == 200
    assert_array_equal(axes.lines[0].get_xydata(), S)
    assert_allclose(axes.lines[1].get_xydata(), [[100, 100], [0, 75]], atol=1e-4)


def test_runs_as_a_script(tmp_path, monkeypatch, capsys):
    (tmp_path / "distances.csv").write_text("d1,d2,d3\n400,400,400\n", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", plt.close)
    runpy.run_path(solution.__file__, run_name="__main__")
    assert "Y = 75.0000\nClock errors: [25.]" in capsys.readouterr().out
