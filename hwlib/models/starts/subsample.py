"""The rows to fit first: a sample of a long table, without its wild values.

Their fit is a cheap start that lies close to the answer. They also set the coordinates, which
one value of 10¹² would otherwise dominate.
"""

import numpy as np

from hwlib.models.inputs.design import Data
from hwlib.models.numerics.scaling import typical_deviation

# A sample takes one row in 4 to 16. It aims at 50 rows for each parameter, and needs 12.
SHORTEST_STRIDE, LONGEST_STRIDE = 4, 16
WANTED_PER_PARAMETER, FEWEST_PER_PARAMETER, FEWEST_ROWS = 50, 12, 2_000
ROWS_FOR_QUARTILES = 32
# A value this many typical deviations from its column's median is wild.
WILD = 1e4


def subsample(data: Data) -> tuple[Data, np.ndarray]:
    """Those rows, which may be `data` itself, and a rough median of each column."""
    rows, columns = data.matrix.shape
    parameters = (columns + 1) * (len(data.classes) - 1)
    wanted = max(FEWEST_ROWS, WANTED_PER_PARAMETER * parameters)
    stride = min(max(rows // wanted, SHORTEST_STRIDE), LONGEST_STRIDE)
    if rows // stride >= max(FEWEST_ROWS, FEWEST_PER_PARAMETER * parameters):
        # One row at random from each stretch, so that no order or period can bias the sample.
        offsets = np.random.default_rng(0).integers(stride, size=rows // stride)
        data = data.take(np.arange(len(offsets)) * stride + offsets)
    X = data.matrix
    few = np.sort(X[:: 1 + len(X) // ROWS_FOR_QUARTILES], axis=0)
    centre, spread = few[len(few) // 2], few[-1 - len(few) // 4] - few[len(few) // 4]
    if X.size and float(X.max()) - float(X.min()) > WILD * float(spread.min()):
        wild = _wild_rows(X, centre, spread)
        if 0 < wild.mean() < 0.5:
            data = data.take(np.flatnonzero(~wild))
    return data, centre


def _wild_rows(X: np.ndarray, centre: np.ndarray, spread: np.ndarray) -> np.ndarray:
    wild = np.zeros(len(X), bool)
    for column, middle, usual in zip(X.T, centre, spread, strict=True):
        deviations = np.abs(column - middle, dtype=float)
        # A column that is mostly one value has no quartile range, so judge by the rest.
        if deviations.max() > WILD * usual:
            wild |= deviations > WILD * typical_deviation(deviations)
    return wild
