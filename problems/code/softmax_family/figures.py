"""Figures for the categorical distribution as an exponential family."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from hwlib.plots.style import COLOURS, GREY, INK, LINES, BookFigure, new_figure, styled
from hwlib.solutions.softmax_family import pad, response

CLASSES: list[dict[str, Any]] = [
    {"color": COLOURS[i], "linestyle": LINES[i], "linewidth": 2} for i in range(3)
]
FEATURE = np.linspace(-3, 3, 101)
SCORES = np.c_[-2 * FEATURE - 2, 2 * FEATURE - 2]
# Where each of the three classes is certain.
CORNERS = np.array([[1, 0], [0.5, np.sqrt(3) / 2], [0, 0]])


@styled
def scores_to_probabilities() -> BookFigure:
    """Three linear scores, and the probabilities that the softmax makes of them."""
    figure, (left, right) = new_figure(1, 2, height=2.6)
    for i, look in enumerate(CLASSES):
        left.plot(FEATURE, pad(SCORES)[:, i], label=f"class {i + 1}", **look)
    thumbnail(right)
    left.set(xlabel="feature $x$", ylabel=r"score $\eta$")
    right.set(xlabel="feature $x$", ylabel=r"probability $\phi$", yticks=[0, 0.5, 1])
    figure.legend(loc="outside upper center", ncols=3)
    return figure


@styled
def response_map() -> BookFigure:
    """A grid in the plane of η, and its image in the triangle of three probabilities."""
    figure, (plane, triangle) = new_figure(1, 2, height=2.8, width_ratios=[1, 1.3])
    along = np.linspace(-4, 4, 61)
    for level in range(-3, 4):
        line = np.c_[np.full_like(along, level), along]
        for etas, look in zip((line, line[:, ::-1]), CLASSES, strict=False):
            plane.plot(*etas.T, **look | {"linewidth": 1})
            triangle.plot(*(response(etas) @ CORNERS).T, **look | {"linewidth": 1})
    plane.plot(0, 0, "o", color=INK)
    plane.set(xlabel=r"$\eta_1$", ylabel=r"$\eta_2$", aspect="equal")
    triangle.plot(*response(np.zeros(2)) @ CORNERS, "o", color=INK)
    triangle.fill(*CORNERS.T, facecolor="none", edgecolor=GREY)
    for i, (across, up) in enumerate(CORNERS, start=1):
        lift = 0.06 if up else -0.07
        triangle.text(across, up + lift, rf"$\phi_{i} = 1$", ha="center", va="center")
    triangle.set(aspect="equal", xlim=(-0.12, 1.12), ylim=(-0.12, 0.98))
    triangle.set_axis_off()
    return figure


def thumbnail(axes: Axes) -> None:
    for phi, look in zip(response(SCORES).T, CLASSES, strict=True):
        axes.plot(FEATURE, phi, **look)
