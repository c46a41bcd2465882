"""The figures of the chapter on descent methods."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hwlib.plots.style import COLOURS, GREY, INK, PURPLE, new_figure, styled
from hwlib.solutions.logistic_newton import backtrack
from problems.code.descent_methods.experiments import Curve, newton_move
from problems.code.descent_methods.four_rows import ONE, TWO

NEWTON, DESCENT, SGD = COLOURS[:3]
WIDTH = 5.2
STYLES: dict[str, dict[str, Any]] = {
    "Gradient descent": {"color": DESCENT, "linestyle": "--", "linewidth": 1.8},
    "Newton": {"color": NEWTON, "marker": "o", "markersize": 5},
    "SGD": {"color": SGD, "linewidth": 0.9, "zorder": 1.9},
}
STEPS: dict[str, Any] = {"color": DESCENT, "marker": "^", "markersize": 4, "linewidth": 1}
PARABOLA: dict[str, Any] = {"color": PURPLE, "linestyle": "-.", "linewidth": 1.2}
LEGEND: dict[str, Any] = {"loc": "outside upper center", "ncols": 3, "columnspacing": 1}


@styled
def three_paths() -> Figure:
    """The three methods on the four rows, with two coefficients."""
    figure, axes = new_figure(height=2.9, width=WIDTH)
    thumbnail(axes)
    axes.set(xlabel="Intercept $b$", ylabel="Weight $w$")
    _label(axes, "start", TWO.zero, 9)
    figure.legend(**LEGEND)
    return figure


@styled
def step_sizes(sizes: Mapping[str, float], steps: int) -> Figure:
    """Gradient descent on one coefficient, at each size."""
    figure, panels = new_figure(1, len(sizes), height=2.4, width=5.8, sharey=True)
    grid = np.linspace(-1, 4.4, 100)[:, None]
    arrow = {"arrowstyle": "-|>", "color": DESCENT, "shrinkA": 0, "shrinkB": 1}
    for axes, (verdict, alpha) in zip(panels, sizes.items(), strict=True):
        points = np.array([[*at, ONE.f(at)] for at in ONE.descent(alpha, steps)])
        axes.plot(grid, [ONE.f(at) for at in grid], color=GREY, linewidth=1.2)
        axes.plot(*points.T, "o", color=DESCENT, markersize=3.5)
        for here, there in pairwise(points):
            if abs(there - here)[0] > 0.5:  # a shorter arrow would be all head
                axes.annotate("", there, here, arrowprops=arrow)
        axes.axvline(np.log(3), color=INK, linestyle=":", linewidth=0.8)
        axes.set(title=f"α = {alpha:g}: {verdict}", xlabel=r"$\theta$", xticks=[0, 2, 4])
    near = np.linspace(-1, 3, 50)[:, None]
    panels[1].plot(near, _parabola(ONE.zero, near), **PARABOLA)
    panels[0].set_ylabel("Loss $f$")
    return figure


@styled
def valley(sizes: Mapping[str, float], steps: int) -> Figure:
    """Gradient descent on two coefficients, at each size."""
    figure, panels = new_figure(1, len(sizes), height=2.6, width=WIDTH, sharey=True)
    paths = [TWO.descent(alpha, steps) for alpha in sizes.values()]
    for axes, (verdict, alpha), path in zip(panels, sizes.items(), paths, strict=True):
        _draw_valley(axes, np.vstack(paths), margin=0.3)
        axes.plot(*path.T, **STEPS)
        _label(axes, "start", path[0], -12)
        _label(axes, "end", path[-1], 6)
        axes.set(title=f"α = {alpha:g}: {verdict}", xlabel="Intercept $b$")
    panels[0].set_ylabel("Weight $w$")
    return figure


@styled
def armijo(start: float, c: float) -> Figure:
    """The loss of one coefficient along a Newton step, and the step sizes that halving tries."""
    theta = np.array([start])
    height, g, p = ONE.f(theta), ONE.g(theta), newton_move(ONE.derivatives, theta)
    taken = backtrack(ONE.f, theta, p, g, c=c)
    trials, grid = 2.0 ** np.arange(np.log2(taken), 1), np.linspace(0, 1.04, 300)
    curve = np.array([ONE.f(theta + alpha * p) for alpha in grid])
    demand = height + c * grid * (g @ p)
    figure, axes = new_figure(height=3.3, width=WIDTH)
    axes.axvspan(0, grid[curve <= demand].max(), color=NEWTON, alpha=0.12, linewidth=0)
    axes.plot(grid, curve, color=INK, label="$f$")
    axes.plot(grid, _parabola(theta, theta + np.outer(grid, p)), label="the parabola", **PARABOLA)
    axes.plot(grid, height + grid * (g @ p), ":", color=GREY, label="what the slope promises")
    axes.plot(grid, demand, "--", color=NEWTON, label="what we demand")
    for alpha in trials:
        point = alpha, ONE.f(theta + alpha * p)
        marker, verdict, dy = ("o", "pass", 14) if alpha == taken else ("X", "fail", 8)
        axes.plot(*point, marker, color=NEWTON, markersize=7)
        axes.annotate(verdict, point, (0, dy), textcoords="offset points", ha="center")
    axes.set_xticks([0, *trials], ["0", *(f"1/{1 / alpha:g}" for alpha in trials[:-1]), "1"])
    axes.set(xlabel="Step size α", ylabel=r"$f(\theta + \alpha p)$", xlim=(0, 1.04))
    axes.set_ylim(-1.5, 1.1 * curve.max())
    figure.legend(**LEGEND | {"ncols": 2})
    return figure


@styled
def noise(alpha: float, epochs: int = 15) -> Figure:
    """Every step of SGD on one coefficient, with a fixed and a falling step size."""
    figure, axes = new_figure(height=2.4, width=WIDTH)
    t = range(1, epochs + 1)
    for label, alphas, style in (
        (f"α = {alpha:g}", [alpha] * epochs, STYLES["SGD"]),
        (f"α = {alpha:g}/$t$", [alpha / k for k in t], {"color": PURPLE, "linewidth": 2.2}),
    ):
        path = ONE.sgd(alphas)
        axes.plot(np.linspace(0, epochs, len(path)), path, label=label, **style)
    axes.axhline(np.log(3), color=INK, linestyle=":", linewidth=1, label="the minimum")
    axes.set(xlabel="Epochs", ylabel=r"$\theta$")
    figure.legend(**LEGEND)
    return figure


@styled
def race(racers: Mapping[str, Curve], near: float, there: float) -> Figure:
    """Each method's height above the minimum against its work, until it gets down to `there`."""
    figure, axes = new_figure(height=3, width=WIDTH)
    for label, (work, heights) in racers.items():
        before = np.r_[True, np.minimum.accumulate(heights)[:-1] > there]
        # Rounding can leave a height of zero or less, which has no logarithm.
        shown = np.maximum(heights[before], np.finfo(float).eps)
        axes.loglog(work[before], shown, label=label, **STYLES[label])
    for name, height in ("near", near), ("there", there):
        axes.axhline(height, color=GREY, linestyle=":", linewidth=1)
        axes.text(1.01, height, name, va="center", transform=axes.get_yaxis_transform())
    axes.set(xlabel="Work, in gradients", ylabel="Height above the minimum, $f - f^*$")
    figure.legend(**LEGEND)
    return figure


