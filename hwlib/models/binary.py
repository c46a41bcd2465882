"""Binary regression: P(y = 1 | x) = F(xᵀθ), for any CDF F."""

from functools import partial
from numbers import Real
from typing import Any, Self

import numpy as np

from hwlib.models.fit import LinearFit
from hwlib.models.inputs.design import Design
from hwlib.models.inputs.frames import as_table, check_aligned
from hwlib.models.inputs.labels import as_labels, encode_labels
from hwlib.models.links import LINKS, Link, get_link
from hwlib.models.numerics.blocks import Matrix, weighted_gram
from hwlib.models.objective import LinearObjective
from hwlib.models.problem import Problem
from hwlib.models.solve import DEFAULT_OPTIMIZER, solve
from hwlib.models.starts.multistart import promising_starts, scoring_start
from hwlib.optim import Optimizer
from hwlib.wording import quote_list

SIGNS = np.array([-1.0, 1.0])  # of the first class and the second


def nll(w: Any, X: Any, y: Any, link: Any = "cauchit") -> float:
    """The negative log-likelihood −Σ [y log F(xᵀw) + (1 − y) log(1 − F(xᵀw))].

    X is used as given, so add a column of ones for an intercept. y holds 0 and 1, or any two
    labels, of which the one that sorts last counts as 1. `link` is as for `fit_binary`.
    """
    w, X, sign = _checked_arguments(w, X, y)
    return float(get_link(link).loss(X @ w, sign).sum())


class BinaryObjective(LinearObjective):
    """f(θ) = mean of −log P(yᵢ | xᵢ) + (l2/2)‖weights‖², on X as given.

    θ is the intercept, unless `intercept` is false, then a weight for each column. It suits
    every optimiser: `Newton().minimize(objective, np.zeros(objective.size))`. Unlike
    `fit_binary`, it neither conditions X nor checks for separation or dependent columns.
    """

    def __init__(
        self, X: Any, y: Any, *, link: Any = "logit", l2: float = 0.0, intercept: bool = True
    ) -> None:
        self.link = get_link(link)
        super().__init__(X, y, l2, intercept)

    def _bind(self, problem: Problem) -> None:
        _check_two(problem.data.classes)
        super()._bind(problem)
        self.penalty, self.outcomes = problem.penalty, SIGNS.take(problem.data.codes)

    def loss_and_gradient(
        self, theta: np.ndarray, X: Matrix, sign: np.ndarray
    ) -> tuple[float, np.ndarray]:
        """Σ ℓ(ηᵢ), and its gradient Σ ℓ′(ηᵢ) xᵢ."""
        eta = theta @ X.T
        loss, slope = self.link.loss_and_slope(eta, sign)
        return loss.sum(), slope @ X

    def loss_hessian(self, theta: np.ndarray, X: Matrix, sign: np.ndarray) -> np.ndarray:
        """XᵀWX, where W is diagonal with entries ℓ″(ηᵢ)."""
        eta = theta @ X.T
        return weighted_gram(X, self.link.curvature(eta, sign))

    def expected_hessian(self, theta: np.ndarray) -> np.ndarray:
        """The Hessian with each ℓ″ replaced by its expected value."""

        def information(theta: np.ndarray, X: Matrix, _: np.ndarray) -> np.ndarray:
            return weighted_gram(X, self.link.information(theta @ X.T))

        return self._penalised_mean(information, theta)

    def canonical(self) -> Self:
        """The logit objective of the same problem."""
        return self if self.link.name == "logit" else self.of(self.problem, link=LINKS["logit"])

    def from_logit(self, theta: np.ndarray) -> np.ndarray:
        """θ stretched and shifted, so that F predicts about what the logit does."""
        theta = theta * self.link.stretch
        if self.link.median and self.problem.intercept:
            theta[0] += self.link.median / self.problem.basis.to_user[0, 0]
        return theta

    def further_starts(self, even: np.ndarray) -> list[np.ndarray]:
        """Unless the likelihood is concave: where R and statsmodels end, and the best of many."""
        if self.link.concave:
            return []
        return [scoring_start(self, self.link), *promising_starts(self, self.link, even)]


