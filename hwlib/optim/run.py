"""One run of an optimiser: its bookkeeping, and the result that it returns.

It is kept apart so that each method reads like its algorithm.
"""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np


class Status(StrEnum):
    """Why a run stopped. Each member is also a sentence that says what to do."""

    CONVERGED = "Converged."
    ITERATION_LIMIT = "Stopped at the iteration limit: raise max_iter, or rescale the problem."
    EPOCH_LIMIT = (
        "Stopped after the last epoch, short of the tolerance: "
        "for more accuracy, add epochs and let the step decay."
    )
    DIVERGED = "The objective rose or overflowed: use a smaller step, or a line search."
    NOT_FINITE = (
        "The objective or a derivative is NaN or infinite: check the function and the start."
    )
    STALLED = (
        "The line search found no lower point: check the gradient, rescale the problem, "
        "or loosen tol."
    )
    NOT_A_MINIMUM = "Stopped at a saddle point or a maximum: start somewhere else."
    NO_MINIMUM = "The objective has no minimum, so the result depends on the stop: add a penalty."


@dataclass(frozen=True, eq=False)
class Trace:
    """A run's history, as arrays of one length. Entry 0 is the start.

    - `iteration`: steps taken so far (epochs, for SGD).
    - `value`, `gradient_norm`: f and ‖∇f‖ there.
    - `step`: the step size α that led there; 0 at the start. For BFGS, the distance moved.
    - `passes`: passes over the data so far. Each point tried costs one, whichever derivatives
      are taken there, and so does an epoch.
    - `time`: seconds since the start.
    - `iterates`: a row per entry if the optimiser had `keep_iterates=True`, else None.
    """

    iteration: np.ndarray
    value: np.ndarray
    gradient_norm: np.ndarray
    step: np.ndarray
    passes: np.ndarray
    time: np.ndarray
    iterates: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.value)

    def __repr__(self) -> str:
        return f"Trace({len(self)} entries, value {self.value[0]:.6g} to {self.value[-1]:.6g})"


@dataclass(frozen=True, eq=False)
class Result:
    """The last point `x` with a finite objective, its `value`, the `status` and the `trace`."""

    x: np.ndarray
    value: float
    status: Status
    trace: Trace = field(repr=False)

    @property
    def converged(self) -> bool:
        """Whether the optimiser's test for a minimum was met."""
        return self.status is Status.CONVERGED

    @property
    def iterations(self) -> int:
        """The number of steps taken (epochs, for SGD)."""
        return int(self.trace.iteration[-1])


class Point(NamedTuple):
    """A vector x with f(x), ∇f(x) and ‖∇f(x)‖."""

    x: np.ndarray
    value: float
    gradient: np.ndarray
    gradient_norm: float


class Stop(Exception):
    """Ends a run from any depth."""

    def __init__(self, status: Status) -> None:
        self.status = status


class Run:
    """Evaluates an objective, counts the passes over its data, and keeps the trace."""

    def __init__(self, objective: Any, keep_iterates: bool = False) -> None:
        self.objective = objective
        self.passes = 0
        self._started = perf_counter()
        self._entries: list[tuple[int, float, float, float, int, float]] = []
        self._iterates: list[np.ndarray] | None = [] if keep_iterates else None

    def evaluate(self, x: np.ndarray) -> Point:
        """f and ∇f at x, for one pass over the data."""
        self.passes += 1
        value, gradient = self.objective.value_and_gradient(x)
        return Point(x, float(value), gradient, math.sqrt(gradient.dot(gradient)))

    def record(self, point: Point, step: float, epoch: int | None = None) -> None:
        """Add an accepted point to the trace, or stop the run if it is not finite."""
        norm = point.gradient_norm
        finite = math.isfinite(point.value) and math.isfinite(norm)
        if self._entries and not finite:
            raise Stop(Status.DIVERGED)
        if not self._entries:
            self.passes = 0
        if epoch is not None:
            # SGD evaluates the whole objective only for the trace, which is not its own work.
            self.passes = epoch
        iteration = len(self._entries) if epoch is None else epoch
        seconds = perf_counter() - self._started
        self._entries.append((iteration, point.value, norm, float(step), self.passes, seconds))
        self.last = point
        if self._iterates is not None:
            self._iterates.append(point.x)
        if not finite:
            raise Stop(Status.NOT_FINITE)

    def result(self, status: Status) -> Result:
        """The run so far. One that ran out of steps above its start has diverged."""
        iteration, value, norm, step, passes, time = map(np.array, zip(*self._entries, strict=True))
        if status in (Status.ITERATION_LIMIT, Status.EPOCH_LIMIT) and value[-1] > value[0]:
            status = Status.DIVERGED
        iterates = None if self._iterates is None else np.array(self._iterates)
        trace = Trace(iteration, value, norm, step, passes, time, iterates)
        return Result(self.last.x, self.last.value, status, trace)
