"""The XOR chapter's figures."""

from itertools import pairwise, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from hwlib.plots.style import BLUE, COLOURS, GREY, INK, VERMILION, new_figure, styled
from hwlib.solutions.xor_network import feedforward, new_network, train

ZERO_TO_ONE = LinearSegmentedColormap.from_list("outcome", ["#7FB8D8", "white", "#EAAE7F"])


@styled
def opening(net: dict) -> Figure:
    """The network's wiring, beside its output over the plane."""
    figure, (wiring, plane) = new_figure(1, 2, height=2.4, width=5.4)
    _draw_wiring(wiring, len(net["W2"]))
    _draw_output(plane, net)
    _label_output(plane, net)
    return figure


@styled
def loss_curves(subtracting: np.ndarray, adding: np.ndarray) -> Figure:
    """The loss during training, with the right sign and the wrong one."""
    figure, axes = new_figure(height=2.7, width=5.2)
    axes.semilogy(subtracting, color=COLOURS[1], label="Gradient subtracted")
    axes.semilogy(adding, "--", color=GREY, label="Gradient added")
    axes.set(xlabel="Iteration", ylabel="Loss")
    axes.grid(axis="y")
    figure.legend(loc="outside upper center", ncols=2)
    return figure


@styled
def during_training(net: dict, losses: np.ndarray, iteration: int) -> Figure:
    """The output of `net` over the plane, beside its place on the loss curve."""
    figure, (plane, curve) = new_figure(1, 2, height=2.5, width=5.4)
    _draw_output(plane, net)
    _label_output(plane, net)
    curve.plot(losses, color=COLOURS[1])
    curve.plot(iteration, losses[iteration], "o", color=INK, clip_on=False, in_layout=False)
    curve.set(xlabel="Iteration", ylabel="Loss", ylim=(0, None))
    return figure


def thumbnail(axes: Axes) -> None:
    """The band that a trained network lays across the square."""
    X = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])
    net, _ = train(new_network(X, X[:, :1] ^ X[:, 1:2]))
    _draw_output(axes, net)


def _draw_output(axes: Axes, net: dict) -> None:
    x1, x2 = np.meshgrid(*[np.linspace(-0.35, 1.35, 61)] * 2)
    grid = np.column_stack([x1.ravel(), x2.ravel(), np.ones(x1.size)])
    output = feedforward(net | {"X": grid})["y_hat"].reshape(x1.shape)
    axes.contourf(x1, x2, output, np.linspace(0, 1, 11), cmap=ZERO_TO_ONE, rasterized=True)
    if output.min() < 0.5 < output.max():
        axes.contour(x1, x2, output, [0.5], colors=INK, linewidths=1)
    for outcome, colour, marker in ((0, BLUE, "o"), (1, VERMILION, "^")):
        axes.plot(*net["X"][net["y"][:, 0] == outcome, :2].T, marker, color=colour, markersize=9)
    axes.set_aspect("equal")


def _label_output(axes: Axes, net: dict) -> None:
    for (x1, x2, _), (y_hat,) in zip(net["X"], net["y_hat"], strict=True):
        axes.text(x1, x2 + (0.19 if x2 else -0.21), f"{y_hat:.2f}", ha="center", va="center")
    axes.set(xlabel="$x_1$", ylabel="$x_2$", xticks=(0, 1), yticks=(0, 1))


def _draw_wiring(axes: Axes, hidden: int) -> None:
    names = [["$x_1$", "$x_2$", "1"], ["σ"] * hidden, ["σ"]]
    layers = [
        [(depth, (len(layer) - 1) / 2 - unit) for unit in range(len(layer))]
        for depth, layer in enumerate(names)
    ]
    for below, above in pairwise(layers):
        for wire in product(below, above):
            axes.plot(*np.transpose(wire), color=GREY, linewidth=0.8)
    for layer, labels in zip(layers, names, strict=True):
        axes.plot(*np.transpose(layer), "o", ms=min(22, 110 / hidden), mfc="white", mec=INK)
        for (x, y), label in zip(layer, labels, strict=True):
            axes.text(x, y, label, ha="center", va="center")
    top = max(hidden, 3) / 2
    for x, label in enumerate(["$X$", "$W_1$", "$H$", "$W_2$", r"$\hat y$"]):
        axes.text(x / 2, -1.15 * top, label, ha="center", va="center", size="large")
    axes.set(xlim=(-0.25, 2.25), ylim=(-1.3 * top, top))
    axes.set_axis_off()