class BinaryFit(LinearFit):
    """The result of `fit_binary`. It models the probability of `classes[1]` through its `link`.

    `params` and `bse` are vectors. See `LinearFit` for the rest.
    """

    _objective: BinaryObjective

    @property
    def link(self) -> Link:
        """The CDF F."""
        return self._objective.link

    @property
    def title(self) -> str:
        """The model's name."""
        return f"Binary regression ({self.link.name})"

    def predict_proba(self, X: Any) -> np.ndarray:
        """1 − F(η) and F(η), a column for each of `classes`."""
        eta = self.linear_predictor(X)
        return np.array([self.link.sf(eta), self.link.cdf(eta)]).T

    def predict_log_proba(self, X: Any) -> np.ndarray:
        """log(1 − F(η)) and log F(η), a column for each of `classes`."""
        eta = self.linear_predictor(X)
        return np.array([self.link.log_sf(eta), self.link.log_cdf(eta)]).T

    def predict(self, X: Any, threshold: float = 0.5) -> np.ndarray:
        """For each row, `classes[1]` if its probability exceeds `threshold`, else `classes[0]`."""
        if not (isinstance(threshold, Real) and 0 <= threshold <= 1):
            raise ValueError(f"threshold must lie between 0 and 1, not {threshold!r}.")
        eta = self.linear_predictor(X)
        above = eta > self.link.median if threshold == 0.5 else self.link.cdf(eta) > threshold
        return self.classes[above.astype(np.intp)]


def fit_binary(
    X: Any,
    y: Any,
    *,
    link: Any = "logit",
    l2: float = 0.0,
    intercept: bool = True,
    optimizer: Optimizer = DEFAULT_OPTIMIZER,
    allow_separation: bool = False,
) -> BinaryFit:
    """Fit P(y = classes[1] | x) = F(b + xᵀw), minimising mean loss + (l2/2)‖w‖².

    X is an array or a DataFrame, whose text columns become indicators. y holds any two labels.
    `link` is "logit", "probit", "cauchit", "cloglog" or a continuous `scipy.stats`
    distribution. If its likelihood may have several peaks, many starts are tried. That
    makes a miss rare, but with dozens of columns there can be too many peaks to search.

    The optimiser works on centred, decorrelated columns; the penalty and the results are in the
    units of X. Check `converged`: a run that stops short is returned, with its `status`.

    Raises ValueError for bad input. Without a penalty, it also raises ValueError for linearly
    dependent columns, and `SeparationError` if no maximum exists, unless `allow_separation`
    asks for the stopped fit.
    """
    link = get_link(link)
    objective_of = partial(BinaryObjective.of, link=link)
    return BinaryFit(
        *solve(objective_of, X, y, l2, intercept, optimizer, allow_separation, link.concave)
    )


def _check_two(classes: np.ndarray) -> None:
    if len(classes) != 2:
        raise ValueError(
            f"y holds {len(classes)} classes ({quote_list(classes)}) and a binary model takes two: "
            "use fit_softmax, or merge classes."
        )


def _checked_arguments(w: Any, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    labels = as_labels(y)
    check_aligned(X=as_table(X), y=y)
    design = Design.learn(X)
    if hasattr(w, "loc") and set(w.index) == set(design.names):
        w = w.loc[list(design.names)]  # labelled weights go with their columns, in any order
    matrix, w = design.encode(X), np.ravel(w).astype(float)
    if w.shape != matrix.shape[1:] or not np.isfinite(w).all():
        raise ValueError(
            f"w must hold a finite number for each of the {matrix.shape[1]} columns of X, "
            f"not {quote_list(w)}."
        )
    # Zeros and ones speak for themselves, even if only one of them occurs.
    if labels.dtype.kind not in "biuf" or not ((labels == 0) | (labels == 1)).all():
        labels, classes = encode_labels(y)
        _check_two(classes)
    return w, matrix, SIGNS.take(labels.astype(np.intp))
