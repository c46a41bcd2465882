from pathlib import Path

import numpy as np
import pytest

from hwlib.spirals import make_spirals


def test_the_points_are_those_of_r():
    path = Path(__file__).parent / "reference" / "spiral-seed-2020.csv"
    from_r = np.loadtxt(path, delimiter=",", skiprows=1)
    X, y = make_spirals()
    np.testing.assert_allclose(X, from_r[:, :2], rtol=0, atol=1e-12)
    np.testing.assert_array_equal(y, from_r[:, 2])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("classes", 1),
        ("classes", 2.5),
        ("per_class", 0),
        ("per_class", 10**9),
        ("noise", -0.1),
        ("noise", np.nan),
        ("noise", "low"),
        ("seed", 1.5),
    ],
)
def test_bad_settings_are_refused_by_name(name, value):
    with pytest.raises(ValueError, match=name):
        make_spirals(**{name: value})
