"""Checks on your own functions, on small cases."""

from collections.abc import Callable

import numpy as np

from hwlib.practice import expect, slopes


def network() -> dict[str, np.ndarray]:
    """Three rows, and two hidden units."""
    return {
        "X": np.array([[0, 1, 1], [1, 0, 1], [1, 1, 1]]),
        "y": np.array([[1], [1], [0]]),
        "W1": np.array([[0.5, -1.0], [1.5, 0.25], [-0.75, 1.0]]),
        "W2": np.array([[2.0], [-1.0]]),
    }


def check_sigmoid(sigmoid: Callable) -> None:
    """`sigmoid(z)` acts on each entry of an array."""
    z, mistakes = np.log([1 / 3, 1, 9]), {"It falls: check the sign of z.": [0.75, 0.5, 0.1]}
    expect("The sigmoid of -log 3, 0 and log 9", sigmoid(z), [0.25, 0.5, 0.9], mistakes)


def check_sigmoid_slope(sigmoid_slope: Callable, sigmoid: Callable) -> None:
    """`sigmoid_slope(a)` is the derivative at z, from the output a = sigmoid(z)."""
    z = np.array([-2, 0, 0.5])
    a = sigmoid(z)
    mistakes = {"a has been through the sigmoid already.": slopes(sigmoid, a).diagonal()}
    wanted = slopes(sigmoid, z).diagonal()
    expect("Your slope", sigmoid_slope(a), wanted, mistakes, by="finite differences")


def check_loss(loss: Callable) -> None:
    """`loss(net)` takes a dict that holds the columns "y" and "y_hat"."""
    net = network() | {"y_hat": np.array([[0.5], [0.9], [0.2]])}
    mistakes = {"Sum; do not average.": 0.1, "This loss has no factor of one half.": 0.15}
    expect("The loss for errors of 0.5, 0.1 and 0.2", loss(net), 0.3, mistakes)


def check_feedforward(feedforward: Callable) -> None:
    """`feedforward(net)` returns the dict of "X", "y", "W1" and "W2", with "H" and "y_hat" too."""
    net = network()
    linear = {"The sigmoid is missing.": net["X"] @ net["W1"]}
    net = feedforward(net)
    H = [[0.679179, 0.7773], [0.437823, 0.5], [0.7773, 0.562177]]
    expect("H", net["H"], H, linear)
    linear = {"The sigmoid is missing.": H @ net["W2"]}
    expect("y_hat", net["y_hat"], [[0.641311], [0.592823], [0.729566]], linear)


def check_gradients(gradients: Callable, feedforward: Callable, loss: Callable) -> None:
    """`gradients(net)` returns the derivatives by W1 and by W2, after a feedforward."""
    G1, G2 = gradients(feedforward(network()))
    for name, got in [("W2", G2), ("W1", G1)]:
        wanted = _slopes_by(name, feedforward, loss)
        expect(f"Your gradient for {name}", got, wanted, by="finite differences")


def check_backpropagate(backpropagate: Callable, feedforward: Callable, loss: Callable) -> None:
    """`backpropagate(net, alpha)` returns the network after one step of size alpha."""
    moved = backpropagate(feedforward(network()), 0.1)
    has_risen = loss(feedforward(dict(moved))) > loss(feedforward(network()))
    assert not has_risen, "The loss rises: check the sign."
    for name in ("W1", "W2"):
        step, wanted = moved[name] - network()[name], -0.1 * _slopes_by(name, feedforward, loss)
        mistakes = {"It has not moved.": 0, "Use alpha.": 10 * wanted}
        expect(f"The step of {name}", step, wanted, mistakes, by="one of size 0.1 downhill")


def _slopes_by(name: str, feedforward: Callable, loss: Callable) -> np.ndarray:
    return slopes(lambda W: loss(feedforward(network() | {name: W})), network()[name])
