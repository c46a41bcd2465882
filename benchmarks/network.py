"""Network training against scikit-learn, for the same steps in the same precision."""

from collections.abc import Iterator

import numpy as np
from sklearn.neural_network import MLPClassifier

from benchmarks.timing import race
from hwlib import SGD, GradientDescent, fit_network, make_spirals

STEP = 0.1


def training() -> Iterator[str]:
    X, y = make_spirals()
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    for precision in ("float32", "float64"):
        yield from _races(X.astype(precision), y)


def _races(X: np.ndarray, y: np.ndarray) -> Iterator[str]:
    for work, batch, epochs, optimizer in [
        ("1,500 full-batch steps", len(X), 1500, GradientDescent(step=STEP, max_iter=1500, tol=0)),
        ("200 epochs, batches of 32", 32, 200, SGD(batch_size=32, step=STEP, epochs=200, tol=0)),
    ]:
        peer = MLPClassifier(
            (100, 100),
            solver="sgd",
            alpha=0,
            batch_size=batch,
            learning_rate_init=STEP,
            momentum=0,
            max_iter=epochs,
            n_iter_no_change=epochs,
            shuffle=batch < len(X),
            random_state=0,
        )
        # The two start from different random weights, so it is their accuracies that must agree.
        # With a constant step, the accuracy of SGD wanders by a few points from epoch to epoch.
        yield race(
            f"Network 2-100-100-5, {work}, {X.dtype}",
            lambda method=optimizer: (fit_network(X, y, optimizer=method).predict(X) == y).mean(),
            {"MLPClassifier": lambda peer=peer: peer.fit(X, y).score(X, y)},
            within=0.05,
            target=2,
        )
