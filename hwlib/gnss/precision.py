"""How far errors in the distances move a position."""

import numpy as np
from numpy.typing import ArrayLike

from hwlib.gnss.inputs import Array, checked_points, checked_satellites
from hwlib.gnss.model import jacobian


def dilution_of_precision(positions: ArrayLike, satellites: ArrayLike) -> Array:
    """The root-mean-square error in position per unit of noise in the distances.

    It is the root of the sum of the diagonal of (JᵀJ)⁻¹ over the coordinates, where J is the
    Jacobian of the distances: one value for each row of `positions`. It holds for small
    independent errors of equal variance, and is enormous or infinite where J is singular.
    """
    stations = checked_satellites(satellites)
    return dilution(jacobian(checked_points(positions, stations).T, stations))


def dilution(J: Array) -> Array:
    """The dilution of precision for each of a stack of Jacobians."""
    shifts, _ = _influence(J)
    return np.sqrt(shifts.sum(axis=1))


def steepest_slope(J: Array) -> Array:
    """The most that one wrong distance can move the position, per unit of ‖residuals‖.

    An error b in distance i leaves residuals of length b√(1 − hᵢ), where hᵢ is its leverage.
    At hᵢ = 1 no other distance checks it, and the slope is infinite.
    """
    shifts, leverage = _influence(J)
    slopes = np.divide(
        shifts, 1 - leverage, out=np.full_like(shifts, np.inf), where=leverage < 1 - 1e-12
    )
    return np.sqrt(slopes.max(axis=1))


def _influence(J: Array) -> tuple[Array, Array]:
    """For each distance: the squared shift in position per unit of error, and its leverage."""
    # With J = UΣVᵀ, (JᵀJ)⁻¹Jᵀ = VΣ⁻¹Uᵀ, which stays accurate when J is nearly singular.
    U, sigma, Vt = np.linalg.svd(J, full_matrices=False)
    shifts = U / np.maximum(sigma, 1e-100)[:, None] @ Vt[:, :, :-1]
    return np.sum(shifts**2, axis=2), np.sum(U**2, axis=2)
