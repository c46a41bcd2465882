"""The result of `locate`, and how it reads."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from hwlib.checks import whole_number
from hwlib.gnss.inputs import Array, Flags, spread
from hwlib.gnss.model import blocks, jacobian, spare_satellites
from hwlib.gnss.precision import dilution, steepest_slope
from hwlib.summary import Summary

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ROWS_SHOWN = 20
POOR_DILUTION = 20
# What is worth a remark, as a share of the satellites' spread: for GPS, 60 km and 300 m.
LOOSE_FIT, UNCERTAIN = 0.004, 2e-5


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    """Estimated positions, one for each row of distances.

    - `coordinates`: rows × dimensions, even for a single observation.
    - `bias`: each row's clock error ε, as a length.
    - `alternative`, `alternative_bias`: the other position that fits, and its clock error; NaN
      in rows that are not `ambiguous`.
    - `misfit`: the root mean square of each row's range residuals.
    - `left_out`: rows × satellites, true for a distance that disagreed with the rest, and took
      no part in the fit.
    - `satellites`, and `earth_radius` if the world has an earth to draw.
    """

    coordinates: Array
    bias: Array
    alternative: Array
    alternative_bias: Array
    misfit: Array
    left_out: Flags
    satellites: Array
    earth_radius: float | None = None

    @property
    def ambiguous(self) -> Flags:
        """For each row, whether a second position fits the same distances."""
        return ~np.isnan(self.alternative_bias)

    @property
    def dilution(self) -> Array:
        """For each row, the error in position per unit of noise in the distances."""
        return self._of_jacobians(dilution)

    @property
    def uncertainty(self) -> Array:
        """For each row, how far out the position may be if one distance caused its whole misfit.

        It is infinite where some distance is checked by no other, as with no satellite to spare.
        """
        slope = self._of_jacobians(steepest_slope)
        residual_length = self.misfit * np.sqrt(np.sum(~self.left_out, axis=1))
        return np.multiply(slope, residual_length, out=slope, where=slope < np.inf)

    def summary(self, rows: int = ROWS_SHOWN) -> Summary:
        """The first `rows` positions as text, with any doubts about them. Print it, or show it."""
        shown = self._first(whole_number("rows", rows))
        columns = shown._columns()
        if len(self.bias) == 1:
            lines = [f"{name} = {cells[0]}" for name, cells in columns.items()]
        else:
            labels = [f"{row + 1}:" for row in range(len(shown.bias))]
            fields = [[f"Row {label}" for label in _aligned(labels)]]
            fields += [[f"{name} = {c}" for c in _aligned(cs)] for name, cs in columns.items()]
            lines = ["  ".join(line) for line in zip(*fields, strict=True)]
        heading, notes = "The estimated position is:", shown._row_notes() + self._last_notes(shown)
        numbered = enumerate(zip(*columns.values(), strict=True), start=1)
        table = [["Row", *columns], *([str(row), *cells] for row, cells in numbered)]
        text = "\n".join([heading, *lines, *notes])
        return Summary.of_table([heading], table, footnotes=notes, text=text)

    def plot(self) -> "Figure":
        """The earth, the satellites, and a mark for each position and each alternative.

        Raises ValueError past a million positions.
        """
        from hwlib.plots.gnss import positions

        alternatives = self.alternative[self.ambiguous]
        return positions(self.coordinates, alternatives, self.satellites, self.earth_radius)

    def __repr__(self) -> str:
        return str(self.summary())

    def _repr_markdown_(self) -> str:
        return self.summary()._repr_markdown_()

    def _first(self, rows: int) -> "Position":
        by_row = ("coordinates", "bias", "alternative", "alternative_bias", "misfit", "left_out")
        return replace(self, **{name: getattr(self, name)[:rows] for name in by_row})

    def _of_jacobians(self, measure: Callable[[Array], Array]) -> Array:
        """`measure` of each row's J, which has zeros for the distances that were left out."""
        jacobians = (
            jacobian(self.coordinates[rows].T, self.satellites) * ~self.left_out[rows, :, None]
            for rows in blocks(*self.left_out.shape)
        )
        return np.concatenate([measure(J) for J in jacobians])

    def _written(self, values: Array) -> list[str]:
        """Lengths to three decimals, or to more in a world so small that it needs them."""
        decimals = max(3, 5 - int(np.floor(np.log10(spread(self.satellites)))))
        return [f"{value:z.{decimals}f}" for value in values]

    def _columns(self) -> dict[str, list[str]]:
        columns = dict(zip("XYZ", self.coordinates.T, strict=False)) | {"Clock error": self.bias}
        if spare_satellites(self.satellites):
            columns |= {"Misfit": self.misfit, "Uncertainty": self.uncertainty}
        return {name: self._written(values) for name, values in columns.items()}

    def _row_notes(self) -> list[str]:
        notes = [
            f"Row {row + 1}: the distance to satellite {i + 1} (index {i}) disagrees with the "
            "rest, and was left out."
            for row, i in np.argwhere(self.left_out)
        ]
        for row in np.flatnonzero(self.ambiguous):
            *place, bias = self._written(np.r_[self.alternative[row], self.alternative_bias[row]])
            notes.append(
                f"Row {row + 1} is ambiguous: ({', '.join(place)}), clock error {bias}, fits too."
            )
        return notes + [
            f"Row {row + 1} is sensitive: errors in its distances grow {growth:.3g} times."
            for row, growth in enumerate(self.dilution)
            if growth > POOR_DILUTION
        ]

    def _last_notes(self, shown: "Position") -> list[str]:
        """What holds of all the rows, and the worst of them, whether or not it is shown."""
        notes, rows, scale = [], len(shown.bias), spread(self.satellites)
        if not spare_satellites(self.satellites):
            notes.append("With no satellite to spare, a wrong distance would go unnoticed.")
        elif (doubt := self.uncertainty).max() > UNCERTAIN * scale:
            amount = f"about {doubt.max():.3g}" if doubt.max() < np.inf else "any amount"
            notes.append(
                f"Row {doubt.argmax() + 1} is uncertain: if one of its distances is wrong, these "
                f"satellites cannot tell which, and the position may be out by {amount}."
            )
        if loose := np.count_nonzero(self.misfit > LOOSE_FIT * scale):
            others = f" Other rows that fit loosely: {loose - 1:,}." if loose > 1 else ""
            notes.append(
                f"Row {self.misfit.argmax() + 1} fits loosely: its distances disagree by about "
                f"{self.misfit.max():.3g}, so check them.{others}"
            )
        if hidden := len(self.bias) - rows:
            faulty = self.left_out[rows:].any(axis=1).sum()
            notes.append(
                f"Rows not shown: {hidden:,}, of which ambiguous: {self.ambiguous[rows:].sum():,}"
                + (f"; with a distance left out: {faulty:,}." if faulty else ".")
            )
        return notes


def _aligned(cells: list[str]) -> list[str]:
    width = max(map(len, cells))
    return [cell.rjust(width) for cell in cells]
