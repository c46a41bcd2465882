"""Softmax (multinomial logistic) regression: P(y = k | x) ∝ exp(xᵀθₖ), with θ₀ = 0."""

from typing import Any

import numpy as np

from hwlib.models.fit import LinearFit
from hwlib.models.numerics.blocks import Matrix, weighted_grams
from hwlib.models.objective import LinearObjective
from hwlib.models.problem import Problem
from hwlib.models.solve import DEFAULT_OPTIMIZER, solve
from hwlib.optim import Optimizer


def log_softmax(scores: np.ndarray, axis: int = -1) -> np.ndarray:
    """log pₖ = zₖ − log Σⱼ exp(zⱼ) along `axis`, without overflow.

    Subtracting the largest score changes nothing and leaves a term equal to 1. Keeping that 1
    out of the sum preserves the digits of a probability close to 1.
    """
    shifted = scores - scores.max(axis, keepdims=True)
    is_top = shifted == 0
    below = (np.exp(shifted) - is_top).sum(axis, keepdims=True)
    ties = is_top.sum(axis, keepdims=True, dtype=np.int32) - 1
    return shifted - np.log1p(below + ties)


class SoftmaxObjective(LinearObjective):
    """f(θ) = mean of −log P(yᵢ | xᵢ) + (l2/2)‖W‖², on X as given.

    θ joins θ₁, …, θ_{K−1}, each with its intercept first; `params` reshapes it. W holds the
    weights of all K classes, shifted to sum to 0. Of all the W that give the same probabilities
    that one is the smallest, so the penalty treats the classes alike.

    It suits every optimiser: `Newton().minimize(objective, np.zeros(objective.size))`. Unlike
    `fit_softmax`, it neither conditions X nor checks for separation or dependent columns.
    """

    def __init__(self, X: Any, y: Any, *, l2: float = 0.0, intercept: bool = True) -> None:
        super().__init__(X, y, l2, intercept)

    def _bind(self, problem: Problem) -> None:
        super()._bind(problem)
        K = len(self.classes)
        centring = np.eye(K - 1) - 1 / K
        blocks = centring[:, None, :, None] * self.problem.penalty[:, None, :]
        self.penalty = blocks.reshape(self.size, self.size)  # their Kronecker product
        self.outcomes = self.problem.data.codes
        self._pairs = np.tri(K - 1).T.nonzero()  # j ≤ k

    def params(self, theta: np.ndarray) -> np.ndarray:
        """θ as terms × (classes − 1), like a fit's `params`. The inverse is `params.T.ravel()`."""
        return theta.reshape(-1, self.terms).T

    def scores(self, theta: np.ndarray, X: Matrix) -> np.ndarray:
        """Classes × rows: xᵢᵀθₖ, where the first class has θ₀ = 0."""
        others = theta.reshape(-1, self.terms) @ X.T
        return np.concatenate([np.zeros((1, others.shape[1])), others])

    def loss_and_gradient(
        self, theta: np.ndarray, X: Matrix, y: np.ndarray
    ) -> tuple[float, np.ndarray]:
        """−Σ log p(yᵢ), and its gradient Σ (pᵢₖ − [yᵢ = k]) xᵢ for each k ≥ 1."""
        scores = self.scores(theta, X)
        scores -= scores.max(axis=0)
        own = y * len(y) + np.arange(len(y))  # where each row's own class lies
        odds = np.exp(scores)
        own_odds = odds.take(own)
        odds.ravel()[own] = 0.0
        rivals = odds.sum(axis=0)  # apart from the row's own class, so 1 − p keeps its digits
        odds.ravel()[own] = -rivals
        loss = np.log1p(rivals + (own_odds - 1)) - scores.take(own)
        return loss.sum(), (odds[1:] / (rivals + own_odds) @ X).ravel()

    def loss_hessian(self, theta: np.ndarray, X: Matrix, y: np.ndarray) -> np.ndarray:
        """Block (j, k) is XᵀWX, where W has entries pᵢⱼ ([j = k] − pᵢₖ)."""
        scores = self.scores(theta, X)
        p = np.exp(scores - scores.max(axis=0))
        p /= p.sum(axis=0)
        j, k = self._pairs
        weights = p[j + 1] * p[k + 1]
        weights[j == k] = p[1:] * ((1 - np.eye(len(p)))[1:] @ p)  # the others' sum is 1 − p
        blocks = weighted_grams(X, weights)
        blocks[j != k] *= -1
        hessian = np.empty((len(p) - 1, self.terms, len(p) - 1, self.terms))
        hessian[j, :, k] = hessian[k, :, j] = blocks
        return hessian.reshape(self.size, self.size)


class SoftmaxFit(LinearFit):
    """The result of `fit_softmax`.

    `params` and `bse` are terms × (classes − 1), relative to the first class. See `LinearFit`
    for the rest.
    """

    title = "Softmax regression"

    @property
    def centred_params(self) -> np.ndarray:
        """Terms × classes, each row summing to 0: the weights that the penalty measures."""
        every = np.insert(self.params, 0, 0.0, axis=1)
        return every - every.mean(axis=1, keepdims=True)

    def predict_log_proba(self, X: Any) -> np.ndarray:
        """The logarithm of `predict_proba`, accurate even where that rounds to 0 or 1."""
        return log_softmax(self._scores(X), axis=0).T

    def predict(self, X: Any) -> np.ndarray:
        """The most probable label for each row."""
        return self.classes[self._scores(X).argmax(axis=0)]

    def _scores(self, X: Any) -> np.ndarray:
        eta = self.linear_predictor(X)
        scores = np.zeros((len(self.classes), len(eta)))
        scores[1:] = eta.T
        return scores


def fit_softmax(
    X: Any,
    y: Any,
    *,
    l2: float = 0.0,
    intercept: bool = True,
    optimizer: Optimizer = DEFAULT_OPTIMIZER,
    allow_separation: bool = False,
) -> SoftmaxFit:
    """Fit P(y = k | x) ∝ exp(bₖ + xᵀwₖ), minimising mean loss + (l2/2) Σₖ ‖wₖ‖².

    The penalty covers every class's weights, so renaming the classes changes no probability.
    With two classes, this is `fit_binary` at half the `l2`. X, the other options and the errors
    raised are as for `fit_binary`; y holds two or more labels of any kind.
    """
    return SoftmaxFit(*solve(SoftmaxObjective.of, X, y, l2, intercept, optimizer, allow_separation))
