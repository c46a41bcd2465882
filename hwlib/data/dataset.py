"""A classification data set, with the words that describe it."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from hwlib.evaluation.splits import Split, stratified_split


@dataclass(frozen=True)
class About:
    """Plain-text words for a data set. Those of a user's table hold the user's text."""

    name: str  # fits mid-sentence: "the Titanic data"
    unit: str = "row"  # what one row is; its plural adds an s
    description: str = ""  # whole sentences
    credit: str = ""  # whole sentences
    class_names: dict[str, str] = field(default_factory=dict)  # where labels are codes


@dataclass(frozen=True, eq=False)
class Dataset:
    """Features, labels and the words to describe them, as `load_dataset` returns them.

    - `key`: "titanic", "forest", "landsat" or "file".
    - `X`: a DataFrame of floats and categoricals, whose levels come from all rows.
    - `y`: one label a row, as strings. `classes`: the distinct labels, sorted as fits sort them.
    - `split`: the training and test rows, if the data came divided; else None.
    - `positive`: the label that the two-class view sets against the rest.
    - `about`: a built-in data set's `description` and `credit`.
    - `dropped`: how many rows `missing="drop"` removed.
    - `notes`: sentences on anything else that was done to the table.
    - `as_published`: whether it is a built-in data set with its usual rows and columns.
    - `stand_in_for`, `stand_in_reason`: the data set that was asked for in vain, and why, with
      the way to get it. Empty otherwise.
    """

    key: str
    about: About
    X: pd.DataFrame
    y: np.ndarray
    target: str
    classes: tuple[str, ...]
    positive: str
    split: Split | None = None
    dropped: int = 0
    notes: tuple[str, ...] = ()
    as_published: bool = False
    stand_in_for: str = ""
    stand_in_reason: str = ""

    @property
    def name(self) -> str:
        """What to call it in mid-sentence: "the Titanic data"."""
        return self.about.name

    @property
    def unit(self) -> str:
        """What one row is: "passenger"."""
        return self.about.unit

    def class_name(self, label: str) -> str:
        """A label in words: "Sugi" for the forest data's "s"."""
        return self.about.class_names.get(label, label)

    @property
    def class_names(self) -> list[str]:
        """`classes` in words."""
        return [self.class_name(label) for label in self.classes]

    @property
    def binary(self) -> np.ndarray:
        """The two-class view of `y`: 1 for `positive` and 0 for the rest."""
        return (self.y == self.positive).astype(int)

    @property
    def binary_names(self) -> tuple[str, str]:
        """Words for 0 and for 1 in `binary`."""
        rest = [self.class_name(label) for label in self.classes if label != self.positive]
        positive = self.class_name(self.positive)
        return (rest[0] if len(rest) == 1 else f"not {positive}"), positive

    def division(self, seed: int = 1, share: float = 0.7) -> Split:
        """The given `split`, or if there is none a stratified one with `share` for training."""
        return self.split or stratified_split(self.y, share, seed)
