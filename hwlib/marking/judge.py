"""Whether a reported value is the key's: a word, or numbers of one shape within a tolerance."""

import math
from typing import Any, Literal

import numpy as np

Shape = list[int] | Literal["word"]


def shape_of(value: Any) -> Shape:
    """A key's shape. A row, a column and a list are alike, and so are one number and its list."""
    numbers = np.asarray(value)
    return "word" if numbers.dtype.kind in "Ub" else list(numbers.squeeze().shape)


def shape_fault(given: Any, shape: Shape) -> str:
    """Why `given` cannot be an answer of this shape, or "" if it can."""
    if given is None:
        return "is unanswered"
    if shape == "word":
        return "" if _words(given) else "should be a word"
    numbers = _numbers(given, shape)
    if numbers is None or list(numbers.shape) != shape:
        found = "" if numbers is None else f", not {_in_words(list(numbers.shape))}"
        return f"should be {_in_words(shape)}{found}"
    return "" if np.isfinite(numbers).all() else "is not finite"


def passes(given: Any, value: Any, tolerance: float) -> bool:
    """Whether `given` is the key's `value`: a word in any case, or each number within tolerance."""
    shape = shape_of(value)
    if shape_fault(given, shape):
        return False
    if shape == "word":
        return _words(given) == _words(value)
    numbers, right = (np.asarray(_numbers(each, shape)) for each in (given, value))
    # In binary, 0.58 − 0.57 is a little over 0.01.
    return bool(np.isclose(numbers, right, rtol=1e-12, atol=tolerance).all())


def decimals(value: Any, tolerance: float) -> int | None:
    """How many to report, so that rounding uses up little of the tolerance. Counts need none."""
    if not tolerance or np.asarray(value).dtype.kind != "f":
        return None
    return max(0, 1 - math.floor(math.log10(tolerance)))


def _numbers(given: Any, shape: list[int]) -> np.ndarray | None:
    """`given` as numbers. A table serves for a list of its size, and is read row by row."""
    try:
        numbers = np.asarray(given, dtype=float).squeeze()
    except (TypeError, ValueError, OverflowError):
        return None
    return numbers.ravel() if shape == [numbers.size] else numbers


def _words(given: Any) -> list[str]:
    items = given if isinstance(given, list) else [given]
    if not all(isinstance(item, str | bool) for item in items):
        return []
    return [" ".join(str(item).casefold().split()) for item in items]


def _in_words(shape: list[int]) -> str:
    if len(shape) > 1:
        return f"a {' × '.join(map(str, shape))} table of numbers"
    return f"a list of {shape[0]} numbers" if shape else "one number"
