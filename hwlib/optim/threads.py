"""Linear algebra on one thread, where several would get in each other's way."""

from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)


def one_thread() -> AbstractContextManager[object]:
    """A context in which NumPy's and SciPy's BLAS each use one thread."""
    return _controller().limit(limits=1, user_api="blas")
