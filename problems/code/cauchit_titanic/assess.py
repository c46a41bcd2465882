"""A fitted model, held against the library's best fit and scored on the test rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from hwlib import fit_binary, nll
from hwlib.solutions.cauchit_titanic import confusion
from problems.code.cauchit_titanic.examples import LINKS
from problems.code.cauchit_titanic.given import arrays

# Log-likelihoods this close belong to one optimum.
SAME_OPTIMUM = 1e-3
# A probability this near 1/2 may fall either way, depending on where an optimiser stops.
BORDERLINE = 0.002


@dataclass(frozen=True, eq=False)
class Model:
    """The coefficients to report, their log-likelihood, and their test confusion matrix.

    `shortfall` is how far below `llf` the first attempt stopped: 0 if it is what we report.
    `borderline` counts the test rows that a slightly different fit could classify the other way.
    """

    w: np.ndarray
    llf: float
    shortfall: float
    counts: np.ndarray
    borderline: int
    library: Any

    @property
    def right(self) -> int:
        return int(self.counts.trace())

    @property
    def accuracy(self) -> float:
        return float(self.right / self.counts.sum())


def library_fit(link: str, train: pd.DataFrame, intercept: bool = True) -> Any:
    """`fit_binary`, which tries several starts, and here stops where it can if there is no peak."""
    features, y = train.iloc[:, 1:], train.iloc[:, 0]
    try:
        return fit_binary(features, y, link=link, intercept=intercept, allow_separation=True)
    except ValueError as error:
        fault, _, remedy = str(error).rpartition(": ")
        if "l2" not in remedy:
            raise
        # This comparison has no penalty to set.
        raise ValueError(f"{fault}: choose fewer features, or train on more rows.") from error


def assess(link: str, w: np.ndarray, train: pd.DataFrame, test: pd.DataFrame) -> Model:
    """Score `w`, or the library's coefficients if they reach a higher likelihood."""
    best = library_fit(link, train)
    llf, shortfall = -nll(w, *arrays(train), link), 0.0
    if best.llf - llf > SAME_OPTIMUM and not best.separated:
        w, llf, shortfall = best.params, best.llf, best.llf - llf
    X, y = arrays(test)
    F, _ = LINKS[link]
    borderline = int((abs(F(X @ w) - 0.5) < BORDERLINE).sum())
    return Model(w, llf, shortfall, confusion(w, X, y, F), borderline, best)
