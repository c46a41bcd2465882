"""Stochastic gradient descent."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from hwlib.checks import check_number
from hwlib.progress import track

from .objective import BatchObjective
from .optimizer import Optimizer, Stage
from .run import Point, Run, Status

DEFAULT_RECORDS = 20
STAGE_EPOCHS, MOST_STAGES = 25, 8
# The steps of a later stage add up to about this many Newton steps. More would only add noise.
STAGE_REACH = 3.0


@dataclass(frozen=True)
class SGD(Optimizer):
    """Stochastic gradient descent on shuffled batches: v ← momentum·v − α g, x ← x + v.

    g is the gradient on one batch. In epoch t = 0, 1, … the step size is
    α = `step` / (1 + `decay`·t), so it is constant unless `decay` is set. With no `step`, it
    starts at min(batch_size, 128)/256 × (1 − momentum) and falls evenly to 0 over the epochs.

    The whole objective is evaluated only for the trace: every `record_every` epochs, or by
    default about 20 times in a run. The run has converged if ‖∇f‖ ≤ `tol` at one of those;
    noise usually prevents that, and the status then says that the epochs ran out.
    """

    batch_size: int = 32
    step: float | None = None
    epochs: int = 200
    decay: float = 0.0
    momentum: float = 0.0
    seed: int = 0
    tol: float = 1e-6
    record_every: int | None = None

    needs = ("batch_gradient", "rows")

    def __post_init__(self) -> None:
        self._check_count("batch_size")
        if self.step is not None:
            check_number("step", self.step)
        self._check_count("epochs", lowest=0)
        check_number("decay", self.decay, zero=True)
        check_number("momentum", self.momentum, zero=True, below=1)
        self._check_count("seed", lowest=0)
        check_number("tol", self.tol, zero=True)
        if self.record_every is not None:
            self._check_count("record_every")

    def iterate(self, run: Run, point: Point) -> Status:
        """Run the epochs, each in a fresh random order of the rows."""
        random = np.random.default_rng(self.seed)
        x, velocity = point.x.copy(), np.zeros_like(point.x)
        every = self.record_every or math.ceil(self.epochs / DEFAULT_RECORDS)
        for done in track(range(1, self.epochs + 1), "Stochastic gradient descent"):
            step = self.step_size(done - 1)
            order = random.permutation(run.objective.rows)
            self.epoch(run.objective, x, velocity, order, step)
            if done % every == 0 or done == self.epochs:
                point = run.evaluate(x.copy())
                run.record(point, step, epoch=done)
                if point.gradient_norm <= self.tol:
                    return Status.CONVERGED
        return Status.EPOCH_LIMIT

    def epoch(
        self,
        objective: BatchObjective,
        x: np.ndarray,
        velocity: np.ndarray,
        order: np.ndarray,
        step: float,
    ) -> None:
        """One pass over the rows in `order`, updating x in place."""
        for first in range(0, len(order), self.batch_size):
            batch = order[first : first + self.batch_size]
            # A short last batch gets a shorter step, so every row counts alike.
            share = len(batch) / min(self.batch_size, len(order))
            move = -step * share * objective.batch_gradient(x, batch)
            if self.momentum:
                velocity *= self.momentum
                velocity += move
                move = velocity
            x += move

    def step_size(self, epoch: int) -> float:
        """The step size α in an epoch, counted from 0."""
        step = self.step
        if step is None:
            first = min(self.batch_size, 128) / 256 * (1 - self.momentum)
            step = first * (1 - epoch / self.epochs)
        return float(step / (1 + self.decay * epoch))

    def stages(self, rows: int) -> Iterator[Stage]:
        """Up to eight stages, each with its own falling step; or one, if the user set `step`."""
        if self.step is not None or not self.epochs:
            yield Stage(self)
            return
        count = min(self.epochs // STAGE_EPOCHS, MOST_STAGES) or 1
        every = self.record_every or math.ceil(self.epochs / DEFAULT_RECORDS)
        for k in range(count):
            epochs = (self.epochs + k) // count
            part = replace(self, epochs=epochs, seed=self.seed + k, record_every=every)
            updates, step = epochs * max(rows / self.batch_size, 1), part.step_size(0)
            # The default step is cautious, but the first stage's curvature is at most 2.
            wanted = 2 * STAGE_REACH / updates * (1 - self.momentum) if k else 4 * step
            yield Stage(part, epochs, min(wanted, 1.0) / step, tentative=True)
