"""Stratified, repeated cross-validation of any classifier."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from hwlib.models.inputs.design import with_shared_levels
from hwlib.models.inputs.frames import check_aligned
from hwlib.models.inputs.labels import complete_labels
from hwlib.progress import track

from .scaling import Standardiser
from .scores import log_loss
from .splits import Split, stratified_folds, take


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """One entry for each fold that was fitted, and in `failures` the reason for each other.

    `correct` and `sizes` count held-out rows. `losses` are mean log-losses; one is infinite if
    the fold holds a class that its training rows lack. With no fold fitted, summaries are NaN.
    """

    correct: np.ndarray
    sizes: np.ndarray
    losses: np.ndarray
    failures: tuple[str, ...]

    @property
    def fitted(self) -> int:
        """How many folds were fitted."""
        return len(self.sizes)

    @property
    def failed(self) -> int:
        """How many folds could not be fitted."""
        return len(self.failures)

    @property
    def accuracies(self) -> np.ndarray:
        """Each fitted fold's accuracy."""
        return self.correct / self.sizes

    @property
    def accuracy(self) -> float:
        """The share of all held-out predictions that were right."""
        return float(self.correct.sum() / self.sizes.sum()) if self.fitted else np.nan

    @property
    def log_loss(self) -> float:
        """The mean log-loss of all held-out predictions."""
        return float(self.losses @ self.sizes / self.sizes.sum()) if self.fitted else np.nan


def score_fold(
    fit: Callable[[Any, Any], Any], X: Any, y: np.ndarray, fold: Split, scale: bool
) -> tuple[int, int, float]:
    """Fit on the training rows; count the right answers on the held-out rows."""
    X_train, X_test = take(X, fold.train), take(X, fold.test)
    if scale:
        standardise = Standardiser.fit(X_train)  # never sees the held-out rows
        X_train, X_test = standardise(X_train), standardise(X_test)
    model, actual = fit(X_train, y[fold.train]), y[fold.test]
    correct = int((model.predict(X_test) == actual).sum())
    if not set(actual) <= set(model.classes):
        return correct, len(actual), np.inf
    loss = log_loss(actual, model.predict_proba(X_test), model.classes)
    return correct, len(actual), loss


def cross_validate(
    fit: Callable[[Any, Any], Any],
    X: Any,
    y: Any,
    *,
    folds: int = 5,
    repeats: int = 1,
    seed: int = 1,
    scale: bool = True,
) -> CrossValidation:
    """Score `fit(X, y) -> model` on the held-out rows of stratified folds.

    The model needs `predict`, `predict_proba` and `classes`. With `scale`, features are
    standardised by each fold's training rows. The same `seed` gives the same folds, so that
    models can be compared. A fold whose fit or prediction raises `ValueError` (separation, a
    rare category) is counted in `failures` and left out of the scores.
    """
    X, labels = with_shared_levels(X), complete_labels(y)
    check_aligned(X=X, y=y)
    if scale:
        Standardiser.fit(X)  # a fault in the whole table is refused, not blamed on the folds
    scores, failures = [], []
    for fold in track(stratified_folds(labels, folds, repeats, seed), "Cross-validating"):
        try:
            scores.append(score_fold(fit, X, labels, fold, scale))
        except ValueError as error:
            failures.append(str(error))
    correct, sizes, losses = np.reshape(scores, (-1, 3)).T
    return CrossValidation(correct.astype(int), sizes.astype(int), losses, tuple(failures))