def thumbnail(axes: Axes) -> None:
    """Three paths to the bottom of a valley."""
    descent, newton, staggering = TWO.descent(0.4, 15), TWO.newton(), TWO.sgd([0.1] * 15)
    _draw_valley(axes, np.vstack([descent, staggering]), margin=0.2)
    axes.plot(*descent.T, label="Gradient descent", **STEPS)
    axes.plot(*newton.T, label="Newton", **STYLES["Newton"])
    axes.plot(*staggering.T, label="SGD", **STYLES["SGD"])


def _draw_valley(axes: Axes, points: np.ndarray, margin: float) -> None:
    """The contours around `points`, and a star at the minimum."""
    best = TWO.newton()[-1]
    corners = np.vstack([points, best])
    b, w = np.linspace(corners.min(axis=0) - margin, corners.max(axis=0) + margin, 60).T
    excess = np.array([[TWO.f(np.array([bi, wi])) for bi in b] for wi in w]) - TWO.f(best)
    axes.contour(b, w, np.sqrt(excess), 10, colors=GREY, linewidths=0.5, zorder=1)
    axes.plot(*best, "*", color=INK, markersize=11, zorder=3)


def _parabola(theta: np.ndarray, points: np.ndarray) -> list[float]:
    """Taylor's parabola about theta, for one coefficient, at each of the points."""
    g, H = ONE.derivatives(theta)
    return [ONE.f(theta) + g @ p + p @ H @ p / 2 for p in points - theta]


def _label(axes: Axes, word: str, point: np.ndarray, rise: float) -> None:
    axes.annotate(word, tuple(point), (-6, rise), textcoords="offset points", ha="center")
