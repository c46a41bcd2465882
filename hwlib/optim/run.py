"""The bookkeeping of one run, kept apart so that each method reads like its algorithm."""

import math
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from .result import Result, Status, Trace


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
