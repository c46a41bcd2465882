from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from hwlib import fit_binary, fit_network, fit_softmax
from hwlib.models.inputs.design import Design, prepare, with_shared_levels
from hwlib.models.inputs.frames import MAX_TERMS

ROWS = 120


@pytest.fixture
def table():
    random = np.random.default_rng(1)
    X = pd.DataFrame({"age": random.normal(40, 9, ROWS), "port": random.choice([*"SCQ"], ROWS)})
    return X.assign(alone=random.random(ROWS) < 0.5), pd.Series(random.choice(["no", "yes"], ROWS))


def test_text_becomes_the_indicators_that_pandas_makes(table):
    data = prepare(*table)
    assert data.design.names == ["age", "port[Q]", "port[S]", "alone"]
    dummies = pd.get_dummies(table[0], drop_first=True)[["age", "port_Q", "port_S", "alone"]]
    np.testing.assert_array_equal(data.matrix, dummies.astype(float))


def test_without_an_intercept_every_level_has_its_own(table):
    X, y = table
    assert fit_binary(X, y, intercept=False).llf == pytest.approx(fit_binary(X, y).llf)


def test_prediction_goes_by_name_for_any_rows_and_columns(table):
    X, y = table
    fit = fit_binary(X, y)
    expected = fit.predict_proba(X)
    reordered = X.assign(extra="z").iloc[:, ::-1]
    np.testing.assert_allclose(fit.predict_proba(reordered), expected)
    np.testing.assert_allclose(fit.predict_proba(X[X.port == "S"]), expected[X.port == "S"])
    for row in (X.iloc[[3]], reordered.iloc[3], X.iloc[3].to_dict(), X.iloc[3].tolist()):
        np.testing.assert_allclose(fit.predict_proba(row), expected[[3]])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda X: X.assign(port="Z"), "'port' holds 'Z'"),
        (lambda X: X.drop(columns="age"), "lacks 'age'"),
        (lambda X: X.assign(age="old"), "'age'.*'old'"),
        (lambda X: X.assign(age=np.nan), "'age' is missing"),
        (lambda X: pd.concat([X, X.age + 1], axis=1), "called 'age'"),
        (lambda X: X.iloc[0].rename({"age": "Age"}), "lacks 'age'"),
        (lambda X: X.assign(age=1j), "complex"),
        (lambda X: np.zeros((2, 5)), "5 columns"),
    ],
)
def test_predictions_that_cannot_be_made(table, change, message):
    with pytest.raises(ValueError, match=message):
        fit_binary(*table).predict(change(table[0]))


def arrow(X):
    return pytest.importorskip("pyarrow").table(X)


NAMED = {
    "nullable": lambda X: X.convert_dtypes(),
    "objects": lambda X: X.astype(object),
    "categories": lambda X: X.astype({"port": "category", "alone": "category"}),
    "decimals": lambda X: X.assign(age=X.age.map(Decimal)),
    "fractions": lambda X: X.assign(age=X.age.map(Fraction)),
    "numbered columns": lambda X: X.rename(columns={"age": 2, "port": 0, "alone": 1}),
    "dict": lambda X: X.to_dict("list"),
    "records": lambda X: X.to_dict("records"),
    "named tuples": lambda X: list(X.itertuples(index=False)),
    "structured array": lambda X: X.to_records(index=False),
    "Arrow table": arrow,
    "Arrow types": lambda X: arrow(X.astype({"port": "category"})).to_pandas(
        types_mapper=pd.ArrowDtype
    ),
}


@pytest.mark.parametrize("hold", NAMED.values(), ids=NAMED)
def test_any_container_with_names_gives_the_same_fit_and_is_matched_by_name(table, hold):
    X, y = table
    predicted = fit_binary(hold(X), y).predict_proba(hold(X.iloc[:, ::-1]))
    np.testing.assert_allclose(predicted, fit_binary(X, y).predict_proba(X))


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize("fit", [fit_binary, fit_softmax])
@pytest.mark.parametrize(
    "hold", [read_only, np.asfortranarray, np.float32, np.ndarray.tolist, np.object_]
)
def test_any_array_gives_the_same_fit(table, fit, hold):
    X, y = prepare(*table).matrix, table[1]
    assert fit(hold(X.copy()), y).llf == pytest.approx(fit(X, y).llf, rel=1e-6)


