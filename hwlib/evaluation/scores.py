"""How good a classifier's predictions are, and whether two classifiers differ."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from hwlib.checks import whole_number
from hwlib.models.inputs.frames import check_aligned
from hwlib.models.inputs.labels import class_codes, complete_labels


@dataclass(frozen=True, eq=False)
class Confusion:
    """`counts[i, j]` rows are of class `classes[i]` and were predicted as `classes[j]`.

    For two classes, `counts.ravel()` is TN, FP, FN, TP.
    """

    classes: list[Any]
    counts: np.ndarray

    @property
    def correct(self) -> int:
        """How many predictions were right."""
        return int(self.counts.trace())

    @property
    def total(self) -> int:
        """How many predictions there were."""
        return int(self.counts.sum())

    @property
    def accuracy(self) -> float:
        """The share that were right."""
        return self.correct / self.total

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """Wilson's interval for the accuracy."""
        return accuracy_interval(self.correct, self.total, level)


class McNemar(NamedTuple):
    """How many rows only the first, and only the second, got right; and the p-value."""

    only_first: int
    only_second: int
    pvalue: float


class Calibration(NamedTuple):
    """For each bin: the mean predicted probability, the share of ones, and the number of rows."""

    predicted: np.ndarray
    observed: np.ndarray
    sizes: np.ndarray


def _right(actual: Any, predicted: Any) -> np.ndarray:
    check_aligned(actual=actual, predicted=predicted)
    actual, predicted = complete_labels(actual, "actual"), complete_labels(predicted, "predicted")
    if isinstance(actual[0], str) != isinstance(predicted[0], str):
        raise ValueError("One of actual and predicted is text and one is not. Use one coding.")
    if _has_fractions(predicted) and not _has_fractions(actual):
        raise ValueError("predicted holds fractions, like probabilities. Give predicted labels.")
    return np.asarray(actual == predicted)


def _has_fractions(labels: np.ndarray) -> bool:
    return labels.dtype.kind == "f" and bool((labels != labels.round()).any())


def accuracy(actual: Any, predicted: Any) -> float:
    """The share of predictions that are right."""
    return float(_right(actual, predicted).mean())


def confusion_matrix(actual: Any, predicted: Any, classes: Any = None) -> Confusion:
    """Count rows by actual and predicted class.

    Give `classes` (a fit's, or a data set's) to keep a row and a column for a class that is in
    neither vector. By default they are the sorted labels of both.
    """
    _right(actual, predicted)
    actual, predicted = complete_labels(actual), complete_labels(predicted)
    classes = pd.Index(np.union1d(actual, predicted) if classes is None else classes, dtype=object)
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, (class_codes(actual, classes), class_codes(predicted, classes)), 1)
    return Confusion(classes.tolist(), counts)


def accuracy_interval(correct: int, total: int, level: float = 0.95) -> tuple[float, float]:
    """Wilson's interval for an accuracy of `correct` out of `total` independent test rows."""
    from statsmodels.stats.proportion import proportion_confint

    total = whole_number("total", total, 1, 2**53)
    correct = whole_number("correct", correct, 0, total)
    if not 0 < level < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level}.")
    low, high = proportion_confint(correct, total, alpha=1 - level, method="wilson")
    return float(low), float(high)


def mcnemar(actual: Any, first: Any, second: Any) -> McNemar:
    """McNemar's exact two-sided test that two sets of predictions are equally accurate."""
    from statsmodels.stats.contingency_tables import mcnemar as exact_test

    first_right, second_right = _right(actual, first), _right(actual, second)
    only_first = int((first_right & ~second_right).sum())
    only_second = int((second_right & ~first_right).sum())
    result = exact_test([[0, only_first], [only_second, 0]], exact=True)
    return McNemar(only_first, only_second, float(result.pvalue))


def log_loss(actual: Any, probabilities: Any, classes: Any = None) -> float:
    """The mean of −log(the probability given to the actual class). Nothing is clipped.

    `probabilities` has a column for each of `classes`, which are 0, 1, … by default. A
    DataFrame whose headings are the classes is matched by heading.
    """
    check_aligned(actual=actual, probabilities=probabilities)
    headings = list(probabilities) if isinstance(probabilities, pd.DataFrame) else []
    probabilities = _as_probabilities(probabilities, dimensions=2)
    classes = range(probabilities.shape[1]) if classes is None else classes
    if len(classes) != probabilities.shape[1]:
        raise ValueError(f"Give a column of probabilities for each of the {len(classes)} classes.")
    if (abs(probabilities.sum(axis=1) - 1) > 0.05).any():  # room for rounded figures
        raise ValueError("A row of probabilities does not sum to 1. Give every class a column.")
    classes = headings if set(headings) == set(classes) else classes
    codes = class_codes(complete_labels(actual, "actual"), classes)
    with np.errstate(divide="ignore"):
        return float(-np.log(probabilities[np.arange(len(codes)), codes]).mean())


def calibration(outcomes: Any, probabilities: Any, bins: int = 10) -> Calibration:
    """Sort 0/1 `outcomes` into bins of about equal size by their predicted probability of 1.

    Rows of equal probability share a bin, so there may be fewer than `bins`.
    """
    check_aligned(outcomes=outcomes, probabilities=probabilities)
    ones = class_codes(complete_labels(outcomes, "outcomes"), [0, 1])
    probabilities = _as_probabilities(probabilities, dimensions=1)
    cuts = np.linspace(0, 1, whole_number("bins", bins, 1, 10**4) + 1)[1:-1]
    raw_bins = np.searchsorted(np.quantile(probabilities, cuts), probabilities)
    _, bin_of, sizes = np.unique(raw_bins, return_inverse=True, return_counts=True)
    return Calibration(
        np.bincount(bin_of, probabilities) / sizes, np.bincount(bin_of, ones) / sizes, sizes
    )


def _as_probabilities(probabilities: Any, dimensions: int) -> np.ndarray:
    values = np.asarray(probabilities, dtype=float)
    if values.ndim != dimensions or not ((values >= 0) & (values <= 1)).all():
        shape = "a vector" if dimensions == 1 else "a matrix with a column for each class"
        raise ValueError(f"probabilities must be {shape}, with values from 0 to 1.")
    return values
