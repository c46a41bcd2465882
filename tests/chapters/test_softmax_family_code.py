import numpy as np
import pytest

from problems.code.softmax_family.given import small_case


@pytest.mark.parametrize(("k", "n", "d"), [(2, 2, 1), (3, 4, 2), (6, 6, 4)])
def test_a_case_is_valid_and_prints_exactly(k, n, d):
    for seed in range(30):
        case = small_case(seed, k, n, d)
        assert case.phi.min() > 0 and case.phi.sum() == pytest.approx(1)
        assert set(case.y) == set(range(1, k + 1))
        assert case.X.shape == (n, d) and (case.X[:, 0] == 1).all()
        for values, digits in [(case.phi, 2), (case.eta, 1), (case.theta, 1)]:
            assert np.array_equal(values, values.round(digits))


def test_the_seed_decides_the_case():
    first, again, other = (small_case(seed, 3, 6, 2).theta for seed in (4, 4, 5))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_refuses_fewer_rows_than_classes():
    with pytest.raises(ValueError, match="k = 5 classes, the number of rows n"):
        small_case(1, k=5, n=4, d=2)
