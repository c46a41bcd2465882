"""Comparing a reader's value with the right one, and saying how the two differ."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np


def expect(
    what: str,
    got: Any,
    wanted: Any,
    mistakes: Mapping[str, Any] | None = None,
    *,
    by: str = "",
    names: Sequence[str] = (),
    tolerance: float = 1e-5,
) -> None:
    """Fail the check unless `got` is `wanted`, to within `tolerance` times 1 + its size.

    `mistakes` maps advice to the value that a likely mistake gives. `by` says where `wanted` comes
    from, as in "finite differences". `names` has a name for each of its rows.
    """

    def agrees(value: Any) -> np.ndarray:
        return np.isclose(got, value, rtol=tolerance, atol=tolerance)

    wanted = np.asarray(wanted, dtype=float)
    got = _numbers(what, got, wanted.shape)
    if agrees(wanted).all():
        return
    if wanted.size <= 4 and not by:
        fault = f"{what} is {_shown(got)}, but should be {_shown(wanted)}."
    else:
        rows = [row.all() for row in np.atleast_1d(agrees(wanted))]
        wrong = [name for name, is_right in zip(names, rows, strict=False) if not is_right]
        where = f" in {' and '.join(wrong)}" if wrong and any(rows) else ""
        fault = f"{what} differs from {by or 'the right values'}{where}."
    advice = [words for words, value in (mistakes or {}).items() if agrees(value).all()]
    factor = np.sum(got * wanted) / (np.sum(wanted**2) or 1)
    if not np.isfinite(got).all():
        advice.append("Look for an overflow, a division by zero or the logarithm of zero.")
    elif agrees(-wanted).all():
        advice.append("Check the sign.")
    elif np.count_nonzero(wanted) > 1 and factor and agrees(factor * wanted).all():
        advice.append(f"Every entry is {factor:.3g} times what it should be.")
    raise AssertionError(" ".join([fault, *advice[:1]]))


def slopes(f: Callable[[np.ndarray], Any], x: Any, h: float = 1e-5) -> np.ndarray:
    """The derivative of f by each entry of x, from central differences, with x's axes first."""
    x = np.asarray(x, dtype=float)
    nudges = h * np.eye(x.size).reshape(x.size, *x.shape)
    rises = np.array([np.subtract(f(x + nudge), f(x - nudge)) for nudge in nudges])
    is_scalar = rises.size == x.size  # even if f gives a 1 × 1 matrix
    return rises.reshape(x.shape + (() if is_scalar else rises.shape[1:])) / (2 * h)


def _numbers(what: str, got: Any, shape: tuple[int, ...]) -> np.ndarray:
    if got is None:
        raise AssertionError(f"{what} is None. Is a return missing?")
    try:
        array = np.asarray(got, dtype=float)
    except (TypeError, ValueError):
        raise AssertionError(f"{what} should be numbers, not a {type(got).__name__}.") from None
    if array.shape != shape and not (shape == () and array.size == 1):
        raise AssertionError(f"{what} is {_form(array.shape)}, but should be {_form(shape)}.")
    return array.reshape(shape)


def _form(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "one number"


def _shown(array: np.ndarray) -> str:
    return f"[{', '.join(map(_shown, array))}]" if array.ndim else f"{array:z.6g}"
