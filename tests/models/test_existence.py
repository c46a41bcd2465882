import numpy as np
import pandas as pd
import pytest

from hwlib import SeparationError, fit_binary, fit_softmax
from hwlib.models.inputs.design import prepare
from hwlib.models.separation import existence, verdict
from hwlib.models.separation.verdict import find_separation, separation_error


@pytest.fixture
def widths(monkeypatch):
    """The number of columns in each linear program that is set up."""
    seen, program = [], verdict.MarginProgram

    def recorded(X, *rest):
        seen.append(X.shape[1])
        return program(X, *rest)

    monkeypatch.setattr(verdict, "MarginProgram", recorded)
    return seen


def noise(seed, classes=2, columns=12):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(400, columns)) * 10.0 ** rng.integers(-4, 5, columns)
    return pd.DataFrame(X).add_prefix("x"), rng.integers(classes, size=400)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(("rare", "suspects"), [("a", 2), ("c", 1)])
@pytest.mark.parametrize("seed", range(3))
def test_a_rare_level_is_refused_from_its_own_columns_in_the_same_words(
    widths, seed, rare, suspects, classes
):
    X, y = noise(seed, classes)
    X["group"] = np.resize([level for level in "abc" if level != rare], len(X))
    X.loc[np.flatnonzero(y == 1)[:3], "group"] = rare
    with pytest.raises(SeparationError) as refusal:
        fit_softmax(X, y)
    assert widths == [suspects]
    assert str(refusal.value) == str(separation_error(prepare(X, y), find_separation(X, y)))


def test_a_narrow_overlap_is_cleared_only_by_all_the_columns(widths, monkeypatch):
    monkeypatch.setattr(existence.NewtonStep, "proves_overlap", lambda *_: False)
    X, y = noise(0)
    X["rare"] = 0.0
    X.loc[np.flatnonzero(y == 1)[:3], "rare"] = 1
    X.loc[np.flatnonzero(y == 0)[0], "rare"] = 1e-8
    assert not fit_binary(X, y).separated
    assert widths == [1, 13]


@pytest.fixture
def unknowns(monkeypatch):
    """The number of unknowns in each linear program that is set up."""
    seen, program = [], verdict.MarginProgram
    monkeypatch.setattr(verdict, "MarginProgram", lambda *a: seen.append(a[2].max()) or program(*a))
    return seen


@pytest.mark.parametrize("rare", [-1, 26], ids=["first", "last"])
def test_a_rare_class_among_many_is_refused_by_a_small_program(simulate, unknowns, rare):
    X, y = simulate(3000, 30, classes=26)
    y[:2] = rare
    with pytest.raises(SeparationError, match=f"Class {rare} is separated from the others"):
        fit_softmax(X, y)
    assert unknowns == [26 + 30]  # the intercepts, and one weight for each column


def test_two_groups_of_classes_are_told_apart_by_a_small_program(simulate, unknowns):
    X, y = simulate(800, 6, classes=5)
    with pytest.raises(SeparationError, match="partly separated"):
        fit_softmax(X, y + 5 * (X.sum(axis=1) > 6))
    assert unknowns == [9 + 6]


@pytest.mark.parametrize("shape", [(300, 3, 2), (300, 3, 4), (9000, 3, 2), (1200, 120, 2)])
def test_ordinary_overlap_needs_no_program(simulate, unknowns, shape):
    assert fit_softmax(*simulate(*shape)).converged and not unknowns
