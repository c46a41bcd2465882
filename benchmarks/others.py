"""Shapes of input that the main races leave out, and how time grows with rows."""

import contextlib
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from benchmarks.fits import logit_race, softmax_race
from benchmarks.inputs import table, table_with_categories
from benchmarks.timing import duration, in_turns, race
from hwlib import SeparationError, find_area, fit_binary, fit_softmax, get_position
from hwlib.data import load_dataset

unpenalised = partial(LogisticRegression, C=np.inf, solver="newton-cholesky", tol=1e-10)


def other_calls() -> Iterator[str]:
    X, y = table(10**5, 20)
    frame = pd.DataFrame(X).add_prefix("x")
    yield logit_race("Logit, DataFrame, 100,000 × 20", frame, y)
    for kind, correlation in [("independent", 0.0), ("correlated", 0.9)]:
        yield logit_race(f"Logit, 2,000 × 300, {kind}", *table(2000, 300, correlation=correlation))
    categories = table_with_categories(150_000, levels=50, columns=6)
    yield logit_race("Logit, 150,000 rows, 50 categories, most of them rare", *categories)
    yield softmax_race("Softmax, 20,000 × 20, 20 classes", *table(20_000, 20, classes=20), 0.0)

    ours, theirs = fit_binary(X, y), unpenalised().fit(X, y)
    for method in ("predict", "predict_proba"):
        calls = [partial(getattr(fit, method), X) for fit in (ours, theirs)]
        yield race(f"`{method}`, 100,000 × 20", calls[0], {"scikit-learn": calls[1]}, 1e-6)

    yield _separated_race("Separable, 100,000 × 20", X, X.sum(axis=1) > 0)
    for shape in (2000, 300), (10**6, 30):
        marked, labels = table(*shape)
        marked[:, -1] = 0
        marked[np.flatnonzero(labels)[:7], -1] = 1
        work = "Separated by one rare category, {:,} × {}".format(*shape)
        yield _separated_race(work, marked, labels)

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "large.csv")
        frame.round(4).assign(y=y).to_csv(file, index=False)
        read = {"pandas": lambda: pd.read_csv(file).drop(columns="y")}
        yield race(
            "Read a CSV, 100,000 × 21", lambda: load_dataset(str(file), target="y").X, read, 1e-12
        )


def _separated_race(work: str, X: np.ndarray, y: np.ndarray) -> str:
    def refuse() -> bool:
        with contextlib.suppress(SeparationError):
            return not fit_binary(X, y)
        return True

    def answer_anyway() -> bool:
        return bool(unpenalised().fit(X, y))

    return race(work, refuse, {"newton-cholesky": answer_anyway}, 0)


def scaling() -> Iterator[str]:
    yield "| Work | n | 10 n | Ratio (12 at most) |\n|---|--:|--:|--:|"
    distances = [453.2136, 288.8427, 418.3106]
    for work, rows, call_for in [
        ("Logit, n = 10⁵, 30 columns", 10**5, lambda n: partial(fit_binary, *table(n, 30))),
        ("Softmax, n = 50,000", 50_000, lambda n: partial(fit_softmax, *table(n, 28, classes=4))),
        (
            "`get_position`, n = 10⁵",
            10**5,
            lambda n: partial(get_position, np.tile(distances, (n, 1))),
        ),
        ("`find_area`, n = 10⁷", 10**7, lambda n: partial(find_area, n)),
    ]:
        small, large = in_turns({"n": call_for(rows), "10 n": call_for(10 * rows)}).values()
        yield f"| {work} | {duration(small)} | {duration(large)} | {large / small:.1f} |"
