import matplotlib.pyplot as plt
import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from numpy.testing import assert_array_equal

from hwlib import get_position, locate
from hwlib.gnss import measured_distances
from hwlib.plots import gnss as plots
from problems.code.satellite_navigation.given import SATELLITES, TEN_OBSERVATIONS

ONE_OBSERVATION = (453.2136, 288.8427, 418.3106)
AMBIGUOUS = measured_distances((600, 600), SATELLITES, 5)[0]
IN_SPACE = [(900, 0, 500), (-500, 700, 400), (-400, -800, 600), (0, 0, 1200), (300, 600, 900)]


def test_summary_reads_as_the_assignment_asks():
    summary = get_position(ONE_OBSERVATION).summary()
    assert summary.splitlines()[:3] == ["The estimated position is:", "X = 100.000", "Y = 100.000"]
    assert repr(summary) == str(summary)
    shown, _ = DisplayFormatter().format(summary)
    assert set(shown) == {"text/plain", "text/markdown"}
    assert shown["text/plain"] == str(summary)


def test_a_notebook_gets_markdown_and_no_html():
    shown, _ = DisplayFormatter().format(get_position([ONE_OBSERVATION, AMBIGUOUS]))
    assert set(shown) == {"text/plain", "text/markdown"}
    assert "| 2 | 600.000 | 600.000 | 5.000 |" in shown["text/markdown"]
    for text in (text.replace("\\", "") for text in shown.values()):
        assert "Row 2 is ambiguous: (285.831, 363.249), clock error 364.448" in text
        assert "Row 2 is sensitive" in text


def test_a_long_summary_is_cut_but_counts_what_it_hides():
    position = get_position([ONE_OBSERVATION] * 30 + [AMBIGUOUS])
    assert position.summary().endswith("Rows not shown: 11, of which ambiguous: 1.")
    assert "Row 31 is ambiguous" in position.summary(rows=31)


def test_a_small_world_gets_more_decimals():
    position = locate(np.multiply(ONE_OBSERVATION, 1e-6), np.multiply(SATELLITES, 1e-6))
    assert "X = 0.000100000" in position.summary()


def test_plot_has_the_earth_the_satellites_and_every_position():
    position = get_position([*TEN_OBSERVATIONS, AMBIGUOUS])
    (axes,) = position.plot().axes
    plt.close()
    assert axes.patches[0].radius == 200
    satellites, marks, rivals = (line.get_xydata() for line in axes.lines)
    assert_array_equal(satellites, SATELLITES)
    assert_array_equal(marks, position.coordinates)
    assert_array_equal(rivals, position.alternative[-1:])


def test_three_dimensions_show_z_and_two_views():
    position = locate(measured_distances((1, 2, 3), IN_SPACE), IN_SPACE)
    assert "Z = 3.000" in position.summary()
    assert [axes.get_ylabel() for axes in position.plot().axes] == ["Y", "Z"]
    plt.close()


def test_too_many_marks_are_refused(monkeypatch):
    monkeypatch.setattr(plots, "MAX_PLOTTED", 9)
    with pytest.raises(ValueError, match="at most 9 positions"):
        get_position(TEN_OBSERVATIONS).plot()
