"""The spiral chapter's figures."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from hwlib import make_spirals
from hwlib.plots.style import COLOURS, GREY, INK, MARKERS, new_figure, styled
from hwlib.solutions.forest_types import softmax
from hwlib.solutions.spiral_network import forward

# From points to the probability of each class.
Classifier = Callable[[np.ndarray], np.ndarray]

# Vermilion and orange are alike in the dark theme, so five classes use only one of them.
CLASS_COLOURS = [COLOURS[k] for k in (0, 3, 2, 4, 6, 5, 1, 7)]
EDGE = 1.05
GRID = 180
TINT = 0.4


def classifier(layers: list) -> Classifier:
    """The network's probabilities, as a function of the points."""
    return lambda points: softmax(forward(layers, points)[1])


@styled
def points(X: np.ndarray, y: np.ndarray) -> Figure:
    """The training points, by class."""
    figure, axes = new_figure(height=3.0, width=4.2)
    _draw_points(axes, X, y, size=3.6)
    axes.set(xlabel="$x_1$", ylabel="$x_2$", xticks=(-1, 0, 1), yticks=(-1, 0, 1))
    figure.legend(loc="outside right center", title="Class", markerscale=1.6)
    return figure


@styled
def passes(sizes: Sequence[int]) -> Figure:
    """What the forward pass computes, and what the backward pass sends the other way."""
    figure, axes = new_figure(height=1.6, width=5.2)
    box = {"boxstyle": "round,pad=0.45", "facecolor": "white", "edgecolor": GREY}
    values = ["$X$", "$A_1$", "$A_2$", "$P$"]
    for x, (name, size) in enumerate(zip(values, sizes, strict=True)):
        axes.text(x, 1, f"{name}\n$n$ × {size}", ha="center", va="center", bbox=box)
    for x, activation in enumerate(["ReLU", "ReLU", "softmax"], 1):
        _arrow(axes, (x - 0.72, 1), (x - 0.28, 1))
        axes.text(x - 0.5, 1.1, f"$W_{x}, b_{x}$", ha="center", va="bottom")
        axes.text(x - 0.5, 0.88, activation, ha="center", va="top")
        axes.text(x, 0, rf"$\Delta_{x}$", ha="center", va="center", bbox=box)
        _arrow(axes, (x, 0.62), (x, 0.22))
    for x in (2, 3):
        _arrow(axes, (x - 0.17, 0), (x - 0.83, 0))
        axes.text(x - 0.5, 0.06, rf"$W_{x}^\top$", ha="center", va="bottom")
    axes.set(xlim=(-0.25, 3.25), ylim=(-0.25, 1.45))
    axes.set_axis_off()
    return figure


@styled
def training(full_batch: Sequence[float], stochastic: Sequence[float], batch_size: int) -> Figure:
    """Two histories of the objective, each taken at every tenth pass over the data."""
    figure, axes = new_figure(height=2.5, width=5.2)
    for history, line, colour, name in [
        (full_batch, "-", COLOURS[1], "Full batch"),
        (stochastic, "--", COLOURS[2], f"SGD, batches of {batch_size}"),
    ]:
        axes.plot(10 * np.arange(len(history)), history, line, color=colour, label=name)
    axes.set(xlabel="Passes over the data", ylabel="Objective $f$", ylim=(0, None))
    axes.grid(axis="y")
    axes.legend()
    return figure


@styled
def regions(classifiers: Mapping[str, Classifier], X: np.ndarray, y: np.ndarray) -> Figure:
    """A panel for each titled classifier, two across, with the points on top."""
    rows = math.ceil(len(classifiers) / 2)
    figure, panels = new_figure(rows, 2, height=2.65 * rows, width=5.0, squeeze=False)
    for axes in panels.flat:
        axes.set_axis_off()
    for axes, (title, classify) in zip(panels.flat, classifiers.items(), strict=False):
        _draw_regions(axes, classify)
        _draw_points(axes, X, y, size=2.8)
        axes.set_title(title)
    return figure


def thumbnail(axes: Axes) -> None:
    """The five arms."""
    _draw_points(axes, *make_spirals(), size=2.5)


def _draw_points(axes: Axes, X: np.ndarray, y: np.ndarray, size: float) -> None:
    for k in range(y.max()):
        (marks,) = axes.plot(*X[y == k + 1].T, MARKERS[k], color=CLASS_COLOURS[k], label=k + 1)
        marks.set(markersize=size, markeredgewidth=0, rasterized=True)
    axes.set(xlim=(-EDGE, EDGE), ylim=(-EDGE, EDGE), aspect="equal")


def _draw_regions(axes: Axes, classify: Classifier) -> None:
    """Tint each point by its likeliest class, as strongly as that class leads the next."""
    x1, x2 = np.meshgrid(*[np.linspace(-EDGE, EDGE, GRID)] * 2)
    P = classify(np.column_stack([x1.ravel(), x2.ravel()]))
    lead = np.diff(np.sort(P)[:, -2:])
    colours = to_rgba_array(CLASS_COLOURS)[P.argmax(axis=1), :3]
    tints = 1 - TINT * (0.15 + 0.85 * lead) * (1 - colours)
    extent = (-EDGE, EDGE, -EDGE, EDGE)
    axes.imshow(
        tints.reshape(GRID, GRID, 3), extent=extent, origin="lower", interpolation="bilinear"
    )


def _arrow(axes: Axes, tail: tuple[float, float], head: tuple[float, float]) -> None:
    axes.annotate("", head, tail, arrowprops={"arrowstyle": "->", "color": INK})
