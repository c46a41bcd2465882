"""Coordinates for methods that see only the gradient, and so need round contours."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import TypeGuard

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri

from hwlib.models.objective import LinearObjective
from hwlib.optim import SGD, Backtracking, GradientDescent, Optimizer, Result, Status, Trace
from hwlib.optim.sgd import DEFAULT_RECORDS

# Well-separated classes flatten the objective as the fit proceeds, so a method that chooses its
# own steps runs in legs, and the curvature is measured afresh for each.
LEG_STEPS, LEG_EPOCHS, MOST_SGD_LEGS = 200, 25, 8
LEAST_CURVATURE = 1e-6
# The steps of a leg of SGD add up to about this many Newton steps. More would only add noise.
SGD_REACH = 3.0
# The step suits the mean curvature, and a batch with one unusual row can have far more. A leg that
# this wrecks is run again with shorter steps: M is divided by RETREAT, and so steps by its square.
RETREAT, MOST_RETREATS = 3.0, 8


class Balanced:
    """The objective as a function of z, where θ = Mz.

    `mixer` is M, or a matrix with a row for each class that M applies to every term.
    """

    def __init__(self, objective: LinearObjective, mixer: np.ndarray) -> None:
        self.objective, self.rows, self.mixer = objective, objective.rows, mixer

    def mix(self, z: np.ndarray) -> np.ndarray:
        """θ = Mz."""
        return (self.mixer @ z.reshape(len(self.mixer), -1)).ravel()

    def value(self, z: np.ndarray) -> float:
        return self.objective.value(self.mix(z))

    def value_and_gradient(self, z: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = self.objective.value_and_gradient(self.mix(z))
        return value, self._chained(gradient)

    def batch_gradient(self, z: np.ndarray, batch: np.ndarray) -> np.ndarray:
        return self._chained(self.objective.batch_gradient(self.mix(z), batch))

    def minimize(self, optimizer: Optimizer, start: np.ndarray) -> Result:
        """Run the optimiser on z. The start, the result and its iterates are values of θ."""
        z = np.linalg.solve(self.mixer, start.reshape(len(self.mixer), -1)).ravel()
        result = optimizer.minimize(self, z)
        trace = result.trace
        if trace.iterates is not None:
            trace = replace(trace, iterates=np.array([self.mix(z) for z in trace.iterates]))
        return replace(result, x=self.mix(result.x), trace=trace)

    def _chained(self, gradient: np.ndarray) -> np.ndarray:
        return (self.mixer.T @ gradient.reshape(len(self.mixer), -1)).ravel()


def minimize_balanced(
    optimizer: Optimizer, objective: LinearObjective, start: np.ndarray
) -> Result:
    """`optimizer.minimize`, through `Balanced` unless the method has the Hessian."""
    if "hessian" in optimizer.needs:
        return optimizer.minimize(objective, start)
    results: list[Result] = []
    retreats_left = MOST_RETREATS if _sets_own_step(optimizer) else 0
    for leg, length, stretch in _legs(optimizer, objective.rows):
        mixer = _whitener(objective, start) if results else _class_mixer(len(objective.classes))
        if mixer is None:
            break
        result = Balanced(objective, stretch * mixer).minimize(leg, start)
        while retreats_left and _is_wrecked(result, length, results, objective):
            retreats_left, stretch = retreats_left - 1, stretch / RETREAT
            result = Balanced(objective, stretch * mixer).minimize(leg, start)
        results.append(result)
        if result.converged or result.iterations < length:
            break
        start = result.x
    return _joined(results)


def _sets_own_step(optimizer: Optimizer) -> TypeGuard[SGD]:
    return isinstance(optimizer, SGD) and optimizer.step is None and optimizer.epochs > 0


def _is_wrecked(
    leg: Result, length: int, earlier: Sequence[Result], objective: LinearObjective
) -> bool:
    """Whether a leg overflowed, ended above the run's start, or rose by more than noise.

    Noise is allowed one unit of log-likelihood for each parameter.
    """
    first = (earlier[0] if earlier else leg).trace.value[0]
    allowed = min(first, leg.trace.value[0] + objective.size / objective.rows)
    return leg.status is Status.DIVERGED and (leg.iterations < length or leg.value > allowed)


def _class_mixer(K: int) -> np.ndarray:
    """C^(−1/2), where C = I − 11ᵀ/K.

    Measuring every class against the first puts C into the Hessian. That multiplies the
    condition number by K, and makes a gradient method's path depend on which class is first.
    """
    return np.eye(K - 1) + (np.sqrt(K) - 1) / (K - 1) if K > 2 else np.eye(1)


def _whitener(objective: LinearObjective, theta: np.ndarray) -> np.ndarray | None:
    """An M that makes the curvature at θ the identity, unless that curvature has overflowed."""
    floor = np.kron(
        np.linalg.matrix_power(_class_mixer(len(objective.classes)), -2),
        LEAST_CURVATURE * np.eye(objective.terms),
    )
    with np.errstate(all="ignore"):
        factor, failed = dpotrf(objective.expected_hessian(theta) + floor)
    return None if failed or not np.isfinite(factor).all() else dtrtri(factor)[0]


def _legs(optimizer: Optimizer, rows: int) -> Iterator[tuple[Optimizer, int, float]]:
    """Each leg's optimiser, its length, and a factor for M, whose square scales every step."""
    if isinstance(optimizer, GradientDescent) and isinstance(optimizer.step, Backtracking):
        for done in range(0, optimizer.max_iter or 1, LEG_STEPS):
            steps = min(LEG_STEPS, optimizer.max_iter - done)
            yield replace(optimizer, max_iter=steps), steps, 1.0
    elif _sets_own_step(optimizer):
        count = min(optimizer.epochs // LEG_EPOCHS, MOST_SGD_LEGS) or 1
        every = optimizer.record_every or math.ceil(optimizer.epochs / DEFAULT_RECORDS)
        for k in range(count):
            epochs = (optimizer.epochs + k) // count
            leg = replace(optimizer, epochs=epochs, seed=optimizer.seed + k, record_every=every)
            updates, step = epochs * max(rows / leg.batch_size, 1), leg.step_size(0)
            # SGD's own schedule is cautious, but the first leg's curvature is at most 2.
            wanted = 2 * SGD_REACH / updates * (1 - leg.momentum) if k else 4 * step
            yield leg, epochs, math.sqrt(min(wanted, 1.0) / step)
    else:
        yield optimizer, 0, 1.0


def _joined(results: Sequence[Result]) -> Result:
    """The legs as one run."""
    whole = results[0]
    for leg in results[1:]:
        columns = {}
        for name in (field.name for field in fields(Trace)):
            before, after = getattr(whole.trace, name), getattr(leg.trace, name)
            if before is not None:
                so_far = before[-1] if name in ("iteration", "passes", "time") else 0
                columns[name] = np.concatenate([before, so_far + after[1:]])
        # Near the minimum, noise can leave a leg above its own start. That is not divergence.
        is_noise = leg.status is Status.DIVERGED and leg.value <= whole.trace.value[0]
        whole = Result(leg.x, leg.value, whole.status if is_noise else leg.status, Trace(**columns))
    return whole
