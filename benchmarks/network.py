"""`fit_network` against scikit-learn, each with its defaults and two layers of 100 units."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import perf_counter

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.timing import row
from hwlib import fit_network, make_spirals
from hwlib.solutions.spiral_network import fresh_points

SEEDS = range(10)
HIDDEN = (100, 100)


def _peer(seed: int) -> MLPClassifier:
    return MLPClassifier(HIDDEN, random_state=seed)


FITS = {
    "hwlib": lambda X, y, seed: fit_network(X, y, hidden=HIDDEN, seed=seed),
    "raw": lambda X, y, seed: _peer(seed).fit(X, y),
    "scaled": lambda X, y, seed: make_pipeline(StandardScaler(), _peer(seed)).fit(X, y),
}


def training() -> Iterator[str]:
    yield _race("spirals", _spirals)
    yield _race("breast cancer", partial(_split, load_breast_cancer))
    yield _race("digits", partial(_split, load_digits))
    yield _race("wine", partial(_split, load_wine))
    yield _race("4 × 4 checkerboard", _checkerboard)


def _spirals(seed: int) -> list[np.ndarray]:
    (X, y), (X_test, y_test) = make_spirals(), fresh_points(50_000, 5, 0.35, seed)
    return [X, X_test, y, y_test]


def _checkerboard(seed: int) -> list[np.ndarray]:
    X = np.random.default_rng(seed).random((11_000, 2))
    y = (4 * X).astype(int).sum(axis=1) % 2
    return train_test_split(X, y, train_size=1000, random_state=seed)


def _split(load: Callable, seed: int) -> list[np.ndarray]:
    X, y = load(return_X_y=True)
    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=seed)


def _race(name: str, draw: Callable[[int], list[np.ndarray]]) -> str:
    """Medians over the seeds, of the time to fit and of the accuracy on rows held out."""
    runs: dict[str, list[tuple[float, float]]] = {method: [] for method in FITS}
    for seed in SEEDS:
        X, X_test, y, y_test = draw(seed)
        for method, fit in FITS.items():
            start = perf_counter()
            model = fit(X, y, seed)
            runs[method].append((perf_counter() - start, np.mean(model.predict(X_test) == y_test)))
    time = {method: median(seconds for seconds, _ in runs[method]) for method in FITS}
    right = {method: median(share for _, share in runs[method]) for method in FITS}
    verdict = "as accurate" if right["hwlib"] >= right["raw"] else "less accurate"
    work = f"Network, {name}: {right['hwlib']:.1%} right against {right['raw']:.1%}, {verdict}"
    scaled = f"after StandardScaler {time['scaled'] / time['hwlib']:.1f}×, {right['scaled']:.1%}"
    return row(work, time["hwlib"], "MLPClassifier", time["raw"], 2, "", scaled)
