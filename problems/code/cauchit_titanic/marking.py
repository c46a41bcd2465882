"""What the key holds for each model, and the likely mistakes."""

import pandas as pd

from hwlib.report import answer, mistake
from problems.code.cauchit_titanic.assess import Model, library_fit

LLF_TOLERANCE = 0.01


def register_accuracy(link: str, model: Model) -> None:
    """It earns no points, since many splits give one accuracy."""
    tolerance = max((model.borderline + 0.5) / model.counts.sum(), 5e-4)
    asks = f"The test accuracy of the {link} model, as a share"
    answer(f"{link}_accuracy", model.accuracy, 1 if model.library.separated else tolerance, asks, 0)


def register_confusion(link: str, model: Model, points: int) -> None:
    name, counts = f"{link}_confusion", model.counts
    asks = f"The {link} model's true negatives, false positives, false negatives and true positives"
    answer(name, counts.ravel(), model.borderline, asks, points)
    if abs(counts - counts.T).max() > model.borderline:
        mistake(
            "False positives and false negatives are swapped. "
            "A false positive is a 0 that was predicted as 1.",
            **{name: counts.T.ravel()},
        )


def register_likelihood(link: str, model: Model, train: pd.DataFrame, points: int) -> None:
    name = f"{link}_log_likelihood"
    asks = f"The {link} model's maximised log-likelihood on the training set"
    answer(name, model.llf, LLF_TOLERANCE, asks, points)
    wrong = {
        "This is the negative log-likelihood: change its sign.": -model.llf,
        "This is a mean over the rows. The log-likelihood is their sum.": model.llf / len(train),
        "The model has no intercept: X needs its column of ones.": (
            library_fit(link, train, intercept=False).llf
        ),
        "The optimiser stopped below the highest peak. Try other starts.": (
            model.llf - model.shortfall
        ),
    }
    for feedback, value in wrong.items():
        if abs(value - model.llf) > LLF_TOLERANCE:
            mistake(feedback, **{name: value})
