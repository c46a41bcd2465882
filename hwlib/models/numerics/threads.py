"""Where one BLAS thread does better than several, which would get in each other's way."""

from contextlib import AbstractContextManager, nullcontext
from functools import cache

from threadpoolctl import ThreadpoolController

# NumPy and SciPy each bring a pool of threads, which spin after their work and starve the other
# pool. Smaller fits never wake SciPy's, and larger ones gain more from threads than they lose.
CONTENDED = range(64, 1000)

_controller = cache(ThreadpoolController)


def threads_for(parameters: int) -> AbstractContextManager[object]:
    """The context in which to fit this many parameters."""
    if parameters in CONTENDED:
        return _controller().limit(limits=1, user_api="blas")
    return nullcontext()
