"""Least squares on the range residuals, for many receivers at once.

`hwlib.optim` solves one problem at a time. Here each of thousands of small problems has its own
step length and stops in its own time, in one array operation.
"""

import numpy as np
from numpy.typing import ArrayLike

from hwlib.gnss.inputs import Array, spread
from hwlib.gnss.model import jacobian, misfit, ranges, residuals

MAX_STEPS = 200
MAX_HALVINGS = 40
# These two are relative to the satellites' spread.
SMALLEST_STEP = 1e-12
FARTHEST = 1e6


def gauss_newton_step(
    theta: Array, measured: Array, satellites: Array, damping: ArrayLike = 0
) -> Array:
    """The solution Δ of (JᵀJ + λI)Δ = −Jᵀe for each column, where λ is `damping`."""
    J = jacobian(theta[..., :-1, :], satellites)
    e = residuals(theta, measured, satellites).mT[..., None]
    m, unknowns = J.shape[-2:]
    # A floor at the level of rounding keeps one singular J from stopping the rest.
    ridge = np.multiply.outer(np.maximum(damping, 1e-14 * m), np.eye(unknowns))
    return np.linalg.solve(J.mT @ J + ridge, -J.mT @ e)[..., 0].mT


def gauss_newton(start: Array, measured: Array, satellites: Array) -> Array:
    """Descend from each column of `start` until no step lowers its misfit."""
    theta, scale = start.copy(), spread(satellites)
    centre = satellites.mean(axis=0)[:, None]
    moving = np.arange(theta.shape[1])
    for _ in range(MAX_STEPS):
        if moving.size == 0:
            break
        step = _downhill_step(theta[:, moving], measured[:, moving], satellites)
        theta[:, moving] += step
        in_reach = np.abs(theta[:-1, moving] - centre).max(axis=0) <= FARTHEST * scale
        moving = moving[step.any(axis=0) & in_reach]
    return theta


def _downhill_step(theta: Array, measured: Array, satellites: Array) -> Array:
    """The Gauss–Newton step or, where that overshoots, the better of it and a damped one."""
    full = gauss_newton_step(theta, measured, satellites)
    step = _shortened(full.copy(), theta, measured, satellites)
    poor = np.flatnonzero((step != full).any(axis=0))
    theta, measured = theta[:, poor], measured[:, poor]
    # Gauss–Newton ignores a curvature of about residual / range. That is what limits the step
    # beside a satellite, or where J is nearly singular.
    error, nearest = misfit(theta, measured, satellites), ranges(theta[:-1], satellites).min(axis=0)
    damping = error / np.maximum(nearest, SMALLEST_STEP * spread(satellites))
    damped = gauss_newton_step(theta, measured, satellites, damping)
    damped = _shortened(damped, theta, measured, satellites)
    plain, rival = (misfit(theta + each, measured, satellites) for each in (step[:, poor], damped))
    step[:, poor] = np.where(rival < plain, damped, step[:, poor])
    return step


def _shortened(step: Array, theta: Array, measured: Array, satellites: Array) -> Array:
    """`step`, halved in place until the misfit falls; zero if it never does."""
    before, smallest = misfit(theta, measured, satellites), SMALLEST_STEP * spread(satellites)
    taken = np.zeros_like(step)
    trying = np.arange(theta.shape[1])
    for _ in range(MAX_HALVINGS):
        trying = trying[np.abs(step[:, trying]).max(axis=0) > smallest]
        if trying.size == 0:
            break
        after = misfit(theta[:, trying] + step[:, trying], measured[:, trying], satellites)
        fell = after < before[trying]
        taken[:, trying[fell]] = step[:, trying[fell]]
        trying = trying[~fell]
        step[:, trying] /= 2
    return taken
