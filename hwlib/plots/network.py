"""Figures for any trained network: its decision regions and its training."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from hwlib.plots.style import COLOURS, MARKERS, BookFigure, new_figure, plain, styled

GRID = 240
TINT = 0.25


def draw_points(
    axes: Axes, X: np.ndarray, codes: np.ndarray, names: Sequence[Any], size: float = 3.0
) -> None:
    """Points of the plane, with a colour and a marker for each class 0, 1, …."""
    for k, name in enumerate(names):
        axes.plot(
            *X[codes == k].T,
            MARKERS[(k + k // len(COLOURS)) % len(MARKERS)],
            color=COLOURS[k % len(COLOURS)],
            markersize=size,
            markeredgewidth=0,
            label=plain(name),
            rasterized=True,
        )


def draw_regions(
    axes: Axes, classify: Callable[[np.ndarray], np.ndarray], low: Any, high: Any
) -> None:
    """Tint the rectangle from `low` to `high` by the class 0, 1, … that each point is given."""
    x1, x2 = np.meshgrid(*np.linspace(low, high, GRID).T)
    codes = classify(np.column_stack([x1.ravel(), x2.ravel()])).reshape(x1.shape)
    tints = 1 - TINT * (1 - to_rgba_array(COLOURS)[:, :3])
    axes.imshow(
        tints[codes % len(COLOURS)],
        extent=(low[0], high[0], low[1], high[1]),
        origin="lower",
        aspect="auto",
        interpolation="bilinear",
    )


@styled
def fit_figure(fit: Any, points: tuple[np.ndarray, np.ndarray] | None) -> BookFigure:
    """A `NetworkFit`'s objective during training, and the regions around any `points`."""
    figure, (panels,) = new_figure(1, 1 if points is None else 2, squeeze=False)
    panels[-1].plot(fit.trace.passes, fit.trace.value)
    panels[-1].set(xlabel="Passes over the data", ylabel="Objective")
    if points is not None:
        X, codes = points
        low, high = X.min(axis=0).astype(float), X.max(axis=0).astype(float)
        margin = 0.05 * np.where(high > low, high - low, 1 + np.abs(high))
        draw_regions(
            panels[0], lambda grid: fit.scores(grid).argmax(axis=1), low - margin, high + margin
        )
        draw_points(panels[0], X, codes, list(fit.classes))
        panels[0].set(xlabel=plain(fit.design.names[0]), ylabel=plain(fit.design.names[1]))
        if len(fit.classes) <= len(COLOURS):
            figure.legend(loc="outside upper center", ncols=5, markerscale=2)
    return figure
