"""The default training: rounds of SGD, each twice as long as the last, while they still help."""

import math
from dataclasses import dataclass

import numpy as np

from hwlib.optim import SGD, Optimizer, Status
from hwlib.optim.run import Point, Run
from hwlib.progress import track

UPDATES = SGD(batch_size=64, momentum=0.8)
FIRST_UPDATES, FEWEST_EPOCHS, LONGEST_UPDATES = 50, 4, 4_000
# Fine detail needs shorter steps, so each round starts with this share of the last one's.
FIRST_STEP, SHORTENING = 0.3, 0.7
# Another round is run if the last added this share to all that had been gained before it.
WORTHWHILE = 0.1
# With less log-likelihood than this left to gain, the rows are fitted.
FITTED = 5.0
# A round has learnt noise if it raises the mean loss of the m held-out rows by over this / √m.
HELD_OUT_SHARE, OVERFITTED = 0.1, 0.4


@dataclass(frozen=True)
class EarlyStopping(Optimizer):
    """Trains a `NetworkObjective` on most of its rows, and ends with a short round on them all."""

    seed: int = 0

    def iterate(self, run: Run, point: Point) -> Status:
        """Run the rounds. The trace has an entry for each one that is kept."""
        objective, random = run.objective, np.random.default_rng(self.seed)

        def trained(x: np.ndarray, rows: np.ndarray, epochs: int, step: float) -> Point:
            """Where a round ends. Its step falls evenly to 0."""
            x, velocity = x.copy(), np.zeros_like(x)
            for epoch in track(range(epochs), "Training"):
                order = random.permutation(rows)
                UPDATES.epoch(objective, x, velocity, order, step * (1 - epoch / epochs))
            return run.evaluate(x)

        rows = random.permutation(objective.rows)
        held_out, seen = np.split(rows, [math.ceil(HELD_OUT_SHARE * len(rows))])
        batches = math.ceil(len(seen) / UPDATES.batch_size)
        shortest = max(FIRST_UPDATES // batches, FEWEST_EPOCHS)
        first, epochs, step, done, loss = point.value, shortest, FIRST_STEP, 0, math.inf
        while True:
            trial = trained(point.x, seen, epochs, step)
            loss_before, loss = loss, objective.mean_loss(trial.x, held_out)
            if not loss <= loss_before + OVERFITTED / math.sqrt(len(held_out)):
                break
            has_settled = point.value - trial.value < WORTHWHILE * (first - point.value)
            point, done = trial, done + epochs
            run.record(point, step, epoch=done)
            is_long = epochs > shortest and 2 * epochs * batches > LONGEST_UPDATES
            epochs, step = 2 * epochs, SHORTENING * step
            if has_settled or is_long or point.value * len(rows) < FITTED:
                break
        epochs = min(done, 2 * shortest) or shortest
        run.record(trained(point.x, rows, epochs, step), step, epoch=done + epochs)
        return Status.EPOCH_LIMIT
