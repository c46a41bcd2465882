"""The training and test rows that the three forest chapters set, and the words for them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hwlib.data import Dataset
from hwlib.evaluation import Split, stratified_folds, stratified_split
from hwlib.report import Markdown, count, describe, series, text

TRAINING_SHARE = 0.7
MOST_CLASSES_NAMED = 12

# A chapter fits about fifty models, with a Hessian at every step.
MAX_COEFFICIENTS = 1_000
MAX_ROWS_TIMES_COEFFICIENTS = 20_000_000


@dataclass(frozen=True, eq=False)
class Sample:
    """A data set as numbers, divided into training and test rows. `divide` makes one.

    - `raw`: all rows × `terms`, in the data's own units, with categories as 0/1 columns.
    - `y`: each row's class, as a position in `class_names`. Classes that have no training
      row come last.
    - `drawn`: whether a seed chose the `split`.
    """

    dataset: Dataset
    raw: np.ndarray
    y: np.ndarray
    terms: list[str]
    class_names: list[str]
    split: Split
    drawn: bool

    @property
    def train(self) -> tuple[np.ndarray, np.ndarray]:
        """`raw` and `y` of the training rows."""
        return self.raw[self.split.train], self.y[self.split.train]

    @property
    def test(self) -> tuple[np.ndarray, np.ndarray]:
        """`raw` and `y` of the test rows."""
        return self.raw[self.split.test], self.y[self.split.test]

    @property
    def is_published_forest(self) -> bool:
        """Whether these are the forest data's own columns, classes and division."""
        whole = self.dataset.as_published and self.class_names == self.dataset.class_names
        return self.dataset.key == "forest" and whole and not self.drawn

    def frame(self, rows: np.ndarray, fold: np.ndarray | None = None) -> pd.DataFrame:
        """A file's worth of `rows`: the class, the fold if there is one, then the features."""
        frame = pd.DataFrame(self.raw[rows], columns=self.terms)
        for name, values in (("fold", fold), ("y", self.y[rows])):
            while name in frame.columns.str.casefold():
                name += "_"
            if values is not None:
                frame.insert(0, name, values)
        return frame


def divide(
    dataset: Dataset, seed: int, *, redraw: bool = False, two_classes: bool = False
) -> Sample:
    """The data set's given division, or a stratified one drawn from `seed`.

    A division is drawn if the data has none, or with `redraw`, which keeps the number of
    training rows. With `two_classes`, class 1 is the data set's positive one and 0 the rest.
    """
    split = dataset.split
    if split is None or redraw:
        share = len(split.train) / len(dataset.y) if split else TRAINING_SHARE
        split = stratified_split(dataset.y, share, seed)
    if two_classes:
        y, names = dataset.binary, list(dataset.binary_names)
    else:
        seen = set(dataset.y[split.train])
        classes = sorted(dataset.classes, key=lambda label: label not in seen)
        y = pd.Index(classes).get_indexer(pd.Index(dataset.y))
        names = [dataset.class_name(label) for label in classes]
    columns = pd.get_dummies(dataset.X, prefix_sep=": ", drop_first=True)
    terms = [" ".join(name.split()) for name in columns]
    drawn = split is not dataset.split
    sample = Sample(dataset, columns.to_numpy(dtype=float), y, terms, names, split, drawn)
    _check_training(sample)
    _check_size(sample)
    return sample


def deal(y: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """Each row's fold, from 1, with the classes spread evenly over the folds."""
    if len(y) < folds:
        raise ValueError(
            f"There are {len(y)} training rows, too few for cross-validation in {folds} folds. "
            "Give at least as many as folds."
        )
    fold = np.zeros(len(y), dtype=int)
    for number, split in enumerate(stratified_folds(y, folds, seed=seed), start=1):
        fold[split.test] = number
    return fold


def introduce(sample: Sample) -> Markdown:
    """Which rows these are, and how they became numbers. See also `background`."""
    dataset, (n_train, n_test) = sample.dataset, map(len, sample.split)
    sizes = f"{count(n_train)} for training and {count(n_test)} for testing"
    if not dataset.as_published:
        sentences = [str(describe(dataset))]
    else:
        given = "" if sample.drawn else f", {sizes}"
        sentences = [f"We use the {dataset.unit}s of {text(dataset.name)}{given}."]
    if sample.drawn:
        afresh = " afresh" if dataset.split else ""
        sentences.append(f"For this chapter they are divided{afresh} at random, {sizes}.")
    numbered = [Markdown(f"{k} for “{text(name)}”") for k, name in enumerate(sample.class_names)]
    if len(numbered) > MOST_CLASSES_NAMED:
        numbered[1:] = [Markdown("so on")]
    sentences.append(f"The class $y$ is {series(numbered)}.")
    if absent := sample.class_names[sample.train[1].max() + 1 :]:
        sentences.append(f"The model leaves out {series(absent)}, for want of training rows.")
    if len(dataset.X.select_dtypes("category").columns):
        sentences.append("A categorical feature has a 0/1 column for each level but its first.")
    return Markdown(" ".join(sentences))


def background(sample: Sample) -> Markdown:
    """What a built-in data set holds, and whose it is, where `introduce` leaves that out."""
    dataset = sample.dataset
    if not dataset.as_published:
        return Markdown("")
    classes = f"The classes are {series(dataset.class_names)}."
    return Markdown(f"{text(dataset.about.description)} {classes} {text(dataset.about.credit)}")


def _check_training(sample: Sample) -> None:
    raw, y = sample.train
    if (y == y[0]).all():
        raise ValueError(
            f"Every training row is of the class {sample.class_names[y[0]]!r}. "
            "Add training rows of another class."
        )
    if (raw[0] == raw).all():
        raise ValueError("No feature varies over the training rows. Choose other features.")


def _check_size(sample: Sample) -> None:
    coefficients = (len(sample.terms) + 1) * (len(sample.class_names) - 1)
    most_rows = MAX_ROWS_TIMES_COEFFICIENTS // coefficients
    if coefficients > MAX_COEFFICIENTS:
        raise ValueError(
            f"The model would have {coefficients:,} coefficients, and this chapter's limit is "
            f"{MAX_COEFFICIENTS:,}. Choose fewer features, or set positive to one class."
        )
    if len(sample.y) > most_rows:
        raise ValueError(
            f"The table has {len(sample.y):,} rows, and with {coefficients:,} coefficients this "
            f"chapter's limit is {most_rows:,}. Use fewer rows or features."
        )
