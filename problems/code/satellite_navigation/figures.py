"""The figures of the chapter on satellite navigation."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from hwlib import get_position
from hwlib.gnss import dilution_of_precision
from hwlib.plots.style import BLUE, GREEN, INK, VERMILION, BookFigure, new_figure, styled
from hwlib.solutions.satellite_navigation import EARTH_RADIUS, S
from problems.code.satellite_navigation.given import TEN_OBSERVATIONS

DILUTION_LEVELS = (1.2, 1.5, 2, 3, 5, 10, 30)


@styled
def range_circles(d: ArrayLike, guesses: dict[str, ArrayLike]) -> BookFigure:
    """A titled panel for each guess (x, y, ε): circles of radius |dᵢ − ε| about the satellites."""
    figure, panels = new_figure(1, len(guesses), height=2.3, width=4.4, sharey=True)
    for axes, (title, theta) in zip(panels, guesses.items(), strict=True):
        x, y, epsilon = np.asarray(theta)
        _world(axes)
        radii = np.subtract(d, epsilon)
        colour, line = (BLUE, "-") if radii.min() >= 0 else (VERMILION, "--")
        for centre, radius in zip(S, np.abs(radii), strict=True):
            axes.add_patch(Circle(centre, radius, fill=False, edgecolor=colour, ls=line, lw=1.3))
        axes.plot(x, y, "o", color=colour, markersize=7)
        axes.set(title=title, xlim=(-450, 450), ylim=(-390, 410))
        axes.label_outer()
    return figure


@styled
def dilution_map(half_width: float = 650) -> BookFigure:
    """The dilution of precision all over the flat world."""
    figure, axes = new_figure(height=3.1, width=4.3)
    ticks = np.linspace(-half_width, half_width, 150)
    grid = np.stack(np.meshgrid(ticks, ticks), axis=-1)
    dilution = dilution_of_precision(grid.reshape(-1, 2), S).reshape(grid.shape[:2])
    look = {"cmap": "Oranges", "norm": BoundaryNorm(DILUTION_LEVELS, 200, extend="both")}
    bands = axes.contourf(ticks, ticks, dilution, DILUTION_LEVELS, extend="both", zorder=-1, **look)
    axes.set_rasterization_zorder(0)
    _world(axes)
    figure.colorbar(bands, label="dilution of precision", format="%g")
    return figure


def thumbnail(axes: Axes) -> None:
    axes.add_patch(Circle((0, 0), EARTH_RADIUS, color=GREEN, alpha=0.2, linewidth=0))
    axes.plot(*get_position(TEN_OBSERVATIONS).coordinates.T, "o", color=BLUE, markersize=3)
    axes.plot(*S.T, "^", color=INK, markersize=6)
    axes.set_aspect("equal")


def _world(axes: Axes) -> None:
    axes.add_patch(Circle((0, 0), EARTH_RADIUS, color=GREEN, alpha=0.2))
    axes.plot(*S.T, "^", color=INK, markersize=9)
    for number, place in enumerate(S, start=1):
        axes.annotate(str(number), place, xytext=(6, 1), textcoords="offset points")
    axes.set(aspect="equal", xlabel="X", ylabel="Y", xticks=[-300, 0, 300], yticks=[-300, 0, 300])
