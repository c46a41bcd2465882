"""The figures of the chapter on an area by Monte Carlo."""

import numpy as np
from matplotlib.axes import Axes

from hwlib.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, BookFigure, new_figure, styled
from hwlib.rrandom import RRandom
from hwlib.solutions.monte_carlo_area import in_s, plot_points
from problems.code.monte_carlo_area.experiments import EXACT_AREA, ErrorCurves


@styled
def darts_and_share(seed: int, darts: int = 300, most: int = 30_000) -> BookFigure:
    """The first few points, beside the share of hits as more and more are thrown."""
    figure, (left, right) = new_figure(1, 2, height=2.2, width=4.6, width_ratios=[1, 1.25])
    x, y = RRandom(seed).runif(2 * most).reshape(2, most)
    Z = in_s(x, y)
    plot_points(x[:darts], y[:darts], Z[:darts], left)
    left.get_legend().remove()
    left.set(title=f"{Z[:darts].sum()} hits in {darts} darts", xticks=[0, 1], yticks=[0, 1])
    B = np.unique(np.geomspace(10, most, 300).astype(int))
    right.axhline(EXACT_AREA, color=INK, linestyle="--", linewidth=1, label="the true area")
    right.semilogx(B, np.cumsum(Z)[B - 1] / B, color=BLUE)
    right.set(xlabel="darts thrown", title="the share of hits", ylim=(0.25, 0.9))
    right.legend(loc="upper right")
    return figure


@styled
def dissection() -> BookFigure:
    """S cut along x = ½ and y = ½ into three pieces, each labelled with its area."""
    figure, axes = new_figure(height=3, width=3.3)
    centre = [(0.5, 0.5)]
    pieces = [
        (_arc(0.5, 0.5, 0, 180), BLUE),
        (np.vstack([_arc(0, 0, 90, 0), centre]), PURPLE),
        (np.array([(0.5, 0), (1, 0.5), *centre]), GREEN),
    ]
    for corners, colour in pieces:
        axes.fill(*corners.T, facecolor=(colour, 0.35), edgecolor=INK, linewidth=0.9)
    axes.plot(*_arc(0.5, 0.5, 180, 360).T, color=GREY, linestyle="--", linewidth=1)
    axes.text(0.5, 0.72, r"$\pi/8$", ha="center", va="center", fontsize=13)
    axes.text(0.66, 0.35, "$1/8$", ha="center", va="center", fontsize=13)
    pointer = {"arrowstyle": "->", "color": INK}
    label = r"$\frac{1}{4}-\frac{\pi}{16}$"
    axes.annotate(label, (0.43, 0.43), (0.28, 0.2), ha="center", fontsize=14, arrowprops=pointer)
    ticks = [0, 0.5, 1]
    axes.set(xlim=(0, 1), ylim=(0, 1), xticks=ticks, yticks=ticks, xlabel="x", ylabel="y")
    axes.set_aspect("equal")
    axes.spines[:].set_visible(True)
    return figure


@styled
def error_against_size(curves: ErrorCurves) -> BookFigure:
    """Both error curves on logarithmic axes, beside the slopes −1/2 and −3/4."""
    figure, axes = new_figure(height=3, width=4.8)
    sizes = curves.sizes
    steeper = sizes**-0.75 * np.exp(np.mean(np.log(curves.sobol * sizes**0.75)))
    axes.loglog(sizes, curves.uniform, "o", color=BLUE, label="independent points")
    axes.loglog(sizes, curves.theory, color=BLUE, linewidth=1)
    axes.loglog(sizes, curves.sobol, "s", color=GREEN, label="Sobol points")
    axes.loglog(sizes, steeper, "--", color=GREEN, linewidth=1)
    axes.set(xlabel="number of points, B", ylabel="root-mean-square error")
    axes.legend(loc="lower left")
    return figure


def thumbnail(axes: Axes) -> None:
    x, y = RRandom(10).runif(5000).reshape(2, -1)
    axes.scatter(x, y, s=3, c=np.where(in_s(x, y), BLUE, ORANGE), linewidths=0, rasterized=True)
    axes.set_aspect("equal")


def _arc(x: float, y: float, start: float, stop: float) -> np.ndarray:
    """Points on the circle of radius ½ about (x, y), between two angles in degrees."""
    angles = np.radians(np.linspace(start, stop, 90))
    return np.column_stack([x + np.cos(angles) / 2, y + np.sin(angles) / 2])
