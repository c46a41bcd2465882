import numpy as np
import pandas as pd
import pytest
import sympy

from hwlib.marking.audit import audit
from hwlib.marking.judge import decimals, passes
from hwlib.marking.versions import ChapterKey
from hwlib.report import give, ledger


@pytest.mark.parametrize(
    ("given", "value"),
    [
        (np.float32(0.5), 0.5),
        (0.58, 0.57),
        (sympy.Rational(1, 2), 0.5),
        ("0.5", 0.5),
        (np.array([[0.5]]), 0.5),
        (np.array([[1], [2]]), [1.0, 2.0]),
        (pd.Series([1, 2], index=["b", "a"]), [1, 2]),
        (pd.DataFrame([[1, 2], [3, 4]]), [[1, 2], [3, 4]]),
        (sympy.Matrix([1, 2]), [1, 2]),
        ((" Logit", "CAUCHIT"), ["logit", "cauchit"]),
        (np.True_, True),
    ],
)
def test_a_right_value_passes_in_any_ordinary_form(given, value):
    record = ledger.start()
    give("x", given)
    assert passes(record.given["x"], value, 0.01)


@pytest.mark.parametrize(
    "given",
    [None, 0.511, float("nan"), float("inf"), "half", [0.5, 0.5], [], [[1], [1, 2]], {}, 10**400],
)
def test_anything_else_fails_without_an_error(given):
    assert not passes(given, 0.5, 0.01) and not passes(given, "logit", 0)


def test_a_value_rounded_to_the_decimals_asked_for_passes():
    rng = np.random.default_rng(1)
    for value, tolerance in zip(rng.normal(size=200), 10 ** rng.uniform(-8, 2, 200), strict=True):
        assert passes(round(value, decimals(value, tolerance)), value, tolerance)


def keys(tolerance, wrong_by=5.0, points=1, varied=True):
    return [
        ChapterKey(
            {"x": {"value": float(k), "tolerance": tolerance, "points": points}},
            mistakes=[{"answer": "x", "value": k + wrong_by, "feedback": "The sign."}],
            parameters={"seed": k * varied},
        )
        for k in range(20)
    ]


def test_the_audit_names_a_key_that_a_copy_or_a_mistake_passes():
    assert audit(keys(1.0)) == []  # two neighbours in nineteen
    assert "passes 19% of the time" in audit(keys(2.0))[0]
    assert audit(keys(0.1, wrong_by=0.05)) == ["x: this mistake passes: The sign."]
    assert audit(keys(9.0, points=0)) == audit(keys(2.0, varied=False)) == []


def test_a_table_serves_for_a_list_and_is_read_row_by_row():
    assert passes([[150, 12], [30, 76]], [150, 12, 30, 76], 0)
    assert not passes([[150, 30], [12, 76]], [150, 12, 30, 76], 0)
    assert not passes([150, 12, 30, 76], [[150, 12], [30, 76]], 0)
