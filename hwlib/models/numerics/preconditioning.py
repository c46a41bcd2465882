"""Preconditioning, for methods that see only the gradient, and so need round contours.

Well-separated classes flatten the objective as a fit proceeds, so a run goes in stages, and the
curvature is measured afresh for each.
"""

import math
from collections.abc import Sequence
from dataclasses import fields, replace

import numpy as np

from hwlib.models.objective import LinearObjective
from hwlib.optim import Optimizer, Result, Status, Trace
from hwlib.optim.cholesky import inverse_root

LEAST_CURVATURE = 1e-6
# SGD's step suits the mean curvature, and a batch with one unusual row can have far more. A stage
# that diverges is run again with steps this many times shorter.
SHORTENING, MOST_RETRIES = 9.0, 8


class Preconditioned:
    """The objective as a function of z, where θ = Mz.

    `M` may instead have a row for each class, and is then applied to every term alike.
    """

    def __init__(self, objective: LinearObjective, M: np.ndarray) -> None:
        self.objective, self.rows, self.M = objective, objective.rows, M

    def theta(self, z: np.ndarray) -> np.ndarray:
        """θ = Mz."""
        return (self.M @ z.reshape(len(self.M), -1)).ravel()

    def value(self, z: np.ndarray) -> float:
        return self.objective.value(self.theta(z))

    def value_and_gradient(self, z: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = self.objective.value_and_gradient(self.theta(z))
        return value, self._chained(gradient)

    def batch_gradient(self, z: np.ndarray, batch: np.ndarray) -> np.ndarray:
        return self._chained(self.objective.batch_gradient(self.theta(z), batch))

    def minimize(self, optimizer: Optimizer, start: np.ndarray) -> Result:
        """Run the optimiser on z. The start, the result and its iterates are values of θ."""
        z = np.linalg.solve(self.M, start.reshape(len(self.M), -1)).ravel()
        result = optimizer.minimize(self, z)
        trace = result.trace
        if trace.iterates is not None:
            trace = replace(trace, iterates=np.array([self.theta(z) for z in trace.iterates]))
        return replace(result, x=self.theta(result.x), trace=trace)

    def _chained(self, gradient: np.ndarray) -> np.ndarray:
        return (self.M.T @ gradient.reshape(len(self.M), -1)).ravel()


def minimize_preconditioned(
    optimizer: Optimizer, objective: LinearObjective, start: np.ndarray
) -> Result:
    """`optimizer.minimize`, a stage at a time, through `Preconditioned`."""
    results: list[Result] = []
    retries = 0
    for method, length, step_factor, tentative in optimizer.stages(objective.rows):
        M = _inverse_root(objective, start) if results else _class_decorrelation(objective)
        if M is None:
            break
        while True:
            result = Preconditioned(objective, math.sqrt(step_factor) * M).minimize(method, start)
            if not (tentative and retries < MOST_RETRIES):
                break
            if not _diverged(result, length, results, objective):
                break
            retries, step_factor = retries + 1, step_factor / SHORTENING
        results.append(result)
        if result.converged or result.iterations < length:
            break
        start = result.x
    return _joined(results)


def _diverged(
    stage: Result, length: int, earlier: Sequence[Result], objective: LinearObjective
) -> bool:
    """Whether a stage overflowed, ended above the run's start, or rose by more than noise.

    Noise is allowed one unit of log-likelihood for each parameter.
    """
    first = (earlier[0] if earlier else stage).trace.value[0]
    allowed = min(first, stage.trace.value[0] + objective.size / objective.rows)
    return stage.status is Status.DIVERGED and (stage.iterations < length or stage.value > allowed)


def _class_decorrelation(objective: LinearObjective) -> np.ndarray:
    """C^(−1/2), where C = I − 11ᵀ/K.

    Measuring every class against the first puts C into the Hessian. That multiplies the
    condition number by K, and makes a gradient method's path depend on which class is first.
    """
    K = len(objective.classes)
    return np.eye(K - 1) + (np.sqrt(K) - 1) / (K - 1) if K > 2 else np.eye(1)


def _inverse_root(objective: LinearObjective, theta: np.ndarray) -> np.ndarray | None:
    """An M that makes the curvature at θ the identity, unless that curvature has overflowed."""
    floor = np.kron(
        np.linalg.matrix_power(_class_decorrelation(objective), -2),
        LEAST_CURVATURE * np.eye(objective.terms),
    )
    with np.errstate(all="ignore"):
        return inverse_root(objective.expected_hessian(theta) + floor)


def _joined(results: Sequence[Result]) -> Result:
    """The stages as one run."""
    whole = results[0]
    for part in results[1:]:
        columns = {}
        for name in (field.name for field in fields(Trace)):
            before, after = getattr(whole.trace, name), getattr(part.trace, name)
            if before is not None:
                so_far = before[-1] if name in ("iteration", "passes", "time") else 0
                columns[name] = np.concatenate([before, so_far + after[1:]])
        # Near the minimum, noise can leave a stage above its own start. That is not divergence.
        is_noise = part.status is Status.DIVERGED and part.value <= whole.trace.value[0]
        status = whole.status if is_noise else part.status
        whole = Result(part.x, part.value, status, Trace(**columns))
    return whole
