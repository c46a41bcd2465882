"""Two small made-up tables that show what the cauchit's heavy tails do."""

from functools import cache

import numpy as np

from hwlib.solutions.cauchit_titanic import cauchy_cdf, cauchy_pdf, fit, logistic_cdf, logistic_pdf

LINKS = {"logit": (logistic_cdf, logistic_pdf), "cauchit": (cauchy_cdf, cauchy_pdf)}


def two_peaks() -> tuple[np.ndarray, np.ndarray]:
    """Sixteen rows [1, x] and outcomes whose cauchit likelihood has two local maxima."""
    ones = [0.5, 0.4, 0.8, 1, 0.1, -0.1, 0.7]
    zeros = [-0.2, -1.2, -0.4, -0.6, -1, -0.6, -0.8, 0.7, 10.5]
    x = np.array(ones + zeros)
    return np.c_[np.ones(len(x)), x], np.repeat([1, 0], [len(ones), len(zeros)])


def clean_sample() -> tuple[np.ndarray, np.ndarray]:
    """Forty evenly spaced x, with outcomes that follow P(y = 1) = σ(2x) without chance."""
    x = np.linspace(-2, 2, 40)
    # A 1 falls wherever the expected number of ones so far passes a half-integer.
    return x, np.diff(np.round(np.cumsum(logistic_cdf(2 * x))), prepend=0).astype(int)


@cache
def fit_with_outlier(link: str, position: float | None) -> np.ndarray:
    """The intercept and slope for `clean_sample`, plus one outcome of 0 at `position`, if any."""
    x, y = clean_sample()
    if position is not None:
        x, y = np.append(x, position), np.append(y, 0)
    return fit(np.c_[np.ones(len(x)), x], y, *LINKS[link])
