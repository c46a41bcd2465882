"""Figures of the valley, and of the paths down it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from hwlib.plots.style import (
    COLOURS,
    GREEN,
    GREY,
    INK,
    MARKERS,
    PURPLE,
    SKY,
    BookFigure,
    new_figure,
    styled,
)
from hwlib.solutions.condition_number import condition_number, eigenvalues, hessian
from problems.code.condition_number.experiments import (
    START,
    Q,
    descent_path,
    distances,
    momentum_path,
    steps_to_arrive,
)

EPSILONS = (1, 0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.03, 0.02, 0.01)
HAND_EPSILON = 0.2
SHORT_STEP = 0.2
REACH = 2.5
STEPS_SHOWN = 150
CLOSE_UP = {"xticks": [-2, -1, 0], "yticks": [0, 1, 2], "xlim": (-2.5, 0.7), "ylim": (-0.7, 2.5)}

NEWTON: dict[str, Any] = {"color": COLOURS[0], "marker": MARKERS[0]}
DESCENT: dict[str, Any] = {"color": COLOURS[1], "marker": MARKERS[1], "markersize": 3}
MOMENTUM: dict[str, Any] = {"color": INK, "marker": MARKERS[3], "markersize": 2.5}
DIRECTIONS: dict[str, dict[str, Any]] = {
    "along the floor": {"color": PURPLE, "linestyle": "-", "linewidth": 2.2},
    "across the valley": {"color": GREEN, "linestyle": "--", "linewidth": 1.8},
}
DEPTH = LinearSegmentedColormap.from_list("depth", [(SKY, 0.55), (SKY, 0.0)])


@styled
def valley(epsilon: float) -> BookFigure:
    """Gradient descent on the contours, beside the share of its distance that is left."""
    figure, left, right = _slider_frame(height=3.1, width_ratios=[1.25, 1])
    path = descent_path(epsilon, 1000)
    steps = steps_to_arrive(path)
    _contours(left, epsilon)
    _path(left, path[: steps + 1], DESCENT | {"markersize": 2, "linewidth": 0.7})
    for name, point in ("start", START), ("minimum", (0, 0)):
        left.annotate(name, point, (0, -16), textcoords="offset points", ha="center")
    left.set(**CLOSE_UP)
    left.set_title(rf"$\varepsilon = {epsilon:g}$")
    for other in EPSILONS:
        right.plot(distances(descent_path(other, STEPS_SHOWN)), color=GREY, linewidth=0.5)
    right.plot(distances(path)[: steps + 1], color=DESCENT["color"], linewidth=2.5)
    if steps <= STEPS_SHOWN:
        right.plot(steps, 0, **DESCENT | {"markersize": 8}, clip_on=False, zorder=3)
    right.set(xlim=(0, STEPS_SHOWN), ylim=(0, 1), xlabel="step", ylabel="distance left")
    right.set_yticks([0, 0.5, 1], ["0", "½", "all"])
    right.set_title(f"arrives in {steps} step{'s' * (steps > 1)}")
    return figure


@styled
def directions() -> BookFigure:
    """The two eigenvectors on the contours, and the height of f along each."""
    figure, (left, right) = new_figure(1, 2, height=2.9)
    _contours(left, HAND_EPSILON)
    z = np.linspace(-2.6, 2.6, 61)
    for j, (name, look) in enumerate(DIRECTIONS.items()):
        left.plot(*np.outer(Q[:, j], z), **look)
        left.text(*Q[:, j] * 2.95, f"$q_{j + 1}$", ha="center", va="center")
        right.plot(z, eigenvalues(HAND_EPSILON)[j] * z**2 / 2, label=name, **look)
    right.set(xlabel="distance from the minimum", ylabel="height $f$", ylim=(0, 4))
    figure.legend(loc="outside upper center", ncols=2)
    return figure


@styled
def kappa_against_epsilon() -> BookFigure:
    figure, axes = new_figure(height=2.3)
    epsilon = np.arange(-400, 1201) / 400
    axes.semilogy(epsilon, [condition_number(e) for e in epsilon], color=INK)
    axes.axvspan(0, 2, color=SKY, alpha=0.2, linewidth=0)
    for middle, shape in (-0.55, "saddle"), (1, "one minimum"), (2.55, "saddle"):
        axes.text(middle, 100, shape, ha="center")
    axes.set(xlabel=r"$\varepsilon$", ylabel=r"$\kappa$", xlim=(-1, 3), ylim=(0.8, 400))
    axes.set_xticks(range(-1, 4))
    axes.set_yticks([1, 10, 100], ["1", "10", "100"])
    return figure


@styled
def bad_steps() -> BookFigure:
    """Twelve steps that are too short, and twelve that are too long."""
    figure, panels = new_figure(1, 2, height=2.8)
    for axes, alpha, fault in zip(panels, (SHORT_STEP, 1.17), ("short", "long"), strict=True):
        _contours(axes, HAND_EPSILON)
        _path(axes, descent_path(HAND_EPSILON, 12, alpha), DESCENT)
        axes.set_title(rf"too {fault}: $\alpha = {alpha}$")
    return figure


@styled
def crawl() -> BookFigure:
    """Short steps in the valley's own axes, beside each axis's part of f."""
    figure, (left, right) = new_figure(1, 2, height=2.8)
    z = descent_path(HAND_EPSILON, 30, SHORT_STEP) @ Q
    _contours(left, HAND_EPSILON, Q)
    _path(left, z, DESCENT)
    left.set(xlabel="$z_1$", ylabel="$z_2$", xlim=(-2.5, 0.7), ylim=(-1.6, 1.6))
    left.set(xticks=[-2, -1, 0], yticks=[-1, 0, 1])
    terms = eigenvalues(HAND_EPSILON) * z**2 / 2
    for term, (name, look) in zip(terms.T, DIRECTIONS.items(), strict=True):
        right.plot(term, label=name, **look)
    right.plot(terms.sum(axis=1), label="their sum, $f$", linewidth=0.9, **DESCENT)
    right.set(xlabel="step", ylabel="height", xlim=(0, 30), ylim=(0, 1))
    right.legend()
    return figure


@styled
def step_size(alpha: float) -> BookFigure:
    """Each rotated coordinate step by step, beside the factor that shrinks it."""
    figure, left, right = _slider_frame()
    z = descent_path(HAND_EPSILON, 20, alpha) @ Q
    alphas = np.linspace(0, 1.25, 226)
    for j, (name, look) in enumerate(DIRECTIONS.items()):
        curvature = eigenvalues(HAND_EPSILON)[j]
        left.plot(z[:, j] / z[0, j], label=name, **look)
        right.plot(alphas, abs(1 - alphas * curvature), **look)
        factor = abs(1 - alpha * curvature)
        right.plot(alpha, factor, "o", color=look["color"], markersize=10 - 4 * j)
    left.axhline(0, color=GREY, linewidth=0.6)
    left.set(xlabel="step", ylabel="share left", xlim=(0, 20), ylim=(-1.5, 1.5), yticks=[-1, 0, 1])
    right.axhspan(1, 1.3, color=GREY, alpha=0.2, linewidth=0)
    right.text(0.05, 1.15, "diverges", va="center")
    right.axvline(alpha, color=INK, linewidth=0.8)
    right.set(xlabel=r"step size $\alpha$", ylabel=r"$|1 - \alpha\lambda|$")
    right.set(xlim=(0, 1.25), ylim=(0, 1.3), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    figure.legend(loc="upper center", ncols=2, borderaxespad=0)
    return figure


@styled
def race(epsilon: float) -> BookFigure:
    """Gradient descent, momentum and Newton's method, from one start."""
    figure, left, right = _slider_frame()
    _contours(left, epsilon)
    left.set(**CLOSE_UP)
    runs = {
        "gradient descent": (descent_path(epsilon, 60), DESCENT),
        "momentum": (momentum_path(epsilon, 60), MOMENTUM),
    }
    for name, (path, look) in runs.items():
        _path(left, path[:16], look | {"label": name})
        right.semilogy(distances(path), markevery=5, **look)
    _path(left, np.array([START, [0, 0]]), NEWTON | {"label": "Newton", "linewidth": 2})
    right.set(xlabel="step", ylabel="distance left", ylim=(1e-6, 5), yticks=[1e-6, 1e-3, 1])
    right.text(60, 1.2, rf"$\varepsilon = {epsilon:g}$", ha="right")
    figure.legend(loc="upper center", ncols=3, borderaxespad=0)
    return figure


