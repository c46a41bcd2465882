"""The chapter's cells and claims, run on the awkward tables that an instructor may bring."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from hwlib.publish.execute.run import run_directly
from hwlib.publish.source.book import Book

rng = np.random.default_rng(0)
a, b = rng.normal(size=(2, 60))
noisy = (a + rng.normal(size=60) > 0).astype(int)

TABLES = {
    "separable": ({"x": [-2, -1, 1, 2], "y": [0, 0, 1, 1]}, "leaves the intercept alone"),
    "no signal": ({"x": [0, 0, 1, 1] * 5, "y": [0, 1] * 10}, "start is already the minimum"),
    "collinear": ({"a": a, "b": b, "c": a - b, "y": noisy}, "We leave out c, because it is a"),
    "many classes": (
        {"a": a, "$b$": np.where(b > 0, "<u>", "v"), "y": rng.choice(["p", "q", "@r"], 60)},
        r"\$b\$",
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_every_claim_holds_and_the_text_follows_the_table(name, tmp_path, monkeypatch):
    columns, expected = TABLES[name]
    pd.DataFrame(columns).to_csv(tmp_path / "mine.csv", index=False)
    monkeypatch.chdir(Path(__file__).parents[2])
    book = Book.find()
    values = {"data": str(tmp_path / "mine.csv"), "target": "y"}
    run = run_directly(book.root, book.chapter("logistic-newton"), values)
    prose = " ".join(block.text for block in run.chapter.blocks if block.kind != "cell")
    assert expected in prose
    assert "forest data" not in prose
    assert any("finite differences" in claim for claim in run.claims)
    assert set(run.attachments) == {"logistic-train.csv", "logistic-test.csv"}


def test_two_students_share_no_continuous_answer(tmp_path, monkeypatch):
    pd.DataFrame({"a": a, "b": b, "y": noisy}).to_csv(tmp_path / "mine.csv", index=False)
    monkeypatch.chdir(Path(__file__).parents[2])
    book = Book.find()
    values = {"data": str(tmp_path / "mine.csv"), "target": "y", "redraw": "yes"}
    first, second = (
        run_directly(book.root, book.chapter("logistic-newton"), values | {"seed": seed}).answers
        for seed in (1, 2)
    )
    continuous = [name for name in first if isinstance(first[name]["value"], float)]
    assert len(continuous) == 3
    for name in continuous:
        assert abs(first[name]["value"] - second[name]["value"]) > first[name]["tolerance"]
