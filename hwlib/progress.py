"""Progress bars for long work: at a terminal, and never in a page or a notebook."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def track(
    items: Iterable[T], description: str, total: int | None = None, delay: float = 1.0
) -> Iterable[T]:
    """`items`, with a bar on standard error once they have taken `delay` seconds."""
    if sys.stderr is None or not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, description, total, leave=False, delay=delay)
