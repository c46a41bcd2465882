"""What `find_area` draws."""

import numpy as np

from hwlib.plots.style import BookFigure, new_figure, styled
from hwlib.solutions.monte_carlo_area import in_s, plot_points

MAX_PLOTTED = 10**6


@styled
def scatter(x: np.ndarray, y: np.ndarray, B: int, area: float) -> BookFigure:
    """The square, the outline of S, and (x, y): the first of the B points that gave `area`."""
    figure, axes = new_figure(height=3.7, width=4.8)
    plot_points(x, y, in_s(x, y), axes)
    shown = f"\n(the first {len(x):,} points are drawn)" if len(x) < B else ""
    axes.set_title(f"B = {B:,}: estimate {area:.6f}{shown}")
    return figure
