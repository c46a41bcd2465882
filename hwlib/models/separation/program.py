"""The linear programs that decide separation.

A direction D gives each class a score xᵀdₖ. A row's margin over a rival class is its own
class's score minus the rival's. The programs look for a D with no negative margin.
"""

import numpy as np

from hwlib.models.numerics.blocks import row_blocks
from hwlib.models.starts.subsample import typical_deviation

# In units where columns and directions have size 1, smaller margins count as ties.
TIE = 1e-9
STRICT = 1e-7
FEWEST_CONSTRAINTS = 200


class MarginProgram:
    """The margins of a data set, in robustly standardised units.

    A direction is terms × classes, with a first column of zeros and entries in [−1, 1].
    """

    def __init__(self, X: np.ndarray, codes: np.ndarray, classes: int, intercept: bool) -> None:
        self.X, self.codes, self.intercept = X, codes, intercept
        sample = X[:: 1 + len(X) // 5000].astype(float)
        self.centre = np.median(sample, axis=0) if intercept else np.zeros(X.shape[1])
        self.scale = np.ones(X.shape[1])
        for j, column in enumerate(np.abs(sample - self.centre).T):
            deviations = column if column.any() else np.abs(X[:, j] - self.centre[j])
            self.scale[j] = typical_deviation(deviations)
        self.shape = (X.shape[1] + intercept, classes)
        self.rivals = codes[:, None] != np.arange(classes)
        # Each row is scaled too, which changes no sign, so that no outlier sets the tolerance.
        self._row_sizes = np.ones(len(X))
        for rows in row_blocks(*X.shape):
            largest = np.abs(self._rows(rows)).max(axis=1)
            self._row_sizes[rows] = np.where(largest > 0, largest, 1.0)
        self._held = np.zeros_like(self.rivals)

    def margins(self, direction: np.ndarray) -> np.ndarray:
        """Rows × classes: each row's margin over each class, 0 over its own."""
        scores = np.vstack([self._rows(rows) @ direction for rows in row_blocks(*self.X.shape)])
        return np.take_along_axis(scores, self.codes[:, None], axis=1) - scores

    def widest(self) -> np.ndarray:
        """Maximise t, subject to every margin ≥ t."""
        return self._solve(gain=np.zeros(self.shape), most=None)

    def furthest(self, wanted: np.ndarray) -> np.ndarray:
        """Maximise the sum of the `wanted` margins, subject to every margin ≥ 0."""
        weights = -wanted.astype(float)
        weights[~self.rivals] = wanted.sum(axis=1)
        gain = np.zeros(self.shape)
        for rows in row_blocks(*self.X.shape):
            gain += self._rows(rows).T @ weights[rows]
        return self._solve(gain, most=0.0)

    def in_user_units(self, direction: np.ndarray) -> np.ndarray:
        """The same scores, as coefficients of [1, X]."""
        slopes = direction[int(self.intercept) :] / self.scale[:, None]
        offsets = [direction[0] - self.centre @ slopes] if self.intercept else []
        return np.vstack([*offsets, slopes])

    def _rows(self, rows: np.ndarray | slice) -> np.ndarray:
        standard = (self.X[rows] - self.centre) / self.scale
        if self.intercept:
            standard = np.column_stack([np.ones(len(standard)), standard])
        return standard / self._row_sizes[rows, None]

    def _solve(self, gain: np.ndarray, most: float | None) -> np.ndarray:
        """Few constraints bind, so hold a working set, and add those that its answer breaks."""
        batch = max(FEWEST_CONSTRAINTS, 4 * gain[:, 1:].size)
        if not self._held.any():
            stride = 1 + np.count_nonzero(self.rivals) // (2 * batch)
            self._held[::stride] = self.rivals[::stride]
        while True:
            direction, least = self._solve_held(gain, most)
            if not direction.any() or (most is None and least <= STRICT):
                return np.zeros(self.shape)
            shortfall = (least - self.margins(direction)) * (self.rivals & ~self._held)
            broken = np.flatnonzero(shortfall > TIE)
            if not len(broken):
                return direction
            self._held.flat[broken[np.argsort(-shortfall.flat[broken])[:batch]]] = True

    def _solve_held(self, gain: np.ndarray, most: float | None) -> tuple[np.ndarray, float]:
        from scipy import optimize, sparse

        rows, rivals = np.nonzero(self._held)
        Z, own = sparse.csr_array(self._rows(rows)), self.codes[rows]
        signs = [(rivals == k) * 1.0 - (own == k) for k in range(1, self.shape[1])]
        blocks = [sparse.diags_array(sign) @ Z for sign in signs]
        shortfalls = sparse.hstack([*blocks, sparse.csr_array(np.ones((len(rows), 1)))])
        # The unknowns are the direction, class by class, and then t.
        cost = -np.append(gain[:, 1:].T, 1.0)
        found = optimize.linprog(
            cost / np.abs(cost).max(),
            A_ub=shortfalls,
            b_ub=np.zeros(len(rows)),
            bounds=[(-1, 1)] * (len(cost) - 1) + [(0, most)],
            options={"primal_feasibility_tolerance": TIE, "dual_feasibility_tolerance": TIE},
        )
        if not found.success:
            raise ValueError(
                f"The test for separation could not be solved ({found.message}): "
                "remove extreme values or nearly repeated columns, or set l2 above 0."
            )
        direction = np.zeros(self.shape)
        direction[:, 1:] = found.x[:-1].reshape(-1, self.shape[0]).T
        return direction, float(found.x[-1])
