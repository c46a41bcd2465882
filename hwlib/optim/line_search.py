"""Step rules: how far to go along a direction. Any rule serves any method."""

from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

import numpy as np

from hwlib.checks import check_number

from .run import Point, Run, Status, Stop

# Near a minimum the true decrease is smaller than the rounding error in f itself.
ROUNDING = 16 * float(np.finfo(float).eps)
# If f is a sum of large terms that cancel, a search can miss even this share of it.
UNSEEN_DECREASE = 1e-12


class StepRule(Protocol):
    """A way to choose the step size α. It is `adaptive` if it looks at f to do so."""

    adaptive: ClassVar[bool]

    def search(self, run: Run, point: Point, p: np.ndarray) -> tuple[Point, float]:
        """The point x + αp, and α."""


@dataclass(frozen=True)
class FixedStep:
    """α = `size`, whatever f does."""

    size: float = 1.0

    adaptive: ClassVar[bool] = False

    def __post_init__(self) -> None:
        check_number("step", self.size)

    def search(self, run: Run, point: Point, p: np.ndarray) -> tuple[Point, float]:
        """The point x + αp, and α."""
        return run.evaluate(point.x + float(self.size) * p), self.size


@dataclass(frozen=True)
class Backtracking:
    """Start at α = `initial`; multiply by `rho` until f(x + αp) ≤ f(x) + c α ∇f(x)ᵀp.

    The inequality is tested to within rounding, 16 ulps of f(x). A trial point where f is
    NaN or infinite fails it, so the search backs into the function's domain.
    """

    rho: float = 0.5
    c: float = 1e-4
    initial: float = 1.0

    adaptive: ClassVar[bool] = True

    def __post_init__(self) -> None:
        check_number("rho", self.rho, below=1)
        check_number("c", self.c, below=1)
        check_number("initial", self.initial)

    def search(self, run: Run, point: Point, p: np.ndarray) -> tuple[Point, float]:
        """The first point along p with sufficient decrease, and its step size."""
        slope = float(point.gradient.dot(p))
        rounding = ROUNDING * abs(point.value)
        step = float(self.initial)
        while True:
            trial = run.evaluate(point.x + step * p)
            bound = point.value + self.c * step * slope
            if -np.inf < trial.value <= bound + rounding:
                return trial, step
            step *= float(self.rho)
            if not rounding < -step * slope < np.inf:  # no decrease could show
                raise Stop(Status.STALLED)


def step_rule(setting: Any) -> StepRule:
    """The rule that a setting stands for: a number is a fixed step."""
    return setting if hasattr(setting, "search") else FixedStep(setting)
