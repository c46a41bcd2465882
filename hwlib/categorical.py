"""The categorical distribution as an exponential family: p(y; η) = exp(ηᵀT(y) − a(η)).

Classes are numbered 1, …, k. The last is the reference, so η and T have k − 1 entries.
"""

import numpy as np
from numpy.typing import ArrayLike

from hwlib.models.inputs.labels import MAX_CLASSES
from hwlib.models.softmax import SoftmaxObjective, log_softmax, softmax
from hwlib.rrandom import whole_number

# Probabilities typed to six decimals may miss a sum of 1 by this much.
SUM_TOLERANCE = 1e-5


def sufficient_statistic(y: int, k: int) -> np.ndarray:
    """T(y): the indicators of classes 1, …, k − 1.

    Raises ValueError unless y is a whole number from 1 to k.
    """
    k = whole_number("k", k, 2, MAX_CLASSES)
    return (np.arange(1, k) == whole_number("y", y, 1, k)).astype(float)


def natural_parameter(phi: ArrayLike) -> np.ndarray:
    """ηᵢ = log(φᵢ / φₖ) for i < k.

    Raises ValueError unless `phi` holds k ≥ 2 positive probabilities that sum to 1.
    """
    log_phi = np.log(_probabilities(phi))
    return log_phi[:-1] - log_phi[-1]


def log_partition(eta: ArrayLike) -> float:
    """a(η) = log(1 + Σ exp ηᵢ) = −log φₖ.

    Raises ValueError unless `eta` is a vector of k − 1 finite numbers.
    """
    return float(-log_softmax(_with_reference(eta))[-1])


def response(eta: ArrayLike) -> np.ndarray:
    """All k probabilities, φᵢ = exp(ηᵢ) / Σⱼ exp(ηⱼ), where ηₖ = 0."""
    return softmax(_with_reference(eta))


def covariance(eta: ArrayLike) -> np.ndarray:
    """Cov T(y) = diag(μ) − μμᵀ, where μ = (φ₁, …, φₖ₋₁). It is the Hessian of a."""
    mean = response(eta)[:-1]
    return np.diag(mean) - np.outer(mean, mean)


class LogLikelihood:
    """ℓ(θ) = Σ log p(y | x; θ) over the rows of X, when ηᵢ = θᵢᵀx and θₖ = 0.

    It restates `SoftmaxObjective`, which is −ℓ/n with the first class as reference. X is n × d,
    used as given; θ is (k − 1) × d, a row for each class, or those rows joined. Raises
    ValueError unless the labels in y are 1, …, k, each present.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike) -> None:
        self.objective = SoftmaxObjective(X, _last_class_first(y), intercept=False)

    def value(self, theta: ArrayLike) -> float:
        """ℓ(θ)."""
        return self.value_and_gradient(theta)[0]

    def value_and_gradient(self, theta: ArrayLike) -> tuple[float, np.ndarray]:
        """ℓ(θ), and ∇ℓ(θ) in the shape of θ."""
        loss, gradient = self.objective.value_and_gradient(self._joined(theta))
        n = self.objective.rows
        return -n * loss, -n * gradient.reshape(np.shape(theta))

    def hessian(self, theta: ArrayLike) -> np.ndarray:
        """∇²ℓ(θ), with the rows of θ joined."""
        return -self.objective.rows * self.objective.hessian(self._joined(theta))

    def _joined(self, theta: ArrayLike) -> np.ndarray:
        shape = (len(self.objective.classes) - 1, self.objective.terms)
        if np.shape(theta) not in (shape, (self.objective.size,)):
            raise ValueError(
                f"theta has shape {np.shape(theta)}: give shape {shape}, "
                "a row for each class but the last."
            )
        return _vector("theta", np.ravel(theta))


def _last_class_first(y: ArrayLike) -> np.ndarray:
    """Renumber class k as 0, which keeps the others in their order."""
    labels = np.asarray(y)
    classes = np.unique(labels) if labels.dtype.kind in "iuf" else np.empty(0)
    if len(classes) < 2 or not np.array_equal(classes, np.arange(1, len(classes) + 1)):
        raise ValueError(
            "y must hold each of the numbers 1, …, k and nothing else, with k at least 2: "
            "renumber the classes, or use fit_softmax, which takes any labels."
        )
    return labels % len(classes)


def _with_reference(eta: ArrayLike) -> np.ndarray:
    return np.append(_vector("eta", eta), 0.0)


def _probabilities(phi: ArrayLike) -> np.ndarray:
    values = _vector("phi", phi)
    if values.min() <= 0:
        raise ValueError(f"phi holds {values.min():g}: give only classes of positive probability.")
    if len(values) < 2 or abs(values.sum() - 1) > SUM_TOLERANCE:
        raise ValueError(
            f"phi has length {len(values)} and sum {values.sum():g}: "
            "give the probabilities of all the classes, two or more, which sum to 1."
        )
    return values


def _vector(name: str, given: ArrayLike) -> np.ndarray:
    values = np.array(given, dtype=float, ndmin=1)
    if values.ndim != 1 or values.size == 0:
        raise ValueError(f"{name} must be a flat, non-empty vector, not of shape {values.shape}.")
    if not np.isfinite(values).all():
        raise ValueError(f"{name} holds {values[~np.isfinite(values)][0]}: give finite numbers.")
    return values
