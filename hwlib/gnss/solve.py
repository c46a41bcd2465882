"""From measured distances to positions: find the candidates, then choose between them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hwlib.checks import check_number
from hwlib.gnss.candidates import are_adrift, are_distinct, candidates
from hwlib.gnss.exclusion import bad_ranges
from hwlib.gnss.inputs import (
    Array,
    Flags,
    check_same_order,
    checked_distances,
    checked_satellites,
    row_name,
    spread,
)
from hwlib.gnss.model import blocks, spare_satellites
from hwlib.gnss.position import Position
from hwlib.gnss.tolerance import ROUNDING, allowed_misfit, last_place, resolution, rival_misfit
from hwlib.solutions import satellite_navigation as flat_world


def get_position(distances: ArrayLike) -> Position:
    """Where a receiver stands in the assignment's flat world.

    `distances` holds the measured distances to the satellites at (−300, 300), (300, 300) and
    (0, −300): three numbers, or a matrix with one observation a row. See `locate` for how a
    root is chosen and what is refused.
    """
    return replace(locate(distances, flat_world.S), earth_radius=flat_world.EARTH_RADIUS)


def locate(
    distances: ArrayLike, satellites: ArrayLike, *, tolerance: float | None = None
) -> Position:
    """The position p and clock error ε that best satisfy ‖p − sᵢ‖ + ε = d̂ᵢ, for each row.

    `satellites` is m × k, in k = 2 or 3 dimensions, with m > k. `distances` holds m numbers,
    or is rows × m, in the same units. Bancroft's closed form gives two roots. Those with
    negative ranges are dropped, and Gauss–Newton takes any that is not exact to a least-squares
    fit. If two distinct positions fit, the row is `ambiguous` and both are returned: first the
    better fit or, when both are exact, the one with the smaller clock error in size.

    A distance that plainly disagrees with the others is left out, and marked in `left_out`.
    Telling which takes two satellites to spare for each bad distance. With fewer, all are kept,
    and `uncertainty` says how far one of them may have moved the position.

    `tolerance` is the largest root-mean-square residual that counts as a fit; about three times
    the noise's standard deviation suits, and a row within it keeps every distance. By default it
    is a share of the satellites' spread (their root-mean-square distance from their centre):
    10⁻⁶ when m = k + 1 and 2% otherwise, or what rounding explains if that is more and the row
    has few decimals. A second position must then also fit nearly as well as the first.

    Raises ValueError, naming the row, if no position fits it or it is not all finite numbers;
    if the satellites are too few, or lie on one line (in three dimensions, one plane); and if
    pandas labels put the satellites in one order and the distances in another.
    """
    stations = checked_satellites(satellites)
    rows = checked_distances(distances, stations)
    check_same_order(distances, satellites)
    if tolerance is not None:
        check_number("tolerance", tolerance)
    n, (m, k) = len(rows), stations.shape
    best, other = np.empty((2, n, k + 1))
    misfits, left_out = np.empty(n), np.empty((n, m), dtype=bool)
    for block in blocks(n, m):
        measured = np.ascontiguousarray(rows[block].T)
        fix = _solve(measured, stations, tolerance, np.arange(block.start, block.stop))
        best.T[:, block], other.T[:, block], misfits[block], left_out.T[:, block] = fix
    return Position(best[:, :k], best[:, k], other[:, :k], other[:, k], misfits, left_out, stations)


class _Fix(NamedTuple):
    """A column for each receiver."""

    theta: Array
    rival: Array  # NaN where no second position fits
    misfit: Array
    left_out: Flags


def _solve(measured: Array, satellites: Array, tolerance: float | None, rows: np.ndarray) -> _Fix:
    """Fit each column, refit those that hold a bad distance, and refuse what still does not fit."""
    scale, centre = spread(satellites), satellites.mean(axis=0)
    distances, stations = measured / scale, (satellites - centre) / scale
    spare, place = spare_satellites(satellites), last_place(measured, scale)
    given = None if tolerance is None else tolerance / scale
    allowed = allowed_misfit(place, spare) if given is None else np.full(len(rows), given)

    roots, misfits = candidates(distances, stations, allowed)
    swap = _prefer_second(roots, misfits, exact=np.minimum(ROUNDING, allowed))
    best, other = np.where(swap, roots[::-1], roots)
    best_misfit, other_misfit = np.where(swap, misfits[::-1], misfits)

    allowed_rival = allowed
    if given is None:
        on_satellite = distances.min(axis=0) - best[-1] < place
        allowed = allowed_misfit(place, spare, on_satellite)
        allowed_rival = rival_misfit(misfits.min(axis=0), place, spare)
    apart = np.abs(best[:-1] - other[:-1]).max(axis=0) > resolution(best_misfit, place)
    other = np.where(apart & (other_misfit <= allowed_rival), other, np.nan)
    other = np.where(are_distinct(best, other, distances, stations), other, np.nan)

    bad = bad_ranges(best, distances, stations, place, given)
    faulty = bad.any(axis=0)
    unfit = ~faulty & (~(best_misfit <= allowed) | are_adrift(best, best_misfit, stations))
    if unfit.any():
        column = unfit.argmax()
        raise _no_fit(rows[column], best_misfit[column] * scale, allowed[column] * scale)

    origin = np.append(centre, 0)[:, None]
    fix = _Fix(best * scale + origin, other * scale + origin, best_misfit * scale, bad.copy())
    for pattern in np.unique(bad[:, faulty].T, axis=0):
        kept, alike = ~pattern, np.flatnonzero((pattern == bad.T).all(axis=1))
        refit = _solve(measured[np.ix_(kept, alike)], satellites[kept], tolerance, rows[alike])
        fix.theta[:, alike], fix.rival[:, alike], fix.misfit[alike] = refit[:3]
        fix.left_out[np.ix_(kept, alike)] = refit.left_out
    return fix


def _prefer_second(roots: Array, misfits: Array, exact: Array) -> Array:
    """Whether the second root wins: by fit or, if both are exact, by smaller |ε|."""
    both_exact = misfits.max(axis=0) <= exact
    clock_errors = np.abs(roots[:, -1])
    return np.where(both_exact, clock_errors[1] < clock_errors[0], misfits[1] < misfits[0])


def _no_fit(row: int, best_misfit: float, allowed: float) -> ValueError:
    if best_misfit <= allowed:
        reason = "it gives the receiver's direction, but not how far off it is"
        remedy = "add a satellite nearer the receiver"
    else:
        reason = f"the best found misses by {best_misfit:.3g}, and the tolerance is {allowed:.3g}"
        remedy = "give locate a larger tolerance if the noise is that great"
    return ValueError(
        f"{row_name(row)} of distances fits no position: {reason}. Check its values, units and "
        f"order, or {remedy}."
    )
