"""The spiral chapter's figures."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from hwlib import make_spirals
from hwlib.plots.style import COLOURS, GREY, MARKERS, new_figure, styled
from hwlib.solutions.spiral_network import forward, gradients, softmax

# From points to the probability of each class.
Classifier = Callable[[np.ndarray], np.ndarray]

# Vermilion and orange are alike in the dark theme, so five classes use only one of them.
CLASS_COLOURS = [COLOURS[k] for k in (0, 3, 2, 4, 6, 5, 1, 7)]
EDGE = 1.05
GRID = 180
TINT = 0.4
VALUE, ERROR = COLOURS[:2]
CENTRED = {"ha": "center", "va": "center"}


def classifier(layers: list) -> Classifier:
    """The network's probabilities, as a function of the points."""
    return lambda points: softmax(forward(layers, points)[1])


@styled
def by_hand(layers: list, x: np.ndarray, y: np.ndarray) -> Figure:
    """One point in a small network: each unit's value, with its error underneath."""
    figure, axes = new_figure(height=2.9, width=5.2)
    (_, a), z = forward(layers, x)
    p = softmax(z)
    (_, hidden_error), (_, score_error) = gradients(layers, x, y, 0)
    columns = {"input $x$": x, "hidden $a$": a, "scores": z, "softmax $p$": p}
    across = [0, 1.15, 2.3, 3.05]
    heights = [(v.size - 1) / 2 - np.arange(v.size) for v in columns.values()]
    heights[:2] = [1.5 * h for h in heights[:2]]
    box = {"boxstyle": "round,pad=0.35", "facecolor": "white", "edgecolor": VALUE}
    for left, ups, (name, values) in zip(across, heights, columns.items(), strict=True):
        axes.text(left, 1.42, name, ha="center")
        for up, value in zip(ups, values[0], strict=True):
            axes.text(left, up, _short(value), color=VALUE, bbox=box, size=11, **CENTRED)
    for n, errors in enumerate([hidden_error, score_error]):
        for (i, j), weight in np.ndenumerate(layers[n][0]):
            ends = np.array([[across[n], heights[n][i]], [across[n + 1], heights[n + 1][j]]])
            axes.plot(*ends.T, color=GREY, linewidth=0.8)
            backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            axes.text(*[0.72, 0.28] @ ends, _short(weight), bbox=backing, **CENTRED)
        for up, error in zip(heights[n + 1], errors, strict=True):
            axes.text(across[n + 1], up - 0.36, _short(error), color=ERROR, size=11, **CENTRED)
    for up in heights[2]:
        axes.plot(across[2:], [up, up], ":", color=GREY, linewidth=0.8)
    axes.text(across[3] + 0.22, heights[3][y.argmax()], "true\nclass", va="center")
    axes.text(0, -1.65, "values go forward →", color=VALUE)
    axes.text(across[3], -1.65, "← errors come back", color=ERROR, ha="right")
    axes.set(xlim=(-0.3, 3.55), ylim=(-1.75, 1.65))
    axes.set_axis_off()
    return figure


@styled
def training(full_batch: Sequence[float], stochastic: Sequence[float], batch_size: int) -> Figure:
    """Two histories of the objective, pass by pass over the data."""
    figure, axes = new_figure(height=2.5, width=5.2)
    for history, line, colour, name in [
        (full_batch, "-", COLOURS[1], "Full batch"),
        (stochastic, "--", COLOURS[2], f"SGD, batches of {batch_size}"),
    ]:
        axes.plot(history, line, color=colour, label=name)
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
        (marks,) = axes.plot(*X[y == k + 1].T, MARKERS[k], color=CLASS_COLOURS[k])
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


def _short(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}".replace("-", "−")
