"""Checks on distances and satellites."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

MAX_SATELLITES = 1000
MAX_DISTANCES = 3 * 10**7  # rows × satellites

# These two are relative to the satellites' spread. Past them, rounding would decide the answer.
FLATTEST = 1e-4
LARGEST = 1e9

Array = NDArray[np.floating]
Flags = NDArray[np.bool_]


def row_name(index: int) -> str:
    """A row as both a spreadsheet's user and a programmer would count it."""
    return f"Row {index + 1} (index {index})"


def spread(satellites: Array) -> float:
    """The satellites' root-mean-square distance from their centre: the problem's scale."""
    return float(np.sqrt(satellites.var(axis=0).sum()))


def checked_satellites(satellites: ArrayLike) -> Array:
    """A copy of the satellites as an m × k matrix; a ValueError if they cannot fix a position."""
    matrix = _matrix(satellites, "satellites").copy()
    m, k = matrix.shape
    if k not in (2, 3):
        raise ValueError(f"satellites needs a row for each, with 2 or 3 columns, not {k}.")
    if not k < m <= MAX_SATELLITES:
        raise ValueError(
            f"A position in {k} dimensions and a clock error need at least {k + 1} satellites, "
            f"and at most {MAX_SATELLITES:,} are allowed, but there are {m:,}."
        )
    largest = np.abs(matrix).max()
    if largest > 1e100 or 0 < largest < 1e-100:
        raise ValueError(f"The satellites' coordinates reach {largest:g}: use other units.")
    widths = np.linalg.svd(matrix - matrix.mean(axis=0), compute_uv=False)
    if widths[-1] <= FLATTEST * widths[0]:
        shape = "line" if k == 2 else "plane"
        raise ValueError(
            f"The satellites (rows 1 to {m}) lie on one {shape}, or very nearly, so a position and "
            f"its mirror image fit equally well: add a satellite off that {shape}."
        )
    if largest > LARGEST * spread(matrix):
        raise ValueError(f"The satellites huddle {largest:g} from the origin: move it nearer.")
    return matrix


def checked_distances(distances: ArrayLike, satellites: Array) -> Array:
    """The distances as a matrix with a column for each satellite, or a ValueError."""
    matrix = _matrix(distances, "distances")
    if matrix.shape[1] != len(satellites):
        raise ValueError(
            f"Each row of distances needs {len(satellites)} columns, one for each satellite, "
            f"but has {matrix.shape[1]}: give one observation a row."
        )
    largest = LARGEST * spread(satellites)
    if max(matrix.max(), -matrix.min()) > largest:
        row, column = np.argwhere(np.abs(matrix) > largest)[0]
        raise ValueError(
            f"{row_name(row)} of distances holds {matrix[row, column]:g}, too large beside the "
            "gaps between the satellites: give both in the same units."
        )
    return matrix


def check_same_order(distances: Any, satellites: Any) -> None:
    """A ValueError if pandas objects name the same satellites, but in different orders."""
    if not (hasattr(distances, "axes") and hasattr(satellites, "axes")):
        return
    measured, placed = list(distances.axes[-1]), list(satellites.axes[0])
    if measured != placed and set(measured) == set(placed):
        first, second = next((a, b) for a, b in zip(measured, placed, strict=True) if a != b)
        raise ValueError(
            f"distances has {first!r} where satellites has {second!r}: put them in one order, "
            "as distances[satellites.index] does."
        )


def checked_points(points: ArrayLike, satellites: Array) -> Array:
    """The points as a matrix with as many columns as the satellites have, or a ValueError."""
    matrix = _matrix(points, "positions")
    if matrix.shape[1] != satellites.shape[1]:
        raise ValueError(
            f"Each position needs {satellites.shape[1]} coordinates, as the satellites have, "
            f"not {matrix.shape[1]}."
        )
    if len(matrix) * len(satellites) > MAX_DISTANCES:
        raise ValueError(f"Positions × satellites may be at most {MAX_DISTANCES:,}: split them.")
    return matrix


def _matrix(values: Any, name: str) -> Array:
    """`values` as a matrix of finite numbers; a vector is one row."""
    try:
        cells = np.atleast_2d(values)
    except ValueError:
        widths = [np.asarray(row, dtype=object).size for row in values]
        odd = next((i for i, width in enumerate(widths) if width != widths[0]), 0)
        raise ValueError(
            f"{row_name(odd)} of {name} has {widths[odd]} values and the first has {widths[0]}: "
            "give rows of plain numbers, all of one length."
        ) from None
    if cells.ndim > 2 or not 0 < cells.size <= MAX_DISTANCES:
        raise ValueError(
            f"{name} must be a vector or a matrix of 1 to {MAX_DISTANCES:,} numbers, "
            f"but has shape {np.shape(values)}."
        )
    if cells.dtype.kind in "iuf":
        matrix = np.asarray(np.ma.filled(cells.astype(float, copy=False), np.nan))
    else:
        matrix = np.array([[_number(cell) for cell in row] for row in cells.tolist()])
    if not np.isfinite(matrix).all():
        row, column = np.argwhere(~np.isfinite(matrix))[0]
        shown = " ".join(str(cells[row, column]).split())[:40]
        raise ValueError(
            f"{row_name(row)} of {name} holds '{shown}' in column {column + 1}: "
            "give a finite number there, or remove that row or column."
        )
    return matrix


def _number(cell: Any) -> float:
    try:
        return np.nan if isinstance(cell, bool) else float(cell)
    except (TypeError, ValueError, OverflowError):
        return np.nan
