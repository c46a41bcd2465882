"""The rows that the forest chapters set, and the tables that report their models."""

import numpy as np
import pandas as pd
import pytest

from hwlib.data import load_dataset
from problems.code.descent_methods.given import check_updates
from problems.code.forest import given
from problems.code.forest.tables import coefficients


@pytest.fixture
def load(tmp_path):
    def load(columns, test=None):
        pd.DataFrame(columns).to_csv(tmp_path / "train.csv", index=False)
        if test is None:
            return load_dataset(tmp_path / "train.csv", target="label")
        pd.DataFrame(test).to_csv(tmp_path / "test.csv", index=False)
        return load_dataset(tmp_path / "train.csv", target="label", test=tmp_path / "test.csv")

    return load


def rows(labels):
    return {"x": np.linspace(0.1, 0.9, len(labels)), "label": list(labels)}


def test_a_redrawn_division_keeps_its_sizes_and_follows_the_seed(load):
    dataset = load(rows("ab" * 6), rows("ab" * 10))
    assert not given.divide(dataset, 1).drawn
    first, second = (given.divide(dataset, seed, redraw=True).split for seed in (1, 2))
    assert len(first.train) == len(second.train) == 12 and set(first.train) != set(second.train)


def test_a_class_with_no_training_row_comes_last_and_is_named(load):
    sample = given.divide(load(rows("bcbc"), rows("abc")), 1)
    assert sample.class_names == ["b", "c", "a"] and sample.test[1].tolist() == [2, 0, 1]
    assert "leaves out a, for want of training rows" in given.introduce(sample)


def test_a_file_holds_numbers_under_distinct_headings(load):
    columns = {"Y": np.arange(8) / 2, "fold": list("ppqq" * 2), "label": list("ab" * 4)}
    sample = given.divide(load(columns), 1)
    frame = sample.frame(np.arange(8), np.arange(8))
    assert list(frame) == ["y_", "fold", "Y", "fold: q"]
    assert frame.iloc[2].tolist() == [0, 2, 1, 1]


def test_training_rows_that_cannot_be_fitted_are_refused(load):
    with pytest.raises(ValueError, match="Every training row is of the class 'a'"):
        given.divide(load(rows("aaa"), rows("ab")), 1)
    with pytest.raises(ValueError, match="No feature varies"):
        given.divide(load({"x": [0.5] * 4, "label": list("abab")}, rows("ab")), 1)


def test_too_much_work_is_refused(load, monkeypatch):
    dataset = load(rows("abc" * 4))
    monkeypatch.setattr(given, "MAX_ROWS_TIMES_COEFFICIENTS", 40)
    with pytest.raises(ValueError, match=r"12 rows, and with 4 coefficients .* limit is 10\."):
        given.divide(dataset, 1)
    monkeypatch.setattr(given, "MAX_COEFFICIENTS", 3)
    with pytest.raises(ValueError, match="would have 4 coefficients"):
        given.divide(dataset, 1)
    with pytest.raises(ValueError, match="3,000,000 updates"):
        check_updates(2000, [1, 2], 1000)


@pytest.mark.parametrize(("classes", "tables"), [(2, 1), (4, 1), (6, 3), (13, 4)])
def test_every_coefficient_is_reported_under_its_class(load, classes, tables):
    sample = given.divide(load(rows("abcdefghijklm"[:classes] * 4)), 1)
    thetas = np.arange(3 * 2 * (classes - 1), dtype=float).reshape(3, -1)
    parts = coefficients(sample, dict(zip("PQR", thetas, strict=True))).split("\n\n")
    columns = {}
    for part in parts:
        header, _, *body = (line.strip("| ").split(" | ")[1:] for line in part.splitlines())
        columns |= dict(zip(header, np.array(body, dtype=float).T.tolist(), strict=True))
    assert len(parts) == tables and len(columns) == 3 * (classes - 1)
    assert columns["b, Q"] == thetas[1, :2].tolist()
