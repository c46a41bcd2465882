"""Binary and softmax fits against statsmodels, scikit-learn and glum."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression

from benchmarks.inputs import table
from benchmarks.timing import Call, at_loosest, on_best_threads, race
from hwlib import fit_binary, fit_softmax
from hwlib.data import load_dataset
from hwlib.fetch import Unavailable

WITHIN = 1e-6


def logit() -> Iterator[str]:
    for rows, columns in [(623, 6), (10**5, 20), (10**6, 30)]:
        for kind, correlation in [("independent", 0.0), ("correlated", 0.9)]:
            X, y = table(rows, columns, correlation=correlation)
            yield logit_race(f"Logit, {rows:,} × {columns}, {kind}", X, y, target=2)


def logit_race(work: str, X: Any, y: np.ndarray, target: float | None = None) -> str:
    def ours() -> Any:
        return fit_binary(X, y).params

    design = sm.add_constant(X)
    peers = {
        "GLM": partial(_glm, design, y, sm.families.links.Logit()),
        "Logit": lambda tol: sm.Logit(y, design).fit(disp=0, tol=tol).params,
        "newton-cholesky": partial(_scikit, X, y, "newton-cholesky", 0.0),
        "lbfgs": partial(_scikit, X, y, "lbfgs", 0.0),
        "glum": partial(_glum, X, y),
    }
    return race(work, ours, _tuned(peers, ours), WITHIN, target)


def links() -> Iterator[str]:
    X, y = table(10**5, 20)
    design = sm.add_constant(X)
    for name, link in [("probit", sm.families.links.Probit), ("cauchit", sm.families.links.Cauchy)]:

        def ours(name: str = name) -> Any:
            return fit_binary(X, y, link=name).params

        peers = _tuned({"GLM": partial(_glm, design, y, link())}, ours)
        yield race(f"{name.title()}, 100,000 × 20", ours, peers, WITHIN, 3)


def softmax() -> Iterator[str]:
    try:
        forest = load_dataset("forest")
    except Unavailable as error:
        yield f"| Softmax, forest data: not run. {error} |"
    else:
        assert forest.split is not None
        X, y = forest.X.to_numpy(float)[forest.split.train], forest.y[forest.split.train]
        yield softmax_race("Softmax, forest, λ = 0.01", (X - X.mean(0)) / X.std(0), y, 0.01, 2)
    yield softmax_race("Softmax, 50,000 × 28, 4 classes", *table(50_000, 28, classes=4), 0.0, 2)


def softmax_race(work: str, X: Any, y: Any, l2: float, target: float | None = None) -> str:
    def ours() -> Any:
        return fit_softmax(X, y, l2=l2).params

    solvers = ("newton-cholesky", "newton-cg", "lbfgs")
    peers: dict[str, Any] = {solver: partial(_scikit, X, y, solver, l2) for solver in solvers}
    if l2 == 0 and len(set(y)) < 10:
        design = sm.add_constant(X)
        peers["MNLogit"] = lambda tol: sm.MNLogit(y, design).fit(disp=0, tol=tol).params
    return race(work, ours, _tuned(peers, ours), WITHIN, target)


def standard_errors() -> Iterator[str]:
    for rows, columns in [(600, 6), (5_000, 10), (10**5, 20)]:
        for model, classes in [("logit", 2), ("probit", 2), ("softmax", 4)]:
            work = f"{model.title()} with standard errors, {rows:,} × {columns}"
            yield _standard_errors_race(work, model, *table(rows, columns, classes))


def _standard_errors_race(work: str, model: str, X: np.ndarray, y: np.ndarray) -> str:
    """Both sides use the observed information, which is what statsmodels' models give."""
    design = sm.add_constant(X)
    peer = {"logit": sm.Logit, "probit": sm.Probit, "softmax": sm.MNLogit}[model]

    def ours() -> Any:
        fit = fit_softmax(X, y) if model == "softmax" else fit_binary(X, y, link=model)
        return fit.params, fit.standard_errors("observed")

    def theirs(tol: float) -> Any:
        fit = peer(y, design).fit(disp=0, tol=tol)
        return fit.params, fit.bse

    return race(work, ours, _tuned({peer.__name__: theirs}, ours), WITHIN, 2)


def _tuned(peers: dict[str, Any], ours: Call) -> dict[str, Call]:
    answer = ours()
    return {name: on_best_threads(at_loosest(peer, answer, WITHIN)) for name, peer in peers.items()}


def _glm(design: Any, y: np.ndarray, link: Any, tol: float) -> Any:
    return sm.GLM(y, design, family=sm.families.Binomial(link)).fit(tol=tol).params


def _scikit(X: Any, y: Any, solver: str, l2: float, tol: float) -> np.ndarray:
    C = 1 / (l2 * len(y)) if l2 else np.inf
    fit = LogisticRegression(C=C, solver=solver, tol=tol, max_iter=2000).fit(X, y)
    params = np.vstack([fit.intercept_, fit.coef_.T])
    return params[:, 0] if params.shape[1] == 1 else params[:, 1:] - params[:, :1]


def _glum(X: Any, y: np.ndarray, tol: float) -> np.ndarray:
    fit = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tol).fit(X, y)
    return np.r_[fit.intercept_, fit.coef_]
