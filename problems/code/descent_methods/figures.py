"""The figures of the chapter on descent methods."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hwlib.plots.style import COLOURS, GREY, INK, PURPLE, new_figure, styled
from hwlib.solutions.descent_methods import gradient_descent, sgd
from hwlib.solutions.logistic_newton import backtrack
from problems.code.descent_methods.experiments import Curve, two_coefficients

NEWTON, DESCENT, SGD = COLOURS[:3]
WIDTH = 5.2
STYLES: dict[str, dict[str, Any]] = {
    "SGD": {"color": SGD, "linewidth": 0.9},
    "Gradient descent": {"color": DESCENT, "marker": "^", "markersize": 3.5, "linewidth": 1},
    "Newton": {"color": NEWTON, "marker": "o", "markersize": 5},
}


@styled
def three_paths() -> Figure:
    """The three methods on the contours of one loss."""
    figure, axes = new_figure(height=2.9, width=WIDTH)
    _draw_paths(axes)
    axes.set(xlabel="Weight", ylabel="Intercept")
    figure.legend(loc="outside upper center", ncols=3, columnspacing=1, handletextpad=0.4)
    return figure


@styled
def step_sizes(sizes: Mapping[str, float]) -> Figure:
    """Eight steps of gradient descent down (θ₁² + 10 θ₂²)/2, at each size."""
    figure, panels = new_figure(len(sizes), 1, height=3.9, width=WIDTH)
    along, across = np.meshgrid(np.linspace(-3, 11.5, 120), np.linspace(-2.4, 2.4, 60))
    arrow = {"arrowstyle": "-|>", "color": DESCENT, "shrinkA": 0, "shrinkB": 0}
    for axes, (verdict, alpha) in zip(panels, sizes.items(), strict=True):
        path = gradient_descent(lambda theta: theta * [1, 10], np.array([10, 1]), alpha, 8)
        height = np.sqrt(along**2 + 10 * across**2)
        axes.contour(along, across, height, range(1, 14), colors=GREY, linewidths=0.5)
        for here, there in pairwise(path):
            axes.annotate("", there, here, arrowprops=arrow)
        axes.plot(0, 0, "*", color=INK, markersize=11)
        axes.annotate("start", path[0], (3, 5), textcoords="offset points")
        axes.set(title=f"α = {alpha:g}: {verdict}", ylabel=r"$\theta_2$")
    panels[-1].set_xlabel(r"$\theta_1$")
    return figure


@styled
def armijo(start: float, c: float) -> Figure:
    """√(1 + θ²) along a Newton step, and the step sizes that halving tries."""
    f = partial(np.hypot, 1)
    height, g, p = f(start), start / f(start), -start * (1 + start**2)
    taken = backtrack(f, start, np.array([p]), np.array([g]), c=c)
    trials, grid = 2.0 ** np.arange(np.log2(taken), 1), np.linspace(0, 1.04, 300)
    curve, demand = f(start + grid * p), height + c * grid * g * p
    figure, axes = new_figure(height=2.9, width=WIDTH)
    axes.axvspan(0, grid[curve <= demand].max(), color=NEWTON, alpha=0.12, linewidth=0)
    axes.plot(grid, curve, color=INK, label="$f$")
    axes.plot(grid, height + grid * g * p, ":", color=GREY, label="what the slope promises")
    axes.plot(grid, demand, "--", color=NEWTON, label="what we demand")
    for alpha, value in zip(trials, f(start + trials * p), strict=True):
        marker, verdict, dy = ("o", "pass", 16) if alpha == taken else ("X", "fail", 8)
        axes.plot(alpha, value, marker, color=NEWTON, markersize=8)
        axes.annotate(verdict, (alpha, value), (0, dy), textcoords="offset points", ha="center")
    axes.set_xticks([0, *trials], ["0", *(f"1/{1 / alpha:g}" for alpha in trials[:-1]), "1"])
    axes.set(
        xlabel="Step size α",
        ylabel=r"$f(\theta + \alpha p)$",
        xlim=(0, 1.04),
        ylim=(0, 1.15 * curve.max()),
    )
    figure.legend(loc="outside upper center", ncols=3, columnspacing=1, handletextpad=0.4)
    return figure


@styled
def noise(z: np.ndarray, start: float, alpha: float, epochs: int = 15) -> Figure:
    """Every step of SGD towards the mean of `z`, with a fixed and a falling step size."""
    figure, axes = new_figure(height=2.4, width=WIDTH)
    visited: list[float] = []

    def noting(theta: float, rows: np.ndarray) -> float:
        visited.append(theta)
        return np.mean(theta - z[rows])

    t = np.arange(1, epochs + 1)
    for label, alphas, style in (
        (f"α = {alpha:g}", [alpha] * epochs, {"color": SGD, "linewidth": 0.9, "marker": "."}),
        (f"α = {alpha:g}/$t$", alpha / t, {"color": PURPLE, "linewidth": 2.2}),
    ):
        visited.clear()
        sgd(noting, start, len(z), 1, alphas, seed=1)
        axes.plot(np.arange(len(visited)) / len(z), visited, label=label, **style)
    axes.axhline(z.mean(), color=INK, linestyle=":", linewidth=1, label="the minimum")
    axes.set(xlabel="Epochs", ylabel=r"$\theta$")
    axes.legend(loc="upper right")
    return figure


@styled
def race(racers: Mapping[str, Curve], floor: float) -> Figure:
    """Each method's height above the minimum against its work, down to `floor`."""
    figure, axes = new_figure(height=2.8, width=WIDTH)
    for label, (work, heights) in racers.items():
        axes.loglog(work, np.maximum(heights, floor), label=label, **STYLES[label])
    axes.set(xlabel="Work, in gradients", ylabel="$f - f^*$")
    axes.legend(loc="lower left")
    return figure


def thumbnail(axes: Axes) -> None:
    """Three paths to the bottom of a valley."""
    _draw_paths(axes)


def _draw_paths(axes: Axes) -> None:
    f, paths = two_coefficients()
    best = paths["Newton"][-1]
    _draw_contours(axes, f, best, paths["SGD"])
    for label, style in STYLES.items():
        axes.plot(*np.transpose(paths[label])[::-1], label=label, **style)
    axes.plot(*best[::-1], "*", color=INK, markersize=11)


def _draw_contours(
    axes: Axes, f: Callable[[np.ndarray], float], best: np.ndarray, path: Sequence[np.ndarray]
) -> None:
    corners = np.array([*path, best])
    b, w = np.linspace(corners.min(axis=0) - 0.5, corners.max(axis=0) + 0.5, 60).T
    excess = np.array([[f(np.array([bi, wi])) for wi in w] for bi in b]) - f(best)
    axes.contour(w, b, np.sqrt(excess), 12, colors=GREY, linewidths=0.5)
