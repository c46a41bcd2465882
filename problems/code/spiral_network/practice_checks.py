"""Checks on your own functions, on small cases."""

from collections.abc import Callable

import numpy as np

from hwlib.practice import expect, slopes


def case() -> tuple[list, np.ndarray, np.ndarray]:
    """Three layers, and X and Y for three points. Each hidden layer has units on and off."""
    layers = [
        (np.array([[1.0, -1.0, 0.5], [0.5, 1.0, -1.0]]), np.array([0.1, 0.2, -0.3])),
        (np.array([[1.0, -0.5], [-1.0, 1.0], [0.5, 1.0]]), np.array([0.2, -0.1])),
        (np.array([[1.0, -1.0], [-0.5, 0.5]]), np.array([-0.2, 0.1])),
    ]
    X = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, -1.0]])
    return layers, X, np.eye(2)[[0, 1, 1]]


def check_forward(forward: Callable) -> None:
    """`forward(layers, X)` takes a pair (W, b) a layer. It returns the list of each layer's
    input, and the last layer's scores."""
    layers, X, _ = case()
    inputs, Z = forward(layers, X)
    assert np.min(inputs[1]) >= 0, "A hidden layer's values are negative: the ReLU is missing."
    mistakes = {"The bias is missing.": [1, 0, 0.5]}
    expect("The first hidden layer at (1, 0)", inputs[1][0], [1.1, 0, 0.2], mistakes)
    expect("The last layer's scores", Z, [[1.2, -1.3], [-0.6, 0.5], [0.8, -0.9]])


def check_objective(objective: Callable, forward: Callable) -> None:
    """`objective(layers, X, Y, l2)` is f. Y has a column of 0s and 1s for each class."""
    layers, X, Y = case()
    plain = objective(layers, X, Y, 0)
    mistakes = {"Average over the points; do not sum.": 3 * 0.74467}
    expect("The mean cross-entropy of three points", plain, 0.74467, mistakes)
    mistakes = {"Do not penalise the biases.": 11.74, "The factor is λ/2.": 23}
    expect("With λ = 2, the penalty", objective(layers, X, Y, 2) - plain, 11.5, mistakes)


def check_gradients(gradients: Callable, objective: Callable) -> None:
    """`gradients(layers, X, Y, l2)` returns a pair (df/dW, df/db) for each layer."""
    for l2, your in [(0, "Your"), (2, "With a penalty, your")]:
        found = gradients(*case(), l2)
        assert len(found) == 3, f"Three layers need three pairs, not {len(found)}."
        # From the last layer back, since each one's error comes from the one above.
        for layer in (2, 1, 0):
            for part, letter in enumerate("Wb"):
                what = f"{your} gradient for {letter}{layer + 1}"
                wanted = _slopes_by(layer, part, objective, l2)
                expect(what, found[layer][part], wanted, by="finite differences")


def check_step(step: Callable, gradients: Callable, objective: Callable) -> None:
    """`step(layers, X, Y, l2, alpha)` returns the layers, moved one step of size alpha."""
    layers, X, Y = case()
    moved = step(*case(), 0.5, 0.1)
    assert objective(moved, X, Y, 0.5) <= objective(*case(), 0.5), "The loss rises: check the sign."
    for layer, pair in enumerate(gradients(*case(), 0.5)):
        for part, letter in enumerate("Wb"):
            what = f"The step of {letter}{layer + 1}"
            change = moved[layer][part] - layers[layer][part]
            mistakes = {"It has not moved.": 0}
            expect(what, change, -0.1 * pair[part], mistakes, by="one of size 0.1 downhill")


def _slopes_by(layer: int, part: int, objective: Callable, l2: float) -> np.ndarray:
    def f(values: np.ndarray) -> float:
        layers, X, Y = case()
        layers[layer][part][:] = values
        return objective(layers, X, Y, l2)

    return slopes(f, case()[0][layer][part])
