"""Figures that compare the logit with the cauchit."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from hwlib.plots.style import BLUE, GREY, INK, VERMILION, BookFigure, new_figure, styled
from hwlib.solutions.cauchit_titanic import nll
from problems.code.cauchit_titanic.examples import LINKS, clean_sample, fit_with_outlier, two_peaks
from problems.code.cauchit_titanic.splits import Study

LOOKS: dict[str, dict[str, Any]] = {
    "logit": {"color": BLUE, "linestyle": "-", "linewidth": 2},
    "cauchit": {"color": VERMILION, "linestyle": "--", "linewidth": 2},
}


@styled
def outlier(position: float) -> BookFigure:
    """Both curves, fitted with one outcome of 0 added at `position`."""
    figure, axes = new_figure(height=2.4)
    x = np.linspace(-4, 21, 400)
    for link, (F, _) in LINKS.items():
        intercept, slope = fit_with_outlier(link, position)
        axes.plot(x, F(intercept + slope * x), label=link, **LOOKS[link])
    axes.plot(*clean_sample(), "|", color=INK, markersize=8)
    axes.plot(position, 0, "X", color=INK, markersize=10, label="the odd row")
    axes.set(xlim=(-4, 21), ylim=(-0.07, 1.07), xlabel="$x$", ylabel="$P(y = 1)$")
    axes.set_yticks([0, 0.5, 1])
    figure.legend(loc="outside upper center", ncols=3)
    return figure


@styled
def curves_and_losses() -> BookFigure:
    """Each CDF, and the loss of a row with y = 1 against its score."""
    figure, (left, right) = new_figure(1, 2, height=2.5)
    t = np.linspace(-10, 10, 201)
    for link, (F, _) in LINKS.items():
        left.plot(t, F(t), label=link, **LOOKS[link])
        right.plot(t, -np.log(F(t)), **LOOKS[link])
    left.set(xlabel="score $t$", ylabel="$F(t)$")
    right.set(xlabel="score $t$", ylabel=r"loss $-\log F(t)$")
    figure.legend(loc="outside upper center", ncols=2)
    return figure


@styled
def likelihood_peaks(from_zero: np.ndarray, best: np.ndarray) -> BookFigure:
    """Contours of the cauchit log-likelihood of `two_peaks`, with two points marked."""
    X, y = two_peaks()
    slopes, intercepts = np.linspace(-1, 7, 121), np.linspace(-1.6, 2, 41)
    height = [[-nll(np.array([a, b]), X, y) for b in slopes] for a in intercepts]
    figure, axes = new_figure(height=2.9)
    levels = [-14, -13, -12, -11.5, -11.1, -10.7, -10.4, -10.2]
    lines = axes.contour(
        slopes, intercepts, height, levels, colors=GREY, linestyles="-", linewidths=0.8
    )
    axes.clabel(lines, levels[1::2])
    axes.plot(*from_zero[::-1], "s", color=INK, markersize=7, label="BFGS from zero")
    axes.plot(*best[::-1], "*", color=VERMILION, markersize=13, label="best of several starts")
    axes.set(xlabel="slope", ylabel="intercept")
    figure.legend(loc="outside upper center", ncols=2)
    return figure


@styled
def leads(study: Study) -> BookFigure:
    """A histogram of the cauchit's lead, coloured by the winner."""
    figure, axes = new_figure(height=2.4)
    if study.varies:
        row = 100 / study.test_size
        # Leads are whole numbers of rows, so each bar covers equally many of them.
        width = row * (1 + np.ptp(study.leads) // (40 * row))
        bars, heights = np.unique(
            np.sign(study.leads) * np.ceil(abs(study.leads) / width - 1e-9), return_counts=True
        )
        for sign, colour, label in (
            (-1, BLUE, "logit ahead"),
            (0, GREY, "level"),
            (1, VERMILION, "cauchit ahead"),
        ):
            if (side := np.sign(bars) == sign).any():
                axes.bar(width * bars[side], heights[side], 0.88 * width, color=colour, label=label)
        figure.legend(loc="outside upper center", ncols=3)
    axes.set(xlabel="the cauchit's lead in accuracy (percentage points)", ylabel="splits")
    axes.yaxis.get_major_locator().set_params(integer=True)
    return figure


def thumbnail(axes: Axes) -> None:
    t = np.linspace(-7, 7, 100)
    for link, (F, _) in LINKS.items():
        axes.plot(t, F(t), **LOOKS[link])
    axes.hlines([0, 1], -7, 7, color=GREY, linewidth=0.5)
