"""The figures of the chapter on many classes."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from hwlib.plots.style import COLOURS, GREY, INK, LINES, MARKERS, new_figure, styled
from hwlib.solutions.forest_types import fit, loss, scores, softmax

NEWTON, CLASS_COLOURS = COLOURS[0], (COLOURS[5], COLOURS[3], COLOURS[4])
WIDTH = 5.2
REACH = 2.2  # of the axes around the three clusters


def clusters() -> tuple[np.ndarray, np.ndarray]:
    """X and Y of three made-up classes that do not overlap."""
    y, centres = np.arange(45) % 3, np.array([[-1.1, -0.6], [0.1, 1.1], [1.1, -0.7]])
    points = centres[y] + np.random.default_rng(3).normal(0, 0.3, (len(y), 2))
    return np.c_[np.ones(len(y)), points], np.eye(3)[y]


@styled
def sharpening() -> Figure:
    """The probabilities of the three clusters, early and late in Newton's method."""
    X, Y = clusters()
    path = fit(X, Y)
    figure, panels = new_figure(1, 2, height=2.5, width=WIDTH)
    for axes, step in zip(panels, (1, 15), strict=True):
        _draw_model(axes, path[step], X, Y)
        size = np.linalg.norm(path[step])
        axes.set(title=f"After step {step}: ‖θ‖ = {size:.0f}", xticks=[], yticks=[])
        axes.spines[:].set(visible=True, color=GREY)
    return figure


@styled
def growth(paths: Mapping[str, Sequence[np.ndarray]], X: np.ndarray, Y: np.ndarray) -> Figure:
    """The mean loss and the size of the coefficients along each of Newton's paths."""
    figure, (left, right) = new_figure(1, 2, height=2.5, width=WIDTH)
    for (label, path), line in zip(paths.items(), LINES, strict=False):
        left.semilogy([loss(theta, X, Y) for theta in path], line, color=NEWTON, label=label)
        right.plot(np.linalg.norm(path, axis=1), line, color=NEWTON)
    for axes, label in ((left, "Mean loss"), (right, "‖θ‖")):
        axes.set(xlabel="Newton step", ylabel=label)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    figure.legend(loc="outside upper center", ncols=2)
    return figure


@styled
def tuning(held_out: Mapping[float, float], training: Sequence[float], best: float) -> Figure:
    """The held-out and the training loss against the penalty."""
    figure, axes = new_figure(height=2.5, width=WIDTH)
    axes.semilogx(list(held_out), list(held_out.values()), "o-", color=NEWTON, label="held out")
    axes.semilogx(list(held_out), training, "^--", color=GREY, label="training")
    axes.plot(best, held_out[best], "o", color=INK, markersize=11, fillstyle="none", label="chosen")
    axes.set(xlabel="Penalty λ", ylabel="Mean loss", ylim=(0, None))
    axes.legend()
    return figure


@styled
def confidence(own: Mapping[str, np.ndarray]) -> Figure:
    """For each set of rows, how the probabilities of their own classes are spread."""
    figure, axes = new_figure(height=2.4, width=WIDTH)
    shares = [np.full(len(values), 100 / len(values)) for values in own.values()]
    edges, colours = np.linspace(0, 1, 6).tolist(), [GREY, NEWTON]
    axes.hist(list(own.values()), edges, weights=shares, color=colours, label=list(own))
    axes.set(xlabel="Probability given to the row's own class", ylabel="Per cent of rows")
    axes.legend()
    return figure


def thumbnail(axes: Axes) -> None:
    """Three classes and their regions."""
    X, Y = clusters()
    _draw_model(axes, fit(X, Y, 0.01)[-1], X, Y)


def _draw_model(axes: Axes, theta: np.ndarray, X: np.ndarray, Y: np.ndarray) -> None:
    """Mix the classes' colours in proportion to their probabilities, under the points."""
    side = np.linspace(-REACH, REACH, 150)
    grid = np.c_[np.ones(side.size**2), np.reshape(np.meshgrid(side, side), (2, -1)).T]
    mixed = softmax(scores(theta, grid)) @ [to_rgb(colour) for colour in CLASS_COLOURS]
    extent = (-REACH, REACH, -REACH, REACH)
    picture = mixed.clip(0, 1).reshape(side.size, side.size, 3)
    axes.imshow(picture, extent=extent, origin="lower", alpha=0.6, aspect="auto")
    for members, colour, marker in zip(Y.T, CLASS_COLOURS, MARKERS, strict=False):
        x1, x2 = X[members == 1, 1:].T
        axes.scatter(x1, x2, 18, colour, marker=marker, edgecolors=INK, linewidths=0.6)
