"""Fault detection and exclusion: which distances disagree with all the others?

Leave out each suspect, or pair or triple of them, and fit the rest. The noise level is unknown,
so fits are compared by the ratio of their sums of squares. With ν satellites still to spare,
normal noise makes that ratio exceed r with probability below r^(−ν/2).

Lengths here are in units of the satellites' spread.
"""

from itertools import combinations
from math import comb

import numpy as np

from hwlib.gnss.bancroft import bancroft
from hwlib.gnss.gauss_newton import gauss_newton_step
from hwlib.gnss.inputs import LARGEST, Array, Flags
from hwlib.gnss.model import misfit, residuals, spare_satellites, with_best_clock
from hwlib.gnss.tolerance import ROUNDING

SUSPECTS = 8  # the distances with the largest residuals
MOST_AT_ONCE = 3
ODDS_AGAINST_CHANCE = 1000
ODDS_AGAINST_RIVAL = 100  # that the blame lies with these distances, and not with others


def bad_ranges(
    theta: Array, measured: Array, satellites: Array, place: Array, tolerance: float | None
) -> Flags:
    """True where a distance should be left out, given the fit `theta` to all of them.

    `place` is the value of each column's last digit. A column that fits within `tolerance`
    keeps every distance.
    """
    m, spare = len(satellites), spare_satellites(satellites)
    bad = np.zeros(measured.shape, dtype=bool)
    if spare < 2:
        return bad
    errors = residuals(theta, measured, satellites)
    before = np.sum(errors**2, axis=0)
    # What rounding could explain is no fault, however well the other distances agree.
    negligible = np.maximum(m * (place / 2) ** 2, (3 * ROUNDING) ** 2)
    variance = (tolerance or 0) ** 2
    columns = np.flatnonzero(before > np.maximum(negligible, m * variance))
    before, negligible = before[columns], negligible[columns]
    ranking = np.argsort(-np.abs(errors[:, columns]), axis=0).T

    # Blaming some distances takes as many again to spare, or others could be blamed as well.
    for size in range(1, min(spare // 2, MOST_AT_ONCE) + 1):
        choices = np.array(list(combinations(range(min(m, SUSPECTS)), size)))
        kept = ranking[:, [np.delete(np.arange(m), choice) for choice in choices]]
        sums = _sums_of_squares(measured[kept, columns[:, None, None]], satellites[kept])
        best, rival = np.sort(sums, axis=1).T[:2]

        power = 2 / (spare - size)
        is_fault = before > best * (ODDS_AGAINST_CHANCE * comb(m, size)) ** power
        is_clear = rival > best * ODDS_AGAINST_RIVAL**power
        allowed = (m - size) * variance
        alone_fits = (best <= allowed) & (allowed < rival)
        matters = (before - best > negligible) & (before > allowed + variance)
        found = matters & ((is_fault & is_clear) | alone_fits)

        culprits = np.take_along_axis(ranking, choices[sums.argmin(axis=1)], axis=1)
        bad[:, columns[found]] = False
        bad[culprits[found], columns[found, None]] = True
        before = best
    return bad


def _sums_of_squares(distances: Array, satellites: Array) -> Array:
    """The least sum of squared residuals for each of a stack of sets of satellites.

    The closed form needs no start, so a distance that was left out cannot mislead it.
    """
    measured = distances[..., None]
    roots = np.nan_to_num(bancroft(measured, satellites)).clip(-LARGEST, LARGEST)
    first, second = (with_best_clock(root[..., :-1, :], measured, satellites) for root in roots)
    misfits = misfit(first, measured, satellites), misfit(second, measured, satellites)
    theta = np.where((misfits[0] <= misfits[1])[..., None], first, second)
    theta += gauss_newton_step(theta, measured, satellites)
    least = np.min([*misfits, misfit(theta, measured, satellites)], axis=0)[..., 0]
    # Fits that are exact differ only by rounding in the arithmetic, and count as equal.
    return distances.shape[-1] * np.maximum(least, 1e-3 * ROUNDING) ** 2
