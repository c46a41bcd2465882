import numpy as np
import pytest

from problems.code.condition_number import experiments, figures


def test_counts_the_steps():
    assert experiments.steps_to_arrive(experiments.descent_path(0.5, 20)) == 10


@pytest.mark.parametrize("epsilon", [0.02, 0.2])
def test_momentum_feels_only_the_root_of_the_condition_number(epsilon):
    root = np.sqrt((2 - epsilon) / epsilon)
    before, after = experiments.distances(experiments.momentum_path(epsilon, 400))[-2:]
    assert after / before == pytest.approx((root - 1) / (root + 1), abs=0.005)


@pytest.mark.parametrize(
    ("draw", "ends"),
    [(figures.valley, (1, 0.01)), (figures.step_size, (0.1, 1.2)), (figures.race, (0.5, 0.02))],
)
def test_a_sliders_axes_stay_fixed(draw, ends):
    def frame(value):
        figure = draw(value)
        figure.encode("svg")
        return [(*axes.axis(), *axes.get_position().bounds) for axes in figure.axes]

    assert frame(ends[0]) == frame(ends[1])