def thumbnail(axes: Axes) -> None:
    _contours(axes, 0.1)
    axes.plot(*descent_path(0.1, 30).T, color=DESCENT["color"], linewidth=1.2)
    axes.set(xlabel="", ylabel="", xticks=[], yticks=[])


def _slider_frame(height: float = 2.8, **grid: Any) -> tuple[BookFigure, Any, Any]:
    """Two panels that stay in place from frame to frame."""
    figure, (left, right) = new_figure(1, 2, height=height, **grid)
    figure.set_layout_engine(None)
    figure.subplots_adjust(left=0.1, right=0.96, bottom=0.19, top=0.88, wspace=0.34)
    return figure, left, right


def _contours(axes: Any, epsilon: float, basis: np.ndarray | None = None) -> None:
    grid = np.linspace(-REACH, REACH, 81)
    x = np.stack(np.meshgrid(grid, grid), axis=-1)
    if basis is not None:
        x = x @ basis.T
    # Even levels of √(2f) cross each axis of the valley at even distances.
    height, levels = np.sqrt(np.sum(x @ hessian(epsilon) * x, axis=-1)), np.arange(0, 5.1, 0.4)
    axes.contourf(grid, grid, height, levels, cmap=DEPTH, rasterized=True)
    axes.contour(grid, grid, height, levels[1:], colors=GREY, linewidths=0.4)
    axes.plot(0, 0, "+", color=INK, markersize=9, zorder=4)
    axes.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), aspect="equal")
    axes.set(xlabel="$x_1$", ylabel="$x_2$", xticks=[-2, 0, 2], yticks=[-2, 0, 2])


def _path(axes: Any, path: np.ndarray, look: dict[str, Any]) -> None:
    axes.plot(*path.T, **{"linewidth": 0.9} | look)
    axes.plot(*path[0], "o", color=INK, markersize=5)
