"""The closed-form solution: Bancroft's method, with the origin at the satellites' centre."""

from functools import partial

import numpy as np

from hwlib.gnss.inputs import Array

column_mean = partial(np.mean, axis=-2, keepdims=True)
column_sum = partial(np.sum, axis=-2, keepdims=True)


def bancroft(measured: Array, satellites: Array) -> Array:
    """Both roots θ = (p, ε) of the squared equations, for each column of `measured`.

    `measured` is m × n and `satellites` is m × k; the result is 2 × (k + 1) × n. A root may
    imply negative ranges, or be at infinity. With more than k + 1 satellites, or where no
    position fits, the results are only starting points.
    """
    centre, mean_distance = column_mean(satellites), column_mean(measured)
    S, delta = satellites - centre, measured - mean_distance
    # With r = mean(d̂) − ε, equation i reads 2sᵢᵀp + 2δᵢr = qᵢ + ‖p‖² − r². Their average gives
    # ‖p‖² − r² = −mean(q), and what remains is linear: p = u + vr.
    q = np.sum(S**2, axis=-1, keepdims=True) - delta**2
    S_plus = np.linalg.pinv(S)
    u, v = S_plus @ q / 2, -S_plus @ delta
    mean_ranges = quadratic_roots(
        a=column_sum(v * v) - 1, b=column_sum(u * v), c=column_sum(u * u) + column_mean(q)
    )
    u += centre.mT
    return np.array([np.concatenate([u + v * r, mean_distance - r], axis=-2) for r in mean_ranges])


def quadratic_roots(a: Array, b: Array, c: Array) -> tuple[Array, Array]:
    """The roots of ar² + 2br + c = 0, without cancellation; NaN for one at infinity.

    In place of a complex pair α ± βi it gives the real numbers α ± β.
    """
    discriminant = b**2 - a * c
    w = -(b + np.copysign(np.sqrt(np.abs(discriminant)), b))
    with np.errstate(divide="ignore", invalid="ignore"):
        first = w / a
        second = np.where(discriminant > 0, c / w, (-2 * b - w) / a)
    first[np.isinf(first)] = second[np.isinf(second)] = np.nan
    return first, second
