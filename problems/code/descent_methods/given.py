"""The limit on what the chapter on descent methods may be asked to run."""

from collections.abc import Sequence

# Stochastic gradient descent takes its updates one at a time, in Python.
MAX_UPDATES = 2_000_000


def check_updates(rows: int, batch_sizes: Sequence[int], epochs: int) -> None:
    """Raise `ValueError` if the runs of stochastic gradient descent would be too long."""
    updates = epochs * sum(-(-rows // size) for size in batch_sizes)
    if updates > MAX_UPDATES:
        raise ValueError(
            f"These batch sizes and epochs make {updates:,} updates on {rows:,} training rows, "
            f"and the limit is {MAX_UPDATES:,}. Lower epochs, or raise batch_sizes."
        )
