"""Confusion matrices as a figure."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from hwlib.evaluation import Confusion

from .style import GREY, INK, SKY, TEXT_WIDTH, new_figure, plain, styled

MOST_CLASSES_WITH_COUNTS = 15

_SHADES = LinearSegmentedColormap.from_list("confusion", ["white", SKY])


@styled
def confusion_figure(
    matrices: Confusion | Mapping[str, Confusion], names: Sequence[str] | None = None
) -> Figure:
    """One confusion matrix, or several side by side under their titles.

    `names` are the classes in words. A cell is shaded by its share of its row.
    """
    panels = {"": matrices} if isinstance(matrices, Confusion) else matrices
    first = next(iter(panels.values()))
    labels = [plain(name, 20) for name in (first.classes if names is None else names)]
    room = 0.06 * max(0, max(map(len, labels)) - 8)  # inches, for long labels
    height = min(1.6 + room + 0.4 * len(labels), 5.5)
    width = min(1.3 + room + len(panels) * (1.1 + 0.5 * len(labels)), TEXT_WIDTH)
    figure, axes = new_figure(
        1, len(panels), height=height, width=width, squeeze=False, sharey=True
    )
    for panel, (title, confusion) in zip(axes[0], panels.items(), strict=True):
        _draw_counts(panel, confusion.counts, labels)
        panel.set(title=plain(title), xlabel="Predicted")
    axes[0, 0].set_ylabel("Actual")
    return figure


def _draw_counts(axes: Any, counts: np.ndarray, labels: list[str]) -> None:
    size = len(labels)
    few = size <= MOST_CLASSES_WITH_COUNTS
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    edges = np.arange(size + 1) - 0.5
    axes.pcolormesh(edges, edges, shares, cmap=_SHADES, vmin=0, vmax=1, rasterized=not few)
    if few:
        for (row, column), count in np.ndenumerate(counts):
            colour = INK if count else GREY
            axes.text(column, row, f"{count:,}", ha="center", va="center", color=colour)
    ticks = range(0, size, 1 + size // 30)
    shown = [labels[tick] for tick in ticks]
    crowded = size * max(map(len, labels)) > 26
    axes.set_xticks(ticks, shown, **({"rotation": 40, "ha": "right"} if crowded else {}))
    axes.set_yticks(ticks, shown)
    axes.set_ylim(size - 0.5, -0.5)
    axes.tick_params(length=0, labelsize=9 if few else 7)
    axes.spines[:].set(visible=True, color=GREY)
