"""Users' values as they appear in error messages."""

from collections.abc import Iterable

import numpy as np

LISTED = 8
LONGEST = 60


def quote(value: object) -> str:
    """A value as its owner would type it, kept short: 'male' or 3, never np.int64(3)."""
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, str) and len(value) > LONGEST:
        value = value[: LONGEST - 1] + "…"
    return repr(value)


def quote_list(values: Iterable[object], most: int = LISTED) -> str:
    """The first few values, quoted, and how many more there are."""
    values = list(values)
    rest = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(quote, values[:most])) + rest
