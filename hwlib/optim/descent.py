"""Gradient descent."""

from dataclasses import dataclass, field

from hwlib.checks import check_number
from hwlib.progress import track

from .line_search import Backtracking, take_step
from .optimizer import Optimizer
from .result import Status
from .run import Point, Run


@dataclass(frozen=True)
class GradientDescent(Optimizer):
    """Gradient descent: x ← x − α∇f(x).

    `step` is a fixed α or a `Backtracking` search. The run has converged when ‖∇f‖ ≤ `tol`;
    with `tol=0` it takes all `max_iter` steps unless the gradient is exactly 0.
    """

    step: float | Backtracking = field(default_factory=Backtracking)
    max_iter: int = 20_000
    tol: float = 1e-7

    def __post_init__(self) -> None:
        if not isinstance(self.step, Backtracking):
            check_number("step", self.step)
        self._check_count("max_iter", lowest=0)
        check_number("tol", self.tol, zero=True)

    def iterate(self, run: Run, point: Point) -> Status:
        """Step against the gradient until it is negligible."""
        for _ in track(range(self.max_iter), "Gradient descent"):
            if point.gradient_norm <= self.tol:
                return Status.CONVERGED
            point, step = take_step(self.step, run, point, -point.gradient)
            run.record(point, step)
        return Status.ITERATION_LIMIT
