"""The key's numeric answers, and the likely mistakes in each."""

from typing import Any

import numpy as np

from hwlib.report import answer, mistake
from hwlib.solutions import softmax_family as solution
from problems.code.softmax_family.given import SmallCase

TOLERANCE = 1e-3
BASE_TEN = "These are logarithms to base 10. Use natural logarithms."
MEAN = "This is a mean over the rows. The problem asks for their sum."


def register(case: SmallCase) -> None:
    eta = solution.natural_parameter(case.phi)
    a, phi = solution.a(eta), solution.response(case.eta)
    ell = solution.log_likelihood(case.theta, case.X, case.y)
    g = solution.gradient(case.theta, case.X, case.y)
    n = len(case.y)

    wrong = {"The ratio is upside down: the last class goes below.": -eta}
    _register("natural_parameter", eta, "Part 1: the vector η", 1, wrong)
    wrong = {"The form subtracts a(η), so check its sign.": -a, BASE_TEN: a / np.log(10)}
    _register("log_partition", a, "Part 1: a(η)", 1, wrong)
    wrong = {"The reference is the last class, not the first.": np.roll(phi, 1)}
    _register("probabilities", phi, "Part 2: all k probabilities", 2, wrong)
    wrong = {
        MEAN: ell / n,
        BASE_TEN: ell / np.log(10),
        "This is the negative log-likelihood: change its sign.": -ell,
    }
    _register("log_likelihood", ell, "Part 3: ℓ(θ)", 2, wrong)
    wrong = {
        MEAN: g.ravel() / n,
        "The sign is reversed: a residual is observed minus predicted.": -g.ravel(),
        "These are listed feature by feature. List them class by class.": g.T.ravel(),
    }
    asks = "Part 4: the gradient for θ₁, then for θ₂, and so on"
    _register("gradient", g.ravel(), asks, 3, wrong)


def _register(name: str, value: Any, asks: str, points: int, wrong: dict[str, Any]) -> None:
    answer(name, value, TOLERANCE, asks, points)
    for feedback, slip in wrong.items():
        # In a symmetric case a slip can give the right value.
        if np.abs(slip - value).max() > TOLERANCE:
            mistake(feedback, **{name: slip})
