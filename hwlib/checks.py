"""Checks on numeric arguments, with messages that name the argument."""

import math
from numbers import Real
from typing import Any


def whole_number(name: str, value: Any, lowest: int = 1, highest: float = math.inf) -> int:
    """Return `value` as an int. A whole float such as 1e6 will do.

    Raises ValueError, naming `name`, unless it is a whole number from `lowest` to `highest`.
    """
    is_number: bool = isinstance(value, Real) and not isinstance(value, bool)
    if is_number and lowest <= value <= highest and value < math.inf and value % 1 == 0:
        return int(value)
    span = f"of at least {lowest:,}" if highest == math.inf else f"from {lowest:,} to {highest:,}"
    shown = repr(value) if isinstance(value, str) else " ".join(str(value).split())[:40]
    raise ValueError(f"{name} must be a whole number {span}, not {shown}.")


def check_number(name: str, value: object, *, zero: bool = False, below: float = math.inf) -> None:
    """Raise ValueError unless 0 < `value` < `below`; with `zero`, 0 is allowed too."""
    if isinstance(value, (float, Real)) and (0 < float(value) < below or (zero and value == 0)):
        return
    lower = "0 or more" if zero else "above 0"
    upper = "" if below == math.inf else f" and below {below:g}"
    raise ValueError(f"{name} must be a finite number, {lower}{upper}, not {value!r}.")
