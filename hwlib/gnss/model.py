"""The model: each measured distance is the true range plus one clock error.

Here and in the solvers each receiver is a *column*, so that NumPy's inner loops run along the
many receivers and not across the few satellites. With m satellites in k dimensions and n
receivers, `satellites` is m × k, `measured` is m × n, and `theta` is (k + 1) × n: the
coordinates, then the clock error. Axes before those, if any, stack separate sets of satellites.
"""

import numpy as np
from numpy.typing import ArrayLike

from hwlib.gnss.inputs import Array, checked_points, checked_satellites

BLOCK = 2**14  # distances handled at a time, so that the work stays in the processor's cache


def blocks(n: int, m: int) -> list[slice]:
    """n receivers, with m distances each, a few at a time."""
    size = BLOCK // m
    return [slice(start, min(start + size, n)) for start in range(0, n, size)]


def spare_satellites(satellites: Array) -> int:
    """How many more satellites there are than unknowns."""
    m, k = satellites.shape
    return m - (k + 1)


def ranges(positions: Array, satellites: Array) -> Array:
    """‖p − sᵢ‖ for each satellite (row) and each position (column)."""
    offsets = positions[..., None, :, :] - satellites[..., None]
    return np.sqrt(np.einsum("...kn,...kn->...n", offsets, offsets))


def residuals(theta: Array, measured: Array, satellites: Array) -> Array:
    """‖p − sᵢ‖ + ε − d̂ᵢ: what the model predicts, less what was measured."""
    positions, clock_errors = theta[..., :-1, :], theta[..., -1:, :]
    return ranges(positions, satellites) + clock_errors - measured


def misfit(theta: Array, measured: Array, satellites: Array) -> Array:
    """The root mean square of each receiver's residuals."""
    return np.sqrt(np.mean(residuals(theta, measured, satellites) ** 2, axis=-2))


def with_best_clock(positions: Array, measured: Array, satellites: Array) -> Array:
    """θ for each position, with the clock error that makes its residuals average zero."""
    clock_errors = np.mean(measured - ranges(positions, satellites), axis=-2, keepdims=True)
    return np.concatenate([positions, clock_errors], axis=-2)


def jacobian(positions: Array, satellites: Array) -> Array:
    """For each position, the matrix J whose row i is ((p − sᵢ)ᵀ/‖p − sᵢ‖, 1)."""
    offsets = positions.mT[..., None, :] - satellites[..., None, :, :]
    lengths = ranges(positions, satellites).mT[..., None]
    # On a satellite there is no direction to it, and the zero vector stands in.
    directions = offsets / np.where(lengths > 0, lengths, 1)
    return np.concatenate([directions, np.ones_like(lengths)], axis=-1)


def measured_distances(receivers: ArrayLike, satellites: ArrayLike, bias: ArrayLike = 0) -> Array:
    """What receivers would measure, without noise: ‖p − sᵢ‖ + ε, as rows × satellites.

    `receivers` is one point or one a row; `bias` is one clock error, or one for each row.
    """
    stations = checked_satellites(satellites)
    points = checked_points(receivers, stations)
    errors = np.asarray(bias, dtype=float)
    if errors.shape not in [(), (len(points),)] or not np.isfinite(errors).all():
        raise ValueError(f"bias must be one finite number, or one for each of {len(points)} rows.")
    return (ranges(points.T, stations) + errors).T
