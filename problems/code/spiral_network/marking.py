"""The values to report, and those that likely mistakes lead to.

All come from the start of training: a long run magnifies rounding, so its end cannot be marked.
"""

from dataclasses import dataclass, replace

import numpy as np

from hwlib.report import mistake
from hwlib.solutions.spiral_network import gradients, objective, train


@dataclass(frozen=True)
class Task:
    """One student's points, starting weights and settings."""

    start: list
    X: np.ndarray
    Y: np.ndarray
    penalties: list[float]
    early_alphas: np.ndarray
    sgd_alpha: float
    batch_size: int
    seed: int

    def starting_loss(self) -> float:
        """The mean cross-entropy at the start."""
        return objective(self.start, self.X, self.Y, 0)

    def gradient_norms(self) -> np.ndarray:
        """The norm of each weight matrix's gradient at the start, with no penalty."""
        return np.array([np.linalg.norm(dW) for dW, _ in gradients(self.start, self.X, self.Y, 0)])

    def after_early_steps(self) -> list[list]:
        """For each λ, the network after the first steps of full-batch descent."""
        return self._trained(self.early_alphas, len(self.X))

    def after_one_epoch(self) -> list[list]:
        """For each λ, the network after the first epoch of SGD."""
        return self._trained(np.array([self.sgd_alpha]), self.batch_size)

    def _trained(self, alphas: np.ndarray, B: int) -> list[list]:
        problem = self.start, self.X, self.Y
        return [train(*problem, l2, alphas, B, self.seed) for l2 in self.penalties]

    def objectives(self, networks: list[list], penalty_factor: float = 1) -> list[float]:
        """Each network's objective at its own λ."""
        pairs = zip(networks, self.penalties, strict=True)
        return [objective(layers, self.X, self.Y, penalty_factor * l2) for layers, l2 in pairs]


def register_mistakes(task: Task) -> None:
    """Tell the key what each likely mistake would report."""
    mistake(
        "The cross-entropy was summed over the points. The objective takes its mean.",
        starting_loss=len(task.X) * task.starting_loss(),
        starting_gradient_norms=len(task.X) * task.gradient_norms(),
    )
    narrow = replace(task, start=[(W * np.sqrt(2 / len(W)), b) for W, b in task.start])
    if any(len(W) != 2 for W, _ in task.start):
        mistake(
            "2/m is the starting weights' variance. Their standard deviation is its square root.",
            starting_gradient_norms=narrow.gradient_norms(),
        )
    uphill = replace(task, early_alphas=-task.early_alphas)
    mistake(
        "The gradient was added, not subtracted, so the objective rose.",
        early_objectives=task.objectives(uphill.after_early_steps()),
    )
    if not any(task.penalties):
        return
    early, one_epoch = task.after_early_steps(), task.after_one_epoch()
    for factor, feedback in [
        (0, "This is the cross-entropy alone. The objective includes the penalty."),
        (2, "The penalty is twice too large: it has the factor λ/2."),
    ]:
        mistake(
            feedback,
            early_objectives=task.objectives(early, factor),
            first_epoch_objectives=task.objectives(one_epoch, factor),
        )
