"""The values that likely mistakes lead to."""

import numpy as np

from hwlib.report import mistake
from hwlib.solutions.xor_network import gradients, loss, sigmoid, sigmoid_slope, train


def sigmoid_twice(net: dict) -> np.ndarray:
    """∂L/∂W₂ with σ′(ŷ) in the place of ŷ(1 − ŷ)."""
    y_hat = net["y_hat"]
    return net["H"].T @ (2 * (y_hat - net["y"]) * sigmoid_slope(sigmoid(y_hat)))


def register(start: dict, losses: np.ndarray, alpha: float) -> None:
    """For the fed-forward network `start`, whose right training gave `losses`."""
    G1, G2 = gradients(start)
    iterations = len(losses) - 1
    mistake(
        "The squared errors were averaged. The loss is their sum.",
        starting_loss=loss(start) / 4,
        starting_gradient_W1=G1[0] / 4,
        starting_gradient_W2=G2.ravel() / 4,
    )
    mistake(
        "The sigmoid was applied twice. From an output a, its slope is a(1 − a).",
        starting_gradient_W2=sigmoid_twice(start).ravel(),
    )
    halved, _ = train(start, iterations, alpha / 2)
    mistake(
        "The factor 2 is missing from the derivative of the square.",
        starting_gradient_W1=G1[0] / 2,
        starting_gradient_W2=G2.ravel() / 2,
        final_loss=loss(halved),
        predictions=halved["y_hat"].ravel(),
    )
    climbed, _ = train(start, iterations, -alpha)
    mistake(
        "The gradient was added, not subtracted, so the loss rose.",
        final_loss=loss(climbed),
        predictions=climbed["y_hat"].ravel(),
    )
    if abs(losses[-2] - losses[-1]) > 1e-6:  # a settled run cannot show this one
        mistake(
            "This is the loss before the last update. Feed forward once more.",
            final_loss=losses[-2],
        )
