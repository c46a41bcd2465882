"""What other programs say of the chapter's calculus and fits."""

from warnings import catch_warnings

import numpy as np
import sympy as sp
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM

from hwlib.solutions.logistic_newton import design, fit


def calculus_holds() -> list[bool]:
    """Whether SymPy finds a row's two derivatives, and the step b − sinh b."""
    eta, y = sp.symbols("eta y", real=True)
    mu, loss = 1 / (1 + sp.exp(-eta)), sp.log(1 + sp.exp(eta)) - y * eta
    differences = [
        loss.diff(eta) - (mu - y),
        loss.diff(eta, 2) - mu * (1 - mu),
        (mu - sp.Rational(1, 2)) / (mu * (1 - mu)) - sp.sinh(eta).rewrite(sp.exp),
    ]
    return [sp.cancel(difference) == 0 for difference in differences]


def glm_estimates(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The coefficients of statsmodels' binomial GLM, above their standard errors."""
    # It warns of overflow for a row far from the boundary, which is harmless.
    with catch_warnings(action="ignore"):
        model = GLM(y, X, Binomial())
        # Its standard errors use the weights of the step before the last, so fit twice.
        result = model.fit(start_params=model.fit(tol=1e-12).params)
        return np.array([result.params, result.bse])


def held_out_wrong(raw: np.ndarray, y: np.ndarray, fold: np.ndarray) -> np.ndarray:
    """Whether cross-validation misclassifies each row."""
    wrong = np.zeros(len(y), dtype=bool)
    for out in (fold == k for k in np.unique(fold)):
        X = design(raw, raw[~out])
        wrong[out] = (X[out] @ fit(X[~out], y[~out])[-1] > 0) != y[out]
    return wrong
