"""The figures of the chapter on descent methods."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hwlib.plots.style import COLOURS, GREY, INK, LINES, new_figure, styled
from hwlib.solutions.descent_methods import gradient_descent
from hwlib.solutions.logistic_newton import backtrack
from problems.code.descent_methods.experiments import Curve, two_coefficients
from problems.code.forest import four_rows

NEWTON, DESCENT, SGD = COLOURS[:3]
WIDTH = 5.2


@styled
def three_paths() -> Figure:
    """The three methods on the contours of one loss."""
    figure, axes = new_figure(height=2.9, width=WIDTH)
    _draw_paths(axes)
    axes.set(xlabel="Weight", ylabel="Intercept")
    figure.legend(loc="outside upper center", ncols=3, columnspacing=1, handletextpad=0.4)
    return figure


@styled
def step_sizes(start: float, sizes: Mapping[str, float]) -> Figure:
    """Four steps of gradient descent on the four rows, at each size."""
    figure, panels = new_figure(1, len(sizes), height=2.4, width=WIDTH)
    for axes, (title, alpha) in zip(panels, sizes.items(), strict=True):
        path = np.ravel(gradient_descent(_slope, np.array([start]), alpha, 4))
        reach = 1.2 * np.abs(path - four_rows.BEST).max()
        grid = np.linspace(path.min() - reach / 4, four_rows.BEST + reach, 200)
        points = np.c_[path, four_rows.heights(path)]
        axes.plot(grid, four_rows.heights(grid), color=GREY)
        axes.plot(*points.T, "o", color=DESCENT)
        arrow = {"arrowstyle": "->", "color": DESCENT, "shrinkA": 1, "shrinkB": 2}
        for here, there in pairwise(points):
            axes.annotate("", there, here, arrowprops=arrow)
        axes.plot(*points[0], "o", color=INK)
        axes.set(title=f"{title}: α = {alpha:g}", xlabel="$b$")
    panels[0].set_ylabel("Loss")
    first = (start, four_rows.f(np.array([start])))
    panels[0].annotate("start", first, (7, 0), textcoords="offset points")
    return figure


@styled
def armijo(start: float, c: float) -> Figure:
    """The loss of the four rows along a Newton step, and the step sizes that halving tries."""
    theta = np.array([start])
    g, H = four_rows.derivatives(theta)
    p, height = -g / H[0], four_rows.f(theta)
    taken = backtrack(four_rows.f, theta, p, g, c=c)
    trials, grid = 2.0 ** np.arange(np.log2(taken), 1), np.linspace(0, 1.04, 300)
    curve, demand = four_rows.heights(start + grid * p), height + c * grid * (g @ p)
    figure, axes = new_figure(height=2.9, width=WIDTH)
    axes.axvspan(0, grid[curve <= demand].max(), color=NEWTON, alpha=0.12, linewidth=0)
    axes.plot(grid, curve, color=INK, label="the loss")
    axes.plot(grid, height + grid * (g @ p), ":", color=GREY, label="what the slope promises")
    axes.plot(grid, demand, "--", color=NEWTON, label="what we demand")
    for alpha, value in zip(trials, four_rows.heights(start + trials * p), strict=True):
        marker, verdict = ("o", "pass") if alpha == taken else ("X", "fail")
        axes.plot(alpha, value, marker, color=NEWTON, markersize=8)
        axes.annotate(verdict, (alpha, value), (0, 7), textcoords="offset points", ha="center")
    axes.set_xticks([0, *trials], ["0", *(f"1/{1 / alpha:g}" for alpha in trials[:-1]), "1"])
    axes.set(xlabel="Step size α", ylabel="Loss", xlim=(0, 1.04), ylim=(0, 1.12 * curve.max()))
    axes.legend(loc="lower right")
    return figure


@styled
def progress(curves: Mapping[str, Curve], xlabel: str, ylabel: str) -> Figure:
    """Each run on logarithmic axes. A run's label starts with the name of its method."""
    figure, axes = new_figure(height=2.8, width=WIDTH)
    for method, colour in (("Newton", NEWTON), ("Gradient", DESCENT), ("SGD", SGD)):
        labels = [label for label in curves if label.startswith(method)]
        for label, line in zip(labels, LINES, strict=False):
            x, values = curves[label]
            marker = "o" if method == "Newton" else ""
            axes.loglog(x, np.maximum(values, 1e-10), line, c=colour, marker=marker, label=label)
    axes.set(xlabel=xlabel, ylabel=ylabel)
    axes.legend(loc="lower left")
    return figure


def thumbnail(axes: Axes) -> None:
    """Three paths to the bottom of a valley."""
    _draw_paths(axes)


def _slope(theta: np.ndarray) -> np.ndarray:
    return four_rows.derivatives(theta)[0]


def _draw_paths(axes: Axes) -> None:
    f, paths = two_coefficients()
    best = paths["Newton"][-1]
    _draw_contours(axes, f, best, paths["SGD"])
    styles: dict[str, dict[str, Any]] = {
        "SGD": {"color": SGD, "linewidth": 0.9},
        "Gradient descent": {"color": DESCENT, "marker": "^", "markersize": 3.5, "linewidth": 1},
        "Newton": {"color": NEWTON, "marker": "o", "markersize": 5},
    }
    for label, style in styles.items():
        axes.plot(*np.transpose(paths[label])[::-1], label=label, **style)
    axes.plot(*best[::-1], "*", color=INK, markersize=11)


def _draw_contours(
    axes: Axes, f: Callable[[np.ndarray], float], best: np.ndarray, path: Sequence[np.ndarray]
) -> None:
    corners = np.array([*path, best])
    b, w = np.linspace(corners.min(axis=0) - 0.5, corners.max(axis=0) + 0.5, 60).T
    excess = np.array([[f(np.array([bi, wi])) for wi in w] for bi in b]) - f(best)
    axes.contour(w, b, np.sqrt(excess), 12, colors=GREY, linewidths=0.5)
