from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hwlib.models.network import products
from hwlib.models.network.architecture import CACHE_LINE_BYTES, Architecture
from hwlib.models.network.objective import NetworkObjective
from hwlib.models.numerics import threads


def pretend_blas(patch, **library):
    """Strips are right on any processor, so they are tested on any."""
    pools = SimpleNamespace(lib_controllers=[SimpleNamespace(**library)])
    patch.setattr(threads, "_controller", lambda: pools)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    rows=st.sampled_from([96, 192, 193, 333, 500, 577]),
    inputs=st.integers(50, 130),
    units=st.integers(50, 160),
    dtype=st.sampled_from([np.float32, np.float64]),
)
def test_a_layers_three_products_are_exact_in_whole_numbers(rows, inputs, units, dtype):
    rng = np.random.default_rng(rows)
    A, delta = (np.asfortranarray(rng.integers(-9, 9, (rows, k))) for k in (inputs, units))
    W = rng.integers(-9, 9, (inputs, units))
    with pytest.MonkeyPatch.context() as patch:
        pretend_blas(patch, architecture="SkylakeX", num_threads=1)
        for left, right, order in (A, W, "F"), (delta, W.T, "F"), (A.T, delta, "C"):
            out = np.full((len(left), right.shape[1]), np.nan, dtype, order)
            assert products.matmul(left.astype(dtype), right.astype(dtype), out) is out
            np.testing.assert_array_equal(out, left @ right)


@pytest.mark.parametrize(
    ("library", "stacks"),
    [
        ({"architecture": "SkylakeX", "num_threads": 2}, 3),
        ({"architecture": "SkylakeX", "num_threads": 8}, 0),
        ({"architecture": "Haswell", "num_threads": 1}, 0),
        ({"num_threads": 1}, 0),
    ],
)
def test_only_a_blas_that_gains_gets_strips_and_the_gradient_is_the_same(
    monkeypatch, library, stacks
):
    rng, network = np.random.default_rng(0), Architecture((2, 100, 100, 5))
    X, y = rng.normal(size=(500, 2)), rng.integers(5, size=500)
    objective, theta = NetworkObjective(network, X, y), rng.normal(0, 0.1, network.size)
    by_batches = np.mean(
        [objective.batch_gradient(theta, batch) for batch in np.split(np.arange(500), 10)], axis=0
    )
    pretend_blas(monkeypatch, **library)
    dimensions, matmul = [], np.matmul
    monkeypatch.setattr(
        np, "matmul", lambda A, *rest: (dimensions.append(A.ndim), matmul(A, *rest))[1]
    )
    np.testing.assert_allclose(objective.value_and_gradient(theta)[1], by_batches, atol=1e-14)
    assert dimensions.count(3) == stacks


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_working_arrays_start_on_a_cache_line(dtype):
    for layer in Architecture((3, 7, 50, 2)).layers(33, dtype):
        for array in layer.inputs, layer.outputs, layer.delta:
            assert array.ctypes.data % CACHE_LINE_BYTES == 0
            assert array.flags.f_contiguous
