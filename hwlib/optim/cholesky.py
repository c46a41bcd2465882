"""Cholesky's factorisation H = RᵀR, by SciPy's LAPACK."""

import math
from collections.abc import Callable

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri

from .threads import one_thread

# NumPy and SciPy each bring a pool of threads, which spin after their work and starve the other
# pool. Smaller matrices never wake SciPy's, and larger ones gain more from it than they lose.
CONTENDED = range(64, 1000)


def cholesky(H: np.ndarray) -> np.ndarray | None:
    """The upper triangular R, or None unless H is finite and positive definite."""
    R, failed = _call(dpotrf, H)
    return None if failed or not math.isfinite(np.vdot(R.T, R.T)) else R


def inverse_root(H: np.ndarray) -> np.ndarray | None:
    """M = R⁻¹, so that MᵀHM = I and MMᵀ = H⁻¹; or None if there is no R."""
    R = cholesky(H)
    return None if R is None else _call(dtrtri, R)[0]


def _call(routine: Callable, matrix: np.ndarray) -> tuple[np.ndarray, int]:
    if len(matrix) not in CONTENDED:
        return routine(matrix)
    with one_thread():
        return routine(matrix)
