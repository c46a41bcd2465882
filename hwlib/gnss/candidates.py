"""Two candidate positions for each receiver.

The satellites here are centred on the origin, and lengths are in units of their spread.
"""

import numpy as np

from hwlib.gnss.bancroft import bancroft
from hwlib.gnss.gauss_newton import FARTHEST, gauss_newton
from hwlib.gnss.inputs import LARGEST, Array, Flags
from hwlib.gnss.model import jacobian, misfit, ranges, spare_satellites, with_best_clock
from hwlib.gnss.precision import dilution
from hwlib.gnss.tolerance import ROUNDING

EXACT = 1e-13  # a misfit that no step could improve
NEARBY, DISTANT = 0.2, 10


def candidates(measured: Array, satellites: Array, allowed: Array) -> tuple[Array, Array]:
    """Two values of θ for each column, and their misfits: infinite for a root that is dropped.

    A root is dropped if it needs a range below −`allowed`, or is so far off that its misfit is
    lost in rounding.
    """
    roots = bancroft(measured, satellites)
    shortest_range = measured.min(axis=0) - roots[:, -1]
    kept = (shortest_range >= -allowed) & (shortest_range < LARGEST)
    if spare_satellites(satellites):
        return _least_squares(np.where(kept[:, None], roots[:, :-1], 0), measured, satellites)
    misfits = np.full(kept.shape, np.inf)
    for theta, errors, chosen in zip(roots, misfits, kept, strict=True):
        if chosen.any():
            np.copyto(errors, _refine(theta, chosen, measured, satellites), where=chosen)
    # Beside a satellite, a small error can leave no root with positive ranges.
    if (lost := ~kept.any(axis=0)).any():
        start = _nearest_satellite(measured[:, lost], satellites)
        roots[0][:, lost], misfits[0, lost] = _descend(start, measured[:, lost], satellites)
    return roots, misfits


def are_distinct(first: Array, second: Array, measured: Array, satellites: Array) -> Flags:
    """For each column, whether two values of θ lie apart, with a worse fit between them."""
    gap = np.abs(first[:-1] - second[:-1]).max(axis=0)
    distinct = gap > ROUNDING * (1 + np.abs(first[:-1]).max(axis=0))
    close = np.flatnonzero(distinct & (gap < NEARBY))
    ends = first[:-1, close], second[:-1, close]
    *at_ends, between = (
        np.std(measured[:, close] - ranges(positions, satellites), axis=0)
        for positions in (*ends, np.mean(ends, axis=0))
    )
    distinct[close] = between > np.max(at_ends, axis=0)
    return distinct


def are_adrift(theta: Array, misfits: Array, satellites: Array) -> Flags:
    """For each column, whether θ is distant and its misfit leaves the distance undecided.

    Distances that suit a receiver at infinity send least squares off in that direction.
    """
    reach = np.abs(theta[:-1]).max(axis=0)
    adrift = reach > FARTHEST
    suspect = np.flatnonzero(~adrift & (reach > DISTANT) & (misfits > EXACT * reach))
    if suspect.size:
        J = jacobian(theta[:-1, suspect], satellites)
        doubt = dilution(J) * misfits[suspect] * np.sqrt(len(satellites))
        adrift[suspect] = doubt > reach[suspect] / 2
    return adrift


def _least_squares(starts: Array, measured: Array, satellites: Array) -> tuple[Array, Array]:
    """The best fit and the best distinct rival, from two starts and where rivals tend to hide."""
    n = measured.shape[1]
    found, misfits = np.zeros((4, satellites.shape[1] + 1, n)), np.full((4, n), np.inf)
    for i, start in enumerate(starts):
        found[i], misfits[i] = _descend(start, measured, satellites)
    best = np.where(misfits[0] <= misfits[1], found[0, :-1], found[1, :-1])
    # If the satellites lie near a plane, the mirror image in it fits nearly as well.
    normal = np.linalg.svd(satellites, full_matrices=False)[2][-1]
    mirrored = best - 2 * np.outer(normal, normal @ best)
    found[2], misfits[2] = _descend(mirrored, measured, satellites)
    # The misfit has a kink at each satellite, which can hold a minimum of its own.
    nearest = _nearest_satellite(measured, satellites)
    near = np.abs(best - nearest).max(axis=0) < NEARBY
    found[3][:, near], misfits[3, near] = _descend(nearest[:, near], measured[:, near], satellites)

    columns = np.arange(n)
    theta, least = found[misfits.argmin(axis=0), :, columns].T, misfits.min(axis=0)
    distinct = np.array([are_distinct(theta, other, measured, satellites) for other in found])
    misfits[~distinct] = np.inf
    rival = found[misfits.argmin(axis=0), :, columns].T
    return np.array([theta, rival]), np.array([least, misfits.min(axis=0)])


def _nearest_satellite(measured: Array, satellites: Array) -> Array:
    return satellites[measured.argmin(axis=0)].T


def _descend(start: Array, measured: Array, satellites: Array) -> tuple[Array, Array]:
    """The least-squares θ reached from each position in `start`, and its misfit."""
    theta = with_best_clock(start, measured, satellites)
    _refine(theta, np.ones(measured.shape[1], dtype=bool), measured, satellites)
    # A descent that ends on a satellite's kink stops before the clock error has settled.
    theta = with_best_clock(theta[:-1], measured, satellites)
    return theta, misfit(theta, measured, satellites)


def _refine(theta: Array, chosen: Flags, measured: Array, satellites: Array) -> Array:
    """Improve, in place, the chosen columns that are not yet exact; return every misfit."""
    misfits = misfit(theta, measured, satellites)
    rough = np.flatnonzero(chosen & (misfits > EXACT))
    if rough.size:
        theta[:, rough] = gauss_newton(theta[:, rough], measured[:, rough], satellites)
        misfits[rough] = misfit(theta[:, rough], measured[:, rough], satellites)
    return misfits
