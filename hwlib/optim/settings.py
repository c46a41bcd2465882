"""Checks on numeric settings, with messages that name the setting."""

import math
from numbers import Integral, Real


def check_count(name: str, value: object, least: int = 1) -> None:
    """Raise ValueError unless `value` is an integer of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be an integer, {least} or more, not {value!r}.")


def check_number(name: str, value: object, *, zero: bool = False, below: float = math.inf) -> None:
    """Raise ValueError unless 0 < `value` < `below`; with `zero`, 0 is allowed too."""
    if isinstance(value, (float, Real)) and (0 < float(value) < below or (zero and value == 0)):
        return
    lower = "0 or more" if zero else "above 0"
    upper = "" if below == math.inf else f" and below {below:g}"
    raise ValueError(f"{name} must be a finite number, {lower}{upper}, not {value!r}.")
