"""Matrix products of middling size, cut into strips where that is faster.

OpenBLAS copies both factors before it multiplies them, which for a layer of 100 units is a
quarter of the time. With AVX-512 it skips the copies for a small product, such as one strip.
"""

import numpy as np

from hwlib.models.numerics.threads import prefers_small_products

# OpenBLAS's own limits: on multiplications, and on the result's entries if A is a transpose.
SMALL_WORK, SMALL_RESULT = 10**6, 1200
# Uncopied factors are read again and again, so they must stay in the processor's cache.
CACHED_BYTES = 500_000


def matmul(A: np.ndarray, B: np.ndarray, out: np.ndarray) -> np.ndarray:
    """Put the product AB in `out`, and return it."""
    if len(A) * B.size <= SMALL_WORK or not (height := _strip_height(A, B)):
        return np.matmul(A, B, out)
    rest = len(A) - len(A) % height
    np.matmul(_strips(A[:rest], height), B, _strips(out[:rest], height))
    np.matmul(A[rest:], B, out[rest:])
    return out


def _strips(matrix: np.ndarray, height: int) -> np.ndarray:
    return matrix.reshape(-1, height, matrix.shape[1])


def _strip_height(A: np.ndarray, B: np.ndarray) -> int:
    """The most rows of A that make a small product and fill the registers; 0 for no strips."""
    if max(A.nbytes, B.nbytes) > CACHED_BYTES or not prefers_small_products():
        return 0
    height = SMALL_WORK // B.size
    if A.flags.f_contiguous:
        return height // 32 * 32
    return min(height, SMALL_RESULT // B.shape[1]) // 8 * 8
