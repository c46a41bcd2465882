"""The default optimiser at work on a conditioned objective, with as few Hessians as will do."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from hwlib.models.objective import LinearObjective
from hwlib.optim import Newton, Result, Status, newton_direction
from hwlib.optim.newton import kind_of_stationary_point
from hwlib.optim.quasi_newton import Course, QuasiNewton, Steer, steer_by
from hwlib.optim.run import Stop

# Below this many multiplications, a fresh Hessian costs less than the steps that it saves.
CHEAP_HESSIAN = 1e7
# Steps that swiftly bring the gradient below this are too short to change the Hessian much.
ARRIVED = 1e-7
# In the conditioned basis, a true minimum has a gradient far below this share of its value.
SETTLED = 1e-5
# Newton's method squares the error, so a step this short ends within about 10⁻¹⁰ of the minimum.
LAST_STEP = 1e-5
# One row with a huge value can supply so much curvature that the predicted decrease is tiny far
# from the minimum. The gradient gives that away, and a stricter run then gets past it.
# The first tolerance is looser than Newton's own, because one more step follows it.
STRICTER_RUNS = (
    Newton(tol=1e-14),
    Newton(tol=1e-22, max_iter=200),
    Newton(tol=1e-28, max_iter=200),
)


class Watched:
    """An objective that keeps its latest derivatives, and stops a run whose end is certain.

    That is one that falls below `floor`, or that has only its `last_step` left to take.
    """

    def __init__(self, objective: LinearObjective, floor: float) -> None:
        self.objective, self.floor = objective, floor
        self._norm_at_hessian = self._last_norm = 0.0
        self.last_step: np.ndarray | None = None

    def value(self, theta: np.ndarray) -> float:
        return self.objective.value(theta)

    def value_and_gradient(self, theta: np.ndarray) -> tuple[float, np.ndarray]:
        self._value, self.gradient = self.objective.value_and_gradient(theta)
        return self._value, self.gradient

    def hessian(self, theta: np.ndarray) -> np.ndarray:
        """A Hessian for θ, which must be the point last evaluated."""
        if self._value < self.floor:
            raise Stop(Status.NO_MINIMUM)
        norm = math.sqrt(self.gradient.dot(self.gradient))
        if not norm < min(ARRIVED, self._norm_at_hessian / 1e3, self._last_norm / 10):
            self.latest_hessian, self._norm_at_hessian = self.objective.hessian(theta), norm
        self._last_norm = norm
        if norm <= SETTLED * self._value:
            step = newton_direction(self.latest_hessian, self.gradient)
            if step.dot(step) <= LAST_STEP**2:
                self.last_step = step
                raise Stop(kind_of_stationary_point(self.latest_hessian))
        return self.latest_hessian


def steered_newton(
    objective: LinearObjective,
    start: np.ndarray,
    pilot: LinearObjective | None = None,
    floor: float = -math.inf,
) -> Result:
    """Minimise by Newton's method, or by `QuasiNewton` if Hessians are costly.

    That begins with the Hessian of `pilot`, the same objective on fewer rows, or with a guess.
    """
    is_costly = objective.rows * objective.size**2 > CHEAP_HESSIAN
    for newton in STRICTER_RUNS:
        watched, course = Watched(objective, floor), None
        if is_costly and newton is STRICTER_RUNS[0]:
            steer = steer_by(pilot.hessian(start)) if pilot else _steer_by_shares(objective)
            course = Course(steer, is_guess=not pilot)
            newton = QuasiNewton(tol=newton.tol, course=course)
        result = newton.minimize(watched, start)
        if result.value < floor:
            return replace(result, status=Status.NO_MINIMUM)
        if not result.converged:
            if not course:
                return result
        elif result.trace.gradient_norm[-1] <= SETTLED * result.value:
            # The step that was too small to be worth testing costs nothing to take.
            gradient, step = watched.gradient, watched.last_step
            if step is None:
                steer = (
                    course.direction
                    if course
                    else partial(newton_direction, watched.latest_hessian)
                )
                step = steer(gradient)
            value = result.value + float(gradient.dot(step)) / 2
            return Result(result.x + step, value, result.status, result.trace)
    return replace(result, status=Status.STALLED)


def _steer_by_shares(objective: LinearObjective) -> Steer:
    """Newton's direction for the logit or softmax that gives each class its share π.

    In the conditioned basis that Hessian is 4 (diag π − ππᵀ) ⊗ I, whose inverse is known.
    """
    shares = np.bincount(objective.problem.data.codes) / objective.rows
    inverse = (np.diag(1 / shares[1:]) + 1 / shares[0]) / 4
    return lambda gradient: -(inverse @ gradient.reshape(len(inverse), -1)).ravel()
