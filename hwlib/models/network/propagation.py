"""Feedforward and backpropagation, for any depth, activations and loss.

A layer computes A = g(inputs · W). Where the network has biases, the inputs end in a
column of ones and the biases are the last row of W, so one product does all the work.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .activations import Activation
from .products import matmul


@dataclass(frozen=True, slots=True)
class Layer:
    """One layer's activation, and the arrays that every pass through it reuses.

    `outputs` shares its memory with the next layer's `inputs`. `delta` holds the
    derivative of the loss with respect to this layer's weighted sums.
    """

    activation: Activation | None
    inputs: np.ndarray
    outputs: np.ndarray
    delta: np.ndarray


def feedforward(
    weights: Sequence[np.ndarray], layers: Sequence[Layer], X: np.ndarray
) -> np.ndarray:
    """Pass X through the layers, which keep their outputs; return the last."""
    layers[0].inputs[:, : X.shape[1]] = X
    for W, layer in zip(weights, layers, strict=True):
        Z = matmul(layer.inputs, W, out=layer.outputs)  # Z = A W
        if layer.activation:
            layer.activation.apply(Z, out=Z)  # A = g(Z), the next layer's inputs
    return layers[-1].outputs


def backpropagate(
    weights: Sequence[np.ndarray],
    layers: Sequence[Layer],
    loss_slope: np.ndarray,
    gradients: list[np.ndarray],
) -> list[np.ndarray]:
    """Fill and return the list of ∂L/∂W, given ∂L/∂(output) after a feedforward."""
    delta = layers[-1].delta
    delta[:] = loss_slope
    for k in reversed(range(len(layers))):
        layer = layers[k]
        if layer.activation:
            delta *= layer.activation.slope(layer.outputs)  # Δ = ∂L/∂A ⊙ g′(Z)
        matmul(layer.inputs.T, delta, out=gradients[k])  # ∂L/∂W = Aᵀ Δ
        if k > 0:
            below = layers[k - 1].delta
            W = weights[k][: below.shape[1]]  # without its row of biases
            delta = matmul(delta, W.T, out=below)  # ∂L/∂A = Δ Wᵀ
    return gradients
