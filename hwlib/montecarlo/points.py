"""Points in the unit square, handed out in blocks that fit the processor's cache."""

import math
from collections.abc import Iterator
from copy import deepcopy
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from hwlib.checks import whole_number
from hwlib.rrandom import MAX_SEED, RRandom, to_uniform

MAX_POINTS = 10**9
BLOCK = 2**14
# Words are drawn many blocks at a time, since each call to the generator has a fixed cost.
BATCH = 16 * BLOCK
MOST_STORED = 256 * BATCH  # x draws that wait in memory: 268 MB

Vector = NDArray[np.float64]
Blocks = Iterator[tuple[Vector, Vector]]


def checked_size(B: float) -> int:
    """B as an int. Raises ValueError unless it is a whole number from 1 to `MAX_POINTS`."""
    return whole_number("B", B, 1, MAX_POINTS)


def uniform_points(B: int, seed: int) -> Blocks:
    """Blocks (x, y) of the B points that R draws with `x <- runif(B); y <- runif(B)`.

    All of x comes before any of y in the stream, so x waits in memory. Any of it that does not
    fit is drawn twice: once to reach y, and again beside y.
    """
    stream = RRandom(seed)
    stored = stream.words(min(B, MOST_STORED))
    rest = B - len(stored)
    x_batches = chain(_pieces(stored, BATCH), _batches(deepcopy(stream), rest))
    for _ in _batches(stream, rest):
        pass
    for x_words, y_words in zip(x_batches, _batches(stream, B), strict=True):
        for x, y in zip(_pieces(x_words, BLOCK), _pieces(y_words, BLOCK), strict=True):
            yield to_uniform(x), to_uniform(y)


def sobol_points(B: int, seed: int) -> Blocks:
    """Blocks (x, y) of B scrambled Sobol points. Raises ValueError unless B is a power of 2."""
    from scipy.stats import qmc

    if B.bit_count() != 1:
        nearest = 2 ** (B.bit_length() - 1)
        raise ValueError(f"Sobol points need B to be a power of 2, such as {nearest}, not {B}.")
    seed = whole_number("seed", seed, -MAX_SEED, MAX_SEED)
    sequence = qmc.Sobol(d=2, rng=np.random.default_rng(seed % 2**32))
    for _ in range(0, B, BLOCK):
        x, y = sequence.random(min(B, BLOCK)).T
        yield x, y


def first_points(blocks: Blocks, n: int) -> tuple[Vector, Vector]:
    """The first n points of `blocks`, or all if there are fewer, as two whole vectors."""
    x, y = np.hstack(list(islice(blocks, math.ceil(n / BLOCK))))[:, :n]
    return x, y


def _batches(stream: RRandom, n: int) -> Iterator[NDArray[np.uint32]]:
    return (stream.words(min(BATCH, n - start)) for start in range(0, n, BATCH))


def _pieces(words: NDArray[np.uint32], size: int) -> Iterator[NDArray[np.uint32]]:
    return (words[start : start + size] for start in range(0, len(words), size))
