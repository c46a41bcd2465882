"""The figures of the chapter on logistic regression."""

import re
from collections.abc import Mapping, Sequence
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from hwlib.plots.style import COLOURS, GREY, INK, LINES, MARKERS, new_figure, plain, styled
from hwlib.solutions.logistic_newton import design, fit, loss
from hwlib.solutions.xor_network import sigmoid
from problems.code.forest.given import Sample
from problems.code.logistic_newton import four_rows

NEWTON, CLASS_COLOURS = COLOURS[0], (COLOURS[3], COLOURS[4])
WIDTH = 5.2
MOST_MARKS = 1_000


@styled
def one_feature(sample: Sample, column: int) -> Figure:
    """The classes against one feature, and the curve as Newton's method fits it."""
    raw = sample.raw[:, [column]]
    path, grid = fit(design(raw, raw), sample.y), raw.mean() + raw.std() * np.linspace(-2, 2, 300)
    figure, axes = new_figure(height=2.6, width=WIDTH)
    _draw_rows(axes, raw[:, 0].clip(grid[0], grid[-1]), sample.y)
    curves = {"start": (path[0], ":"), "one step": (path[1], "--"), "the fit": (path[-1], "-")}
    for label, (theta, line) in curves.items():
        axes.plot(grid, sigmoid(design(grid[:, None], raw) @ theta), line, c=NEWTON, label=label)
    name = plain(sample.terms[column])
    is_band = sample.dataset.as_published and re.fullmatch(r"(p\d_)?b\d", sample.terms[column])
    axes.set(xlabel=f"Brightness in band {name}" if is_band else name, ylabel="Probability")
    _name_classes(axes, sample.class_names)
    figure.legend(loc="outside upper center", ncols=3)
    return figure


@styled
def classifier(eta: np.ndarray, sample: Sample) -> Figure:
    """Every row at its score, cut off at ±10, with the sigmoid and the boundary."""
    figure, axes = new_figure(height=2.4, width=WIDTH)
    grid = np.linspace(-10, 10, 200)
    _draw_rows(axes, eta.clip(-10, 10), sample.y)
    axes.plot(grid, sigmoid(grid), color=NEWTON)
    axes.axvline(0, color=GREY, linestyle="--", linewidth=1)
    axes.set(xlabel=r"Score $\eta$", ylabel="Probability", xticks=range(-10, 11, 5))
    _name_classes(axes, sample.class_names)
    return figure


@styled
def parabola() -> Figure:
    """The loss of the four rows, the parabola that matches it at 0, and the first step."""
    figure, axes = new_figure(height=2.5, width=WIDTH)
    grid, zero = np.linspace(-1, 3.2, 200), np.zeros(1)
    (g,), ((H,),) = four_rows.derivatives(zero)
    model = np.polynomial.Polynomial([four_rows.f(zero), g, H / 2])
    axes.plot(grid, four_rows.heights(grid), color=INK, label="the loss $f$")
    axes.plot(grid, model(grid), "--", color=NEWTON, label="its parabola at 0")
    for label, b in {"start": 0, "first step": -g / H}.items():
        axes.plot(b, model(b), "o", color=NEWTON, markersize=6)
        axes.annotate(label, (b, model(b)), (3, 10), textcoords="offset points", ha="center")
    axes.set(xlabel="Intercept $b$", ylabel="Mean loss", ylim=(0.5, 1.1))
    axes.legend(loc="upper center")
    return figure


@styled
def penalty() -> Figure:
    """The loss of two separable rows against their one weight, without and with a penalty."""
    X, y, grid = np.array([[1, -1], [1, 1]]), np.array([0, 1]), np.linspace(0, 6, 200)
    figure, axes = new_figure(height=2.4, width=WIDTH)
    bare, charged = ([loss(np.array([0, w]), X, y, l2) for w in grid] for l2 in (0, 0.05))
    best = fit(X, y, 0.05)[-1]
    axes.plot(grid, charged, color=NEWTON, label="λ = 0.05: one minimum")
    axes.plot(grid, bare, "--", color=INK, label="λ = 0: downhill for ever")
    axes.plot(best[1], loss(best, X, y, 0.05), "o", color=NEWTON, markersize=6)
    axes.set(xlabel="Weight $w$", ylabel="Objective", ylim=(-0.02, 1))
    axes.legend(loc="upper center")
    return figure


@styled
def convergence(gradient_norms: Mapping[str, Sequence[float]]) -> Figure:
    """The length of the gradient at each step of each fit, down to 10⁻¹⁵."""
    figure, axes = new_figure(height=2.5, width=WIDTH)
    for (label, norms), line in zip(gradient_norms.items(), LINES, strict=False):
        axes.semilogy(np.maximum(norms, 1e-15), line, marker="o", color=NEWTON, label=label)
    axes.set(xlabel="Newton step", ylabel=r"$\|g\|$")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend()
    return figure


def thumbnail(axes: Axes) -> None:
    """Two classes, and the curve between them."""
    random, grid = np.random.default_rng(1), np.linspace(-3, 3, 100)
    x = random.uniform(-3, 3, 60)
    _draw_rows(axes, x, random.random(60) < sigmoid(2 * x))
    axes.plot(grid, sigmoid(2 * grid), color=NEWTON)


def _draw_rows(axes: Axes, x: np.ndarray, y: np.ndarray) -> None:
    """Class 0 just below a height of 0 and class 1 just above 1, spread out to be seen."""
    random = np.random.default_rng(0)
    shown = random.permutation(len(x))[:MOST_MARKS]
    for k, colour in enumerate(CLASS_COLOURS):
        marks = x[shown][y[shown] == k]
        heights = k + (2 * k - 1) * random.uniform(0.03, 0.17, len(marks))
        axes.scatter(marks, heights, 9, colour, marker=MARKERS[k], linewidths=0, rasterized=True)


def _name_classes(axes: Axes, names: Sequence[str]) -> None:
    axes.set(yticks=[0, 0.5, 1], ylim=(-0.22, 1.22))
    right = axes.secondary_yaxis("right")
    right.set_yticks([-0.1, 1.1], [fill(plain(name, 24), 13) for name in names])
    right.tick_params(length=0)
    right.spines[:].set_visible(False)
