"""What `Position.plot` draws."""

from typing import Any

import numpy as np
from matplotlib.patches import Circle

from hwlib.plots.style import (
    BLUE,
    GREEN,
    INK,
    TEXT_WIDTH,
    VERMILION,
    BookFigure,
    new_figure,
    styled,
)

MAX_PLOTTED = 10**6
MOST_NUMBERED = 12


def _world(axes: Any, satellites: np.ndarray, earth_radius: float | None) -> None:
    if earth_radius:
        look = {"facecolor": (GREEN, 0.15), "edgecolor": GREEN, "label": "earth"}
        axes.add_patch(Circle((0, 0), earth_radius, **look))
    axes.plot(*satellites.T, "^", color=INK, mec="white", markersize=9, label="satellite", zorder=3)
    if len(satellites) <= MOST_NUMBERED:
        for number, place in enumerate(satellites, start=1):
            axes.annotate(str(number), place, xytext=(6, 1), textcoords="offset points")
    axes.set(aspect="equal", xlabel="X", ylabel="Y")
    axes.margins(0.1)


def _marks(axes: Any, points: np.ndarray, marker: str, colour: str, label: str) -> None:
    if len(points):
        size, many = np.clip(80 / np.sqrt(len(points)), 1, 5.5), len(points) > 500
        axes.plot(*points.T, marker, color=colour, ms=size, mew=0, label=label, rasterized=many)


@styled
def positions(
    coordinates: np.ndarray,
    alternatives: np.ndarray,
    satellites: np.ndarray,
    earth_radius: float | None,
) -> BookFigure:
    """The satellites, the positions and any alternatives: in three dimensions, from two sides."""
    rows, dimensions = coordinates.shape
    if rows > MAX_PLOTTED:
        raise ValueError(
            f"A plot takes at most {MAX_PLOTTED:,} positions, not {rows:,}: locate a sample."
        )
    width = 4.4 if dimensions == 2 else TEXT_WIDTH
    figure, panels = new_figure(1, dimensions - 1, height=3.6, width=width, squeeze=False)
    for upward, axes in enumerate(panels[0], start=1):
        view = [0, upward]
        _world(axes, satellites[:, view], earth_radius)
        _marks(axes, coordinates[:, view], "o", BLUE, "position")
        _marks(axes, alternatives[:, view], "X", VERMILION, "also fits")
        # An equal aspect would otherwise trim the margins, and leave satellites on the frame.
        axes.update_datalim(axes.dataLim.expanded(1.15, 1.15).get_points())
        axes.set(ylabel="XYZ"[upward], adjustable="datalim")
    figure.legend(
        *axes.get_legend_handles_labels(),
        loc="outside upper center",
        ncols=4,
        columnspacing=1,
        handletextpad=0.4,
    )
    return figure
