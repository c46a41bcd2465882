import numpy as np
import pytest
from scipy import integrate

from hwlib.report import answer, ledger
from hwlib.solutions.monte_carlo_area import find_area
from problems.code.monte_carlo_area import mistakes
from problems.code.monte_carlo_area.experiments import EXACT_AREA, error_curves


def test_exact_area_by_quadrature():
    def height(x):
        half_chord = np.sqrt(0.25 - (x - 0.5) ** 2)
        floor = max(0.5 - half_chord, np.sqrt(max(0.25 - x**2, 0)), x - 0.5)
        return 0.5 + half_chord - floor

    assert integrate.quad(height, 0, 1, points=[0.5])[0] == pytest.approx(EXACT_AREA, abs=1e-8)


def test_errors_fall_at_the_predicted_rates():
    curves = error_curves(seed=2**31 - 1, repeats=60, largest_power=13)
    assert curves.uniform == pytest.approx(curves.theory, rel=0.35)
    assert curves.slope(curves.sobol) == pytest.approx(-0.75, abs=0.07)


def test_a_mistake_that_scores_the_right_count_by_chance_is_not_registered():
    counts = []
    for seed in range(20):
        record, right = ledger.start(), find_area(10, seed)
        answer("area", right, 1e-6)
        mistakes.register("area", right, 1e-6, 10, seed)
        assert all(mistake["value"] != right for mistake in record.mistakes)
        counts.append(len(record.mistakes))
    assert min(counts) < max(counts) == 3
