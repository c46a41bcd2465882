"""The verdict on separation, by linear programming, and the refusal that explains it.

If some direction of the coefficients harms no row and helps at least one, the likelihood keeps
rising along it, and has no maximum (Albert and Anderson, 1984).
"""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from hwlib.models.inputs.design import Data, prepare
from hwlib.models.separation.program import STRICT, MarginProgram
from hwlib.wording import quote_list


class SeparationError(ValueError):
    """The classes are separated, so no finite coefficients maximise the likelihood."""


@dataclass(frozen=True, eq=False)
class Separation:
    """The verdict of `find_separation`, with a direction that anyone can check.

    - `kind`: "complete" (every row is strictly on its own side), "partial" (none is on the
      wrong side, but some are on the boundary), or "none". `separable` is true unless "none".
    - `direction`: coefficients shaped like a fit's `params`, in the units of X; zeros for "none".
    - `margins`: for each row, its class's score along `direction` minus the best rival's. For
      complete separation the smallest is 1.
    - `columns`: the terms that the direction uses. `isolated`: the classes that it cuts off
      from all the others. `pairs`: the pairs of classes between which it helps some row.
    """

    kind: Literal["none", "partial", "complete"]
    direction: np.ndarray = field(repr=False)
    margins: np.ndarray = field(repr=False)
    columns: tuple[str, ...] = ()
    isolated: tuple[Any, ...] = ()
    pairs: tuple[tuple[Any, Any], ...] = field(default=(), repr=False)

    @property
    def separable(self) -> bool:
        """Whether the maximum-likelihood estimate fails to exist."""
        return self.kind != "none"

    def __bool__(self) -> bool:
        return self.separable


def find_separation(X: Any, y: Any, *, intercept: bool = True) -> Separation:
    """Decide by linear programming whether a linear rule separates the classes.

    X and y are as for `fit_binary` or `fit_softmax`. An overlap narrower than about 10⁻⁹ of a
    column's typical spread counts as a tie.
    """
    return separation_of(prepare(X, y, intercept=intercept, unused_levels=False), intercept)


def separating_direction(program: MarginProgram) -> tuple[np.ndarray, np.ndarray]:
    """A direction with no negative margin and as many positive ones as possible.

    Also returns which margins are positive, as rows × classes.
    """
    direction = program.widest()  # maximise the smallest margin
    positive = program.margins(direction) > STRICT / 2
    while (tied := program.rivals & ~positive).any():
        extra = program.furthest(tied)  # maximise the sum of the tied margins
        gained = tied & (program.margins(extra) > STRICT)
        if not gained.any():
            break
        direction, positive = direction / 3 + extra, positive | gained
    return direction, positive


def separation_of(data: Data, intercept: bool, groups: np.ndarray | None = None) -> Separation:
    """`find_separation`, for encoded data.

    `groups`, columns × classes, narrows the search to directions in which the classes of one
    group share their weight for that column. The first class is in group 0, and has weight 0.
    """
    X, classes = data.matrix, data.classes.tolist()
    apart = np.arange(len(classes))
    if groups is None:
        among, groups = np.ones(X.shape[1], bool), np.tile(apart, (X.shape[1], 1))
    else:
        among = groups.max(axis=1) > 0
        X, groups = X[:, among], groups[among]
    program = MarginProgram(X, data.codes, _numbered(np.vstack([apart] * intercept + [groups])))
    direction, positive = separating_direction(program)
    used = np.abs(direction[int(intercept) :]).max(axis=1) > STRICT
    columns = tuple(np.array(data.design.names, dtype=object)[among][used])

    direction = program.in_user_units(direction)
    scores = X @ direction[int(intercept) :] + intercept * direction[0]
    margins = scores[~program.rivals] - np.where(program.rivals, scores, -np.inf).max(axis=1)
    direction = direction[:, 1] if len(classes) == 2 else direction[:, 1:]
    if not positive.any():
        return Separation("none", direction, margins)

    tied, helped = (_by_class(flags, data.codes) for flags in (program.rivals ^ positive, positive))
    isolated = tuple(label for label, row in zip(classes, tied, strict=True) if not row.any())
    pairs = tuple((classes[j], classes[k]) for j, k in np.argwhere(np.triu(helped)))
    if tied.any():
        return Separation("partial", direction, margins, columns, isolated, pairs)
    least = margins.min()
    return Separation("complete", direction / least, margins / least, columns, isolated, pairs)


def _numbered(groups: np.ndarray) -> np.ndarray:
    """The groups numbered through all the rows, from 1. Group 0 stays 0."""
    counts = groups.max(axis=1, keepdims=True)
    return np.where(groups > 0, groups + counts.cumsum(axis=0) - counts, 0)


def _by_class(flags: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Classes × classes: whether any row of either class is flagged against the other."""
    table = np.array([flags[codes == k].any(axis=0) for k in range(flags.shape[1])])
    return table | table.T


def separation_error(data: Data, found: Separation | None) -> SeparationError:
    """The refusal. `found` is None if a fit itself put every row on its own side."""
    classes = data.classes.tolist()
    if found is None or found.kind == "complete":
        columns = _separating_alone(data) or data.design.names
        fault = f"Classes {quote_list(classes)} are completely separated by {quote_list(columns)}"
    elif found.isolated:
        one = len(found.isolated) == 1
        fault = f"Class{'' if one else 'es'} {quote_list(found.isolated)} {'is' if one else 'are'}"
        fault += f" separated from the others by {quote_list(found.columns)}"
    else:
        involved = [label for label in classes if any(label in pair for pair in found.pairs)]
        fault = (
            f"Classes {quote_list(involved)} are partly separated by {quote_list(found.columns)}"
        )
    return SeparationError(
        f"{fault}, so the likelihood has no maximum and some coefficients are infinite: "
        "set l2 above 0, or pass allow_separation=True to see the stopped fit."
    )


def _separating_alone(data: Data) -> list[str]:
    """The first column, if any, in which no two classes' ranges meet."""
    members = [np.flatnonzero(data.codes == k) for k in range(len(data.classes))]

    def apart(column: np.ndarray, rows: slice) -> bool:
        ranges = np.array(sorted((v.min(), v.max()) for v in (column[m[rows]] for m in members)))
        return bool((ranges[:-1, 1] < ranges[1:, 0]).all())

    for name, column in zip(data.design.names, data.matrix.T, strict=True):
        if apart(column, slice(100)) and apart(column, slice(None)):
            return [name]
    return []
