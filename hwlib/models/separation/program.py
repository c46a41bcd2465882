"""The linear programs that decide separation.

A direction D gives each class a score xᵀdₖ. A row's margin over a rival class is its own
class's score minus the rival's. The programs look for a D with no negative margin.
"""

import numpy as np

from hwlib.models.numerics.blocks import row_blocks
from hwlib.models.numerics.scaling import Scaling

# In units where columns and directions have size 1, smaller margins count as ties.
TIE = 1e-9
STRICT = 1e-7
FEWEST_CONSTRAINTS = 200


class MarginProgram:
    """The margins of a data set, in robustly standardised units.

    A direction is terms × classes, with entries in [−1, 1]. `unknowns`, of the same shape, numbers
    its entries: those with one number are equal, and those numbered 0 are 0.
    """

    def __init__(self, X: np.ndarray, codes: np.ndarray, unknowns: np.ndarray) -> None:
        self.X, self.codes, self.unknowns, self.shape = X, codes, unknowns, unknowns.shape
        self.intercept = len(unknowns) > X.shape[1]
        self.scaling = Scaling.robust(X, centred=self.intercept)
        self.rivals = codes[:, None] != np.arange(self.shape[1])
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
        slopes, offsets = self.scaling.unscale(direction[int(self.intercept) :], direction[0])
        return np.vstack([offsets, slopes]) if self.intercept else slopes

    def _rows(self, rows: np.ndarray | slice) -> np.ndarray:
        standard = self.scaling(self.X[rows])
        if self.intercept:
            standard = np.column_stack([np.ones(len(standard)), standard])
        return standard / self._row_sizes[rows, None]

    def _solve(self, gain: np.ndarray, most: float | None) -> np.ndarray:
        """Few constraints bind, so hold a working set, and add those that its answer breaks."""
        batch = max(FEWEST_CONSTRAINTS, 4 * self.unknowns.max())
        if not self._held.any():
            stride = 1 + np.count_nonzero(self.rivals) // (2 * batch)
            self._held[::stride] = self.rivals[::stride]
        while True:
            direction, least = self._solve_held(gain, most)
            if not direction.any() or (most is None and least <= STRICT):
                return np.zeros(self.shape)
            shortfall = (least - self.margins(direction)) * (self.rivals & ~self._held)
            worst = shortfall.max(axis=1)
            broken = np.flatnonzero(worst > TIE)
            if not len(broken):
                return direction
            rows = broken[np.argsort(-worst[broken])[:batch]]
            self._held[rows, shortfall[rows].argmax(axis=1)] = True

    def _solve_held(self, gain: np.ndarray, most: float | None) -> tuple[np.ndarray, float]:
        from scipy import optimize, sparse

        rows, rivals = np.nonzero(self._held)
        Z, count = self._rows(rows), self.unknowns.max() + 1

        def scores(classes: np.ndarray) -> sparse.csr_array:
            """The matrix that turns the unknowns into each row's score for one class."""
            places = np.repeat(np.arange(len(Z)), Z.shape[1]), self.unknowns.T[classes].ravel()
            return sparse.csr_array((Z.ravel(), places), shape=(len(Z), count))

        # The last unknown is t.
        ones = sparse.csr_array(np.ones((len(Z), 1)))
        shortfalls = sparse.hstack([scores(rivals) - scores(self.codes[rows]), ones])
        cost = -np.append(np.bincount(self.unknowns.ravel(), gain.ravel()), 1.0)
        found = optimize.linprog(
            cost / np.abs(cost).max(),
            A_ub=shortfalls,
            b_ub=np.zeros(len(rows)),
            bounds=[(0, 0), *[(-1, 1)] * (count - 1), (0, most)],
            options={"primal_feasibility_tolerance": TIE, "dual_feasibility_tolerance": TIE},
        )
        if not found.success:
            raise ValueError(
                f"The test for separation could not be solved ({found.message}): "
                "remove extreme values or nearly repeated columns, or set l2 above 0."
            )
        return found.x[self.unknowns], float(found.x[-1])
