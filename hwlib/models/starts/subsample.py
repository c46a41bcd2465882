"""The rows for a pilot fit: a sample of a long table, with its rare categories and no wild values.

A pilot fit is a cheap start that lies close to the answer. Its rows also set the coordinates,
which one value of 10¹² would otherwise dominate.
"""

from typing import NamedTuple

import numpy as np

from hwlib.models.inputs.design import Data

PROBE_ROWS = 32
SAMPLE_SHARE = 16
SAMPLE_ROWS_PER_PARAMETER = 50
SMALLEST_SAMPLE = 2_000
# A category is rare if the sample should hold fewer of its rows than this in the smallest class.
FEW_ROWS = 12
MOST_RARE_SHARE = 0.25
SUM_ROUNDING = 1e-5
# A value this many typical deviations from its column's median is wild.
WILD = 1e4


class Pilot(NamedTuple):
    """The pilot's rows, which may be the whole table, and a rough median of each column.

    If it is `enriched`, it holds more than its share of the rows of rare categories.
    """

    data: Data
    centre: np.ndarray
    enriched: bool


def choose_pilot(whole: Data) -> Pilot:
    """The rows to fit first."""
    sample, enriched = _sample(whole), False
    data = whole if sample is None else _subset(whole, sample)
    probe = np.sort(data.matrix[:: 1 + len(data.codes) // PROBE_ROWS], axis=0)
    quarter = len(probe) // 4
    centre, spread = probe[len(probe) // 2], probe[-1 - quarter] - probe[quarter]
    if sample is not None and not spread.all() and (rare := _rare_columns(data, centre)).any():
        wanted = _unusual_rows(whole.matrix, centre, rare)
        wanted[sample] = True
        data, enriched = _subset(whole, np.flatnonzero(wanted)), True
    X = data.matrix
    if X.size and float(X.max()) - float(X.min()) > WILD * float(spread.min()):
        wild = _wild_rows(X, centre, spread)
        if wild is not None and wild.mean() < 0.5:
            data = _subset(data, np.flatnonzero(~wild))
    return Pilot(data, centre, enriched)


def _sample(data: Data) -> np.ndarray | None:
    """One row at random from each stretch, so that no order or period can bias the sample."""
    rows, columns = data.matrix.shape
    parameters = (columns + 1) * (len(data.classes) - 1)
    wanted = max(rows // SAMPLE_SHARE, SAMPLE_ROWS_PER_PARAMETER * parameters, SMALLEST_SAMPLE)
    if (stride := rows // wanted) < 4:
        return None
    offsets = np.random.default_rng(0).integers(stride, size=rows // stride)
    return np.arange(len(offsets)) * stride + offsets


def _rare_columns(sample: Data, usual: np.ndarray) -> np.ndarray:
    """Whether each column so seldom leaves its usual value that one class may have all such rows.

    The sample would then have no fit. None counts if together they take in much of the table.
    """
    rows = len(sample.codes)
    counts = (sample.matrix != usual).sum(axis=0)
    least_share = np.bincount(sample.codes, minlength=len(sample.classes)).min() / rows
    rare = (counts * least_share < FEW_ROWS) & (counts < MOST_RARE_SHARE * rows)
    return rare & (counts[rare].sum() < MOST_RARE_SHARE * rows)


def _unusual_rows(X: np.ndarray, usual: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Whether each row's sum over these columns is unusual: quicker to see than each value."""
    chosen = columns.astype(X.dtype)
    return np.abs(X @ chosen - usual @ chosen) > SUM_ROUNDING * (np.abs(usual) @ chosen)


def _subset(data: Data, rows: np.ndarray) -> Data:
    X = data.matrix
    part = X.take(rows, axis=0) if X.flags.c_contiguous else X[rows]  # take is the quicker
    return data._replace(matrix=part, codes=data.codes[rows])


def _wild_rows(X: np.ndarray, centre: np.ndarray, spread: np.ndarray) -> np.ndarray | None:
    wild = None
    for column, middle, usual in zip(X.T, centre, spread, strict=True):
        deviations = np.abs(column - middle, dtype=float)
        largest = deviations.max()
        # A column that is mostly one value has no quartile range, so judge by the rest.
        if largest > WILD * usual and largest > (limit := WILD * typical_deviation(deviations)):
            wild = deviations > limit if wild is None else wild | (deviations > limit)
    return wild


def typical_deviation(deviations: np.ndarray) -> float:
    """The median of those absolute deviations that are not 0; or 1 if they all are."""
    moved = deviations[deviations > 0]
    middle = (len(moved) - 1) // 2
    return float(np.partition(moved, middle)[middle]) if len(moved) else 1.0
