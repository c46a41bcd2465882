"""Whether a fit has an optimum.

Newton's steps on the logit or softmax loss nearly always give a cheap certificate, one way or the
other. If they do not, a linear program decides.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from hwlib.models.objective import LinearObjective
from hwlib.models.separation.verdict import Separation, separation_error, separation_of
from hwlib.models.starts.choice import discriminant_start
from hwlib.optim import Backtracking, QuasiNewton, newton_direction
from hwlib.optim.cholesky import cholesky
from hwlib.optim.run import Point, Run, Stop

# In the whitened basis the curvature starts at 1. Below this, rounding could spoil a step.
LEAST_CURVATURE = 1e-10
CLEARLY_BELOW_ONE = 0.8
# Once the log-likelihood has less than this to gain, further steps prove nothing more.
LEAST_GAIN, MOST_STEPS = 1e-9, 100
# With less log-likelihood than this to gain, whatever still moves is likely to be diverging.
SETTLED_GAIN = 1e-2
# Weights that a step moves alike, to within this share of its largest move, form a group.
ALIKE = 1e-3

LINE_SEARCH = Backtracking()
# With more parameters than this, a Hessian costs several quasi-Newton steps.
MANY_PARAMETERS = 48
APPROACH = QuasiNewton(tol=1e-6, max_iter=40)


class Existence(NamedTuple):
    """Whether an optimum `exists`, and the rough logit `estimate` that proved it, if one did."""

    exists: bool
    estimate: np.ndarray | None = None


@np.errstate(all="ignore")
def check_existence(objective: LinearObjective, allow_separation: bool) -> Existence:
    """Raise `SeparationError` if the classes are separated, unless that is allowed.

    Separation depends on the data alone, so the logit or softmax decides it for every link.
    """
    problem = objective.problem
    if problem.l2:
        return Existence(True)

    def separated(found: Separation | None) -> Existence:
        if not allow_separation:
            raise separation_error(problem.data, found)
        return Existence(False)

    logit = objective.canonical()
    start = discriminant_start(logit.sample or logit)
    if logit.sample:  # if some of the rows overlap and have full rank, then all of them do
        for step in newton_steps(logit.sample, start):
            if step.proves_overlap():
                return Existence(True, step.point.x + step.move)
            if step.proves_separation():
                start = step.point.x  # its rule is nearly right for the other rows
    narrowed = False
    for step in newton_steps(logit, start):
        if step.proves_overlap():
            return Existence(True, step.point.x + step.move)
        if step.proves_separation():
            return separated(None)
        if step.gain < SETTLED_GAIN and not narrowed:
            # A program in the diverging weights alone is far smaller. It can find separation,
            # but only the full program can rule it out.
            narrowed, groups = True, step.diverging_groups()
            if groups.any() and (found := separation_of(problem.data, problem.intercept, groups)):
                return separated(found)
    found = separation_of(problem.data, problem.intercept)
    return separated(found) if found else Existence(True)


class NewtonStep(NamedTuple):
    """The full step `move` from `point`, for a logit or softmax `objective`."""

    objective: LinearObjective
    point: Point
    hessian: np.ndarray
    move: np.ndarray

    @property
    def gain(self) -> float:
        """The rise in log-likelihood that the step predicts."""
        return -self.objective.rows * self.point.gradient.dot(self.move) / 2

    def proves_separation(self) -> bool:
        """A total loss below log 2 leaves every row's own class more likely than not."""
        return self.objective.rows * self.point.value < 0.99 * math.log(2)

    def proves_overlap(self) -> bool:
        """Whether the step changes every gap between two of a row's scores by less than 1.

        Its linear prediction of each probability then stays positive, and at those
        probabilities the gradient is 0. So positive weights on the margins cancel in every
        direction, and none can help one row without harming another (Stiemke's lemma).
        """
        weights = self.move.reshape(-1, self.objective.terms)
        for Z, _ in self.objective.blocks():
            changes = weights @ Z.T  # the first class's score stays 0
            if len(changes) > 1:
                changes = changes.max(axis=0, initial=0) - changes.min(axis=0, initial=0)
            if not np.abs(changes).max() < CLEARLY_BELOW_ONE:
                return False
        return cholesky(self.hessian - LEAST_CURVATURE * np.eye(len(self.move))) is not None

    def diverging_groups(self) -> np.ndarray:
        """Columns × classes: groups of classes whose weights for that column move together.

        Late in a run, only the weights that separate still move. The first class's group is 0.
        """
        # Where no curvature is left the step is blind, so a push stands in for the gradient.
        push = np.random.default_rng(0).normal(size=len(self.move))
        ridge = LEAST_CURVATURE * np.eye(len(push))
        move = newton_direction(self.hessian + ridge, self.point.gradient + ridge @ push)
        basis = self.objective.problem.basis
        to_weights = basis.to_user[int(basis.intercept) :]
        moves = to_weights @ move.reshape(-1, self.objective.terms).T
        moves = np.insert(moves / np.abs(to_weights).max(axis=1, keepdims=True), 0, 0, axis=1)
        ordered = np.sort(moves, axis=1)
        breaks = np.diff(ordered, axis=1) > ALIKE * np.abs(moves).max(initial=0)
        groups = (breaks[:, None, :] & (ordered[:, None, :-1] < moves[:, :, None])).sum(axis=2)
        return (groups - groups[:, :1]) % (1 + groups.max(axis=1, keepdims=True))


def newton_steps(objective: LinearObjective, theta: np.ndarray) -> Iterator[NewtonStep]:
    """Each step of Newton's method from θ. Where Hessians are costly, cheaper steps go first."""
    if objective.hessian_is_costly and objective.size > MANY_PARAMETERS:
        theta = APPROACH.minimize(objective, theta).x
    run = Run(objective)
    point = run.evaluate(theta)
    with suppress(Stop):
        for _ in range(MOST_STEPS):
            hessian = objective.hessian(point.x)
            step = NewtonStep(objective, point, hessian, newton_direction(hessian, point.gradient))
            yield step
            if step.gain < LEAST_GAIN or step.proves_separation():
                return
            point, _ = LINE_SEARCH.search(run, point, step.move)
