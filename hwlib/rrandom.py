"""R's random stream, so that numbers published from R come out to the last digit."""

import numpy as np
from numpy.typing import NDArray

from hwlib.checks import whole_number

MAX_SEED = 2**31 - 1
MAX_DRAWS = 10**8
# Past this population R's `sample` changes to another algorithm.
MAX_POPULATION = 10**7

WORD = 2.0**-32
# R never returns a uniform of exactly 0: it gives this instead.
SMALLEST_UNIFORM = 0.5 / (2**32 - 1)


def _twister_key(seed: int) -> NDArray[np.uint32]:
    """The Mersenne Twister's 624 words, filled as `set.seed` fills them."""
    words = []
    for _ in range(51 + 624):
        seed = (69069 * seed + 1) % 2**32
        words.append(seed)
    return np.array(words[51:], dtype=np.uint32)


def to_uniform(words: NDArray[np.uint32]) -> NDArray[np.float64]:
    """The uniform draws that R makes from 32-bit words: each word times 2⁻³², but never 0."""
    uniforms = words.astype(np.float64)
    uniforms *= WORD
    if words.min(initial=1) == 0:
        uniforms[words == 0] = SMALLEST_UNIFORM
    return uniforms


class RRandom:
    """The random numbers that R (3.6 or later) gives after `set.seed(seed)`.

    Successive calls continue one stream, as they do in R. Raises ValueError unless `seed` is
    a whole number of at most 2³¹ − 1 in size.
    """

    def __init__(self, seed: int) -> None:
        key = _twister_key(whole_number("seed", seed, -MAX_SEED, MAX_SEED))
        twister = np.random.MT19937(0)
        twister.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": 624}}
        self._generator = np.random.Generator(twister)

    def words(self, n: int) -> NDArray[np.uint32]:
        """The next n outputs of the twister: n uniform draws in half the memory."""
        n = whole_number("n", n, 0, MAX_DRAWS)
        return self._generator.integers(2**32, size=n, dtype=np.uint32)

    def runif(self, n: int) -> NDArray[np.float64]:
        """n uniform draws from (0, 1)."""
        return to_uniform(self.words(n))

    def rnorm(self, n: int, mean: float = 0, sd: float = 1) -> NDArray[np.float64]:
        """n normal draws: Φ⁻¹((⌊2²⁷u₁⌋ + u₂) / 2²⁷), from two uniforms each.

        As in R, `sd` = 0 uses no draws. Raises ValueError if `sd` is negative.
        """
        from scipy.special import ndtri

        n = whole_number("n", n, 0, MAX_DRAWS // 2)
        if not (np.isfinite(mean) and 0 <= sd < np.inf):
            raise ValueError(f"Give a finite mean and an sd of 0 or more, not {mean} and {sd}.")
        if sd == 0:
            return np.full(n, float(mean))
        coarse, fine = self.runif(2 * n).reshape(n, 2).T
        return mean + sd * ndtri((np.floor(2**27 * coarse) + fine) / 2**27)

    def sample(self, n: int, k: int) -> NDArray[np.intp]:
        """k of the indices 0, …, n − 1, without replacement: R's `sample(n, k) - 1`."""
        n = whole_number("The population size n", n, 0, MAX_POPULATION)
        k = whole_number("The sample size k", k, 0, n)
        chosen: list[int] = []
        moved: dict[int, int] = {}
        chunks: list[int] = []
        while len(chosen) < k:
            last = n - len(chosen) - 1
            bits = last.bit_length()
            place = 0
            for _ in range(bits // 16 + 1):
                if not chunks:
                    # Every item still to choose needs a chunk, so this never overdraws.
                    chunks = (self.words(k - len(chosen))[::-1] >> 16).tolist()
                place = place << 16 | chunks.pop()
            place &= (1 << bits) - 1
            if place <= last:
                chosen.append(moved.get(place, place))
                moved[place] = moved.get(last, last)
        return np.array(chosen, dtype=np.intp)