@pytest.mark.parametrize(
    "hold",
    [
        pd.Series.to_frame,
        pd.Series.convert_dtypes,
        lambda y: (y == "yes").astype("boolean"),
        lambda y: (y == "yes").astype("Int8"),
        lambda y: y.astype(pd.CategoricalDtype(["yes", "maybe", "no"])),
    ],
)
def test_any_column_of_labels_gives_the_same_fit_even_with_a_repeated_index(table, hold):
    X, y = (part.set_axis([7, 8] * (ROWS // 2)) for part in table)
    np.testing.assert_allclose(fit_binary(X, hold(y)).params, fit_binary(*table).params)


def test_one_feature_is_predicted_from_a_number_but_not_from_another_column(table):
    X, y = table
    fit = fit_binary(X.age, y)
    np.testing.assert_allclose(fit.predict_proba(X.age[0]), fit.predict_proba(X.age)[:1])
    with pytest.raises(ValueError, match="lacks 'age'"):
        fit.predict(X.alone)


def test_a_categorical_keeps_levels_that_differ_in_case(table):
    genes = pd.DataFrame({"gene": pd.Categorical(["AA", "Aa", "aa"] * 40)})
    assert fit_network(genes, table[1], hidden=2).design.names == ["gene[Aa]", "gene[aa]"]


def test_a_level_absent_from_a_split_is_kept_only_under_a_penalty(table):
    X, y = with_shared_levels(table[0]), table[1]
    kept = X.port != "Q"
    assert len(fit_binary(X[kept], y[kept], l2=0.1).predict(X)) == ROWS
    with pytest.raises(ValueError, match="'Q'"):
        fit_binary(X[kept], y[kept]).predict(X)
    assert not isinstance(table[0].port.dtype, pd.CategoricalDtype)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([f"P{i}" for i in range(ROWS)], "like an ID"),
        (pd.Categorical(range(ROWS)), "like an ID"),
        (["1", "2"] * 59 + ["3", "unknown"], "row 119 holds 'unknown'"),
        ([1.5, 2.5] * 59 + [3.5, "?"], "row 119 holds '\\?'"),
        (["1,5", "2,5"] * 60, "numbers as text"),
        ([str(20 + i % 30) for i in range(ROWS)], "numbers as text"),
        ([f"{i % 30}%" for i in range(ROWS)], "numbers as text"),
        (["a", "b", "b "] * 40, "both 'b' and 'b '"),
        (["Male", "male", "female"] * 40, "both 'Male' and 'male'"),
        ([1, 2, "2"] * 40, "both 2 and '2'"),
        (["a", "b", None] * 40, "missing or infinite in row 2"),
        (["a", "b", " "] * 40, "missing or infinite in row 2"),
        (pd.array([1, 2, None] * 40, dtype="Int64"), "missing or infinite in row 2"),
        ([1.0, np.inf] * 60, "missing or infinite in row 1"),
        ([1.0, 1e200] * 60, "rescale"),
        (pd.date_range("2020-01-01", periods=ROWS), "datetime"),
        ([1j, 2j] * 60, "complex"),
    ],
)
def test_unusable_columns_are_named(table, values, message):
    with pytest.raises(ValueError, match=f"'odd'.*{message}"):
        prepare(table[0].assign(odd=values), table[1])


@pytest.mark.parametrize("fit", [fit_binary, fit_softmax])
@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([1, 2, 3], [1, 1, 1], "only one class"),
        ([1, 2, 3], [0, 1, np.nan], "row 2"),
        ([1, 2, 3], [0, np.inf, 0], "row 1"),
        ([1, 2, 3], ["a", np.nan, "b"], "row 1"),
        ([1, 2, 3], ["a", 1, "a"], "mixes types"),
        ([1, 2, 3], ["a", "b", "b "], "strip the spaces"),
        (np.arange(9), np.linspace(0, 1, 9), "like a measurement"),
        (np.arange(40), [f"P{i}" for i in range(40)], "or an ID"),
        ({"x": pd.Series([1, 2], index=[1, 0])}, pd.Series([0, 1]), "different indexes"),
        ({"a": [1, 2], "b": [1]}, [0, 1], "differ in length"),
        ([1, 2, 3], np.eye(3), "one label for each row"),
        ([[1, 2], [3, np.nan]], [0, 1], "'x2'.*row 1"),
        (np.empty((0, 2)), [], "no rows"),
        ([1, 2, 3], [0, 1], "3 rows but y has 2"),
        ([[1, 2], [3]], [0, 1], "differ in length"),
        (np.zeros((2, 2, 2)), [0, 1], "shape"),
        (sparse.eye_array(2), [0, 1], "toarray"),
        (np.ma.masked_equal([1, 2], 2), [0, 1], "masked"),
        (pd.Series([1, 2]), pd.Series([0, 1], index=[1, 0]), "different indexes"),
        (np.arange(200), np.linspace(0, 1, 200), "limit is 100"),
        (np.zeros((2, MAX_TERMS + 1)), [0, 1], "limits are"),
        (np.broadcast_to(0.0, (10**8, 30)), [0, 1], "limits are"),
    ],
)
def test_bad_training_data_is_refused_in_one_line(fit, X, y, message):
    with pytest.raises(ValueError, match=message) as refusal:
        fit(X, y)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("fit", [fit_binary, fit_softmax])
@pytest.mark.parametrize("options", [{"l2": -1}, {"l2": np.nan}, {"optimizer": "newton"}])
def test_bad_options_are_named(table, fit, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        fit(*table, **options)


def test_a_float_array_is_not_copied():
    X = np.ones((4, 3))
    assert np.shares_memory(Design.learn(X).encode(X), X)
