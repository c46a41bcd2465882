"""Checks on your own functions, on small cases."""

import inspect
from collections.abc import Callable

import numpy as np

from hwlib.practice import expect, slopes


def case() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """w, X and y, for which the scores are -1, 0, 1, 1 and √3."""
    X = np.array([[1, -3], [1, -1], [1, 1], [1, 1], [1, 2 * 3**0.5 - 1]])
    return np.array([0.5, 0.5]), X, np.array([0, 1, 1, 1, 0])


def check_cauchy_cdf(cauchy_cdf: Callable) -> None:
    """`cauchy_cdf(t)` is F, for each entry of an array."""
    mistakes = {"It must rise from 0 to 1, so add one half.": [-0.25, 0, 0.25]}
    expect("F at -1, 0 and 1", cauchy_cdf(np.array([-1.0, 0, 1])), [0.25, 0.5, 0.75], mistakes)
    expect("F at √3", cauchy_cdf(np.array([3**0.5])), [5 / 6])


def check_cauchy_pdf(cauchy_pdf: Callable, cauchy_cdf: Callable) -> None:
    """`cauchy_pdf(t)` is the derivative of F."""
    t = np.array([-2, 0, 0.5, 3])
    expect("Your density", cauchy_pdf(t), slopes(cauchy_cdf, t).diagonal(), by="the slope of F")


def check_nll(nll: Callable) -> None:
    """`nll(w, X, y)` is the cauchit model's negative log-likelihood, summed over the rows."""
    w, X, y = case()
    mistakes = {"Sum over the rows; do not average.": np.log(2)}
    expect("At w = 0, nll of five rows", nll(0 * w, X, y), 5 * np.log(2), mistakes)
    mistakes = {
        "Where y is 0, take the probability of a 0.": 2.837127,
        "The two outcomes are swapped.": 5.034352,
    }
    expect("nll of five rows", nll(w, X, y), 3.347953, mistakes)
    if "F" in inspect.signature(nll).parameters:
        got = nll(w, X, y, F=lambda t: np.full(np.shape(t), 0.5))
        assert np.isclose(got, 5 * np.log(2)), "nll must use the F that it is given."


def check_gradient(gradient: Callable, nll: Callable) -> None:
    """`gradient(w, X, y)` is the gradient of nll."""
    w, X, y = case()
    wanted, names = slopes(lambda w: nll(w, X, y), w), ["the intercept", "the weight"]
    expect("Your gradient", gradient(w, X, y), wanted, by="finite differences", names=names)


def check_confusion(confusion: Callable) -> None:
    """`confusion(w, X, y)` counts [[TN, FP], [FN, TP]]."""
    scores = np.repeat([-2, 0.2, -0.1, 3], [4, 3, 2, 1])
    X, y = np.column_stack([np.ones(10), scores]), np.repeat([0, 1], [7, 3])
    mistakes = {
        "Rows are actual, and columns predicted.": [[4, 2], [3, 1]],
        "Compare the probability with 0.5, not the score.": [[7, 0], [2, 1]],
    }
    expect("The table", confusion(np.array([0.0, 1.0]), X, y), [[4, 3], [2, 1]], mistakes)
