"""Gradient descent."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from hwlib.checks import check_number
from hwlib.progress import track

from .line_search import Backtracking, StepRule, step_rule
from .optimizer import Optimizer, Stage
from .run import Point, Run, Status

STAGE_STEPS = 200


@dataclass(frozen=True)
class GradientDescent(Optimizer):
    """Gradient descent: x ← x − α∇f(x).

    `step` is a fixed α or a `Backtracking` search. The run has converged when ‖∇f‖ ≤ `tol`;
    with `tol=0` it takes all `max_iter` steps unless the gradient is exactly 0.
    """

    step: float | StepRule = field(default_factory=Backtracking)
    max_iter: int = 20_000
    tol: float = 1e-7

    def __post_init__(self) -> None:
        step_rule(self.step)
        self._check_count("max_iter", lowest=0)
        check_number("tol", self.tol, zero=True)

    def iterate(self, run: Run, point: Point) -> Status:
        """Step against the gradient until it is negligible."""
        rule = step_rule(self.step)
        for _ in track(range(self.max_iter), "Gradient descent"):
            if point.gradient_norm <= self.tol:
                return Status.CONVERGED
            point, step = rule.search(run, point, -point.gradient)
            run.record(point, step)
        return Status.ITERATION_LIMIT

    def stages(self, rows: int) -> Iterator[Stage]:
        """Stages of 200 steps; but a fixed step suits one scale, so it has one stage."""
        length = STAGE_STEPS if step_rule(self.step).adaptive else self.max_iter + 1
        for done in range(0, self.max_iter or 1, length):
            steps = min(length, self.max_iter - done)
            yield Stage(replace(self, max_iter=steps), steps)
