import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_validate as peer_cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from hwlib import evaluation as ev
from hwlib import fit_binary
from hwlib.plots.evaluation import confusion_figure

labels = st.lists(st.sampled_from("abcd"), min_size=6, max_size=60).map(np.array)
quick = settings(derandomize=True, deadline=None, max_examples=50)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_r_split_is_rs():
    # R 4.2.2: set.seed(1); head(sample(891, 623), 5)
    train, test = ev.r_split(891, 0.7, seed=1)
    assert (train[:5] + 1).tolist() == [836, 679, 129, 509, 471]
    assert (len(train), sorted([*train, *test])) == (623, list(range(891)))
    assert len(ev.r_split(90, 0.7).train) == 63


@quick
@given(labels, st.floats(0.2, 0.8), st.integers(0, 99))
def test_a_stratified_split_keeps_proportions_whatever_the_names(y, share, seed):
    train, test = ev.stratified_split(y, share, seed)
    assert sorted([*train, *test]) == list(range(len(y)))
    for label in set(y):
        assert abs((y[train] == label).sum() - len(train) * (y == label).mean()) < 1
    renamed = [-ord(label) for label in y]
    assert ev.stratified_split(renamed, share, seed).train.tolist() == train.tolist()


@quick
@given(labels, st.integers(2, 6))
def test_folds_test_each_row_once_and_share_out_each_class(y, folds):
    splits = ev.stratified_folds(y, folds)
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(len(y)))
    assert all(sorted([*train, *test]) == list(range(len(y))) for train, test in splits)
    for label in set(y):
        assert np.ptp([(y[test] == label).sum() for _, test in splits]) <= 1


def test_the_standardiser_matches_scikit_learn(rng):
    train, test = (np.c_[rng.normal(5, 3, (n, 2)), np.full(n, 14.62)] for n in (1000, 5))
    expected = StandardScaler().fit(train).transform(test)
    np.testing.assert_allclose(ev.Standardiser.fit(train)(test), expected, atol=1e-10)


def test_the_standardiser_goes_by_name_and_keeps_categories():
    frame = pd.DataFrame({"a": [0, 2], "g": pd.Categorical(["u", "v"]), "b": [30.0, 10.0]})
    scaled = ev.Standardiser.fit(frame)(frame[["b", "g", "a"]])
    assert scaled.to_dict("list") == {"b": [1, -1], "g": ["u", "v"], "a": [-1, 1]}
    assert frame["a"].tolist() == [0, 2]


def test_cross_validation_matches_a_scikit_learn_pipeline(rng):
    X, y = rng.normal(size=(90, 3)) * [1, 100, 0.01], rng.choice(["a", "b", "c"], 90)

    def fit(X, y):
        model = LogisticRegression(C=0.1).fit(X, y)
        model.classes = model.classes_
        return model

    ours = ev.cross_validate(fit, X, y, folds=3, repeats=2, seed=4)
    theirs = peer_cross_validate(
        make_pipeline(StandardScaler(), LogisticRegression(C=0.1)),
        X,
        y,
        cv=ev.stratified_folds(y, 3, 2, seed=4),
        scoring=["accuracy", "neg_log_loss"],
    )
    np.testing.assert_allclose(ours.accuracies, theirs["test_accuracy"])
    assert ours.log_loss == pytest.approx(-theirs["test_neg_log_loss"].mean())
    assert (ours.fitted, ours.failed) == (6, 0)


def test_folds_that_a_rare_category_spoils_are_counted(rng):
    group = pd.Categorical(["rare"] * 2 + ["usual"] * 98)
    X, y = pd.DataFrame({"x": rng.normal(size=100), "g": group}), np.arange(100) % 2
    result = ev.cross_validate(fit_binary, X, y, folds=5)
    spoilt = sum(test[0] < 2 for _, test in ev.stratified_folds(y, 5))
    assert (result.failed, result.fitted) == (spoilt, 5 - spoilt)


def test_no_fitted_fold_gives_no_score():
    result = ev.cross_validate(fit_binary, np.arange(20.0)[:, None], np.arange(20) > 9)
    assert result.failed == 5
    assert np.isnan(result.accuracy)


def test_scores_match_scikit_learn(rng):
    probabilities, actual = rng.dirichlet([1, 1, 1], 200), rng.integers(3, size=200)
    predicted = probabilities.argmax(axis=1)
    confusion = ev.confusion_matrix(actual, predicted)
    np.testing.assert_array_equal(confusion.counts, metrics.confusion_matrix(actual, predicted))
    assert confusion.accuracy == ev.accuracy(actual, predicted) == (actual == predicted).mean()
    assert ev.log_loss(actual, probabilities) == pytest.approx(
        metrics.log_loss(actual, probabilities)
    )
    curve = ev.calibration(actual == 0, probabilities[:, 0], bins=5)
    expected = calibration_curve(actual == 0, probabilities[:, 0], n_bins=5, strategy="quantile")
    np.testing.assert_allclose([curve.observed, curve.predicted], expected)


def test_log_loss_is_not_clipped():
    assert ev.log_loss([1], [[1.0, 1e-300]]) == pytest.approx(300 * np.log(10))


def test_the_confusion_matrix_keeps_its_shape():
    confusion = ev.confusion_matrix(["b"], ["b"], classes=["c", "b", "a"])
    assert confusion.counts.tolist() == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


def test_the_interval_and_mcnemar_match_scipy():
    expected = binomtest(213, 268).proportion_ci(method="wilson")
    assert ev.accuracy_interval(213, 268) == pytest.approx(tuple(expected))
    actual, first = np.ones(12), np.r_[np.ones(9), np.zeros(3)]
    assert ev.mcnemar(actual, first, 1 - first) == pytest.approx((9, 3, binomtest(9, 12).pvalue))
    assert ev.mcnemar(actual, first, first) == (0, 0, 1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ev.r_split(3, 0.1), "none to train on"),
        (lambda: ev.stratified_split([0, 1, np.nan]), "row 2"),
        (lambda: ev.stratified_folds([0, 1], folds=3), "folds"),
        (lambda: ev.accuracy([0, 1], [0]), "lengths"),
        (lambda: ev.accuracy([0, 1], ["0", "1"]), "one coding"),
        (lambda: ev.accuracy(pd.Series([0, 1]), pd.Series([1, 0], [1, 0])), "indexes"),
        (lambda: ev.confusion_matrix(["a"], ["z"], ["a", "b"]), "'z'"),
        (lambda: ev.log_loss([0], [[1.5, -0.5]]), "from 0 to 1"),
        (lambda: ev.Standardiser.fit([[1, 2], [3, 5]])([[1]]), "2 columns"),
        (lambda: ev.cross_validate(fit_binary, [[np.nan]] * 6, [0, 1] * 3), "NaN"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_figures_show_the_counts_and_take_any_label():
    confusion = ev.confusion_matrix([0, 0, 1], [0, 1, 1])
    figure = confusion_figure({"a": confusion, "b": confusion}, [r"$\oops$", "_x"])
    assert [text.get_text() for text in figure.axes[1].texts] == ["1", "1", "0", "1"]
    assert figure.encode("svg")


def test_scores_refuse_what_would_give_a_plausible_wrong_number():
    with pytest.raises(ValueError, match="like probabilities"):
        ev.accuracy([0, 1], [0.2, 0.9])
    with pytest.raises(ValueError, match="sum to 1"):
        ev.log_loss([0, 1], [[0.2, 0.3], [0.1, 0.4]])
    with pytest.raises(ValueError, match="repeats a label"):
        ev.confusion_matrix([0, 1], [0, 1], [0, 1, 1])


def test_probabilities_headed_by_class_are_matched_by_heading():
    headed = pd.DataFrame({"yes": [0.9, 0.2], "no": [0.1, 0.8]})
    assert ev.log_loss(["yes", "no"], headed, ["no", "yes"]) == pytest.approx(-np.log(0.72) / 2)


def test_numbers_are_standardised_however_they_are_held():
    random = np.random.default_rng(0)
    X = pd.DataFrame(
        {"a": random.normal(0, 50, 60), "b": random.normal(9, 1, 60), "g": [*"pq"] * 30}
    )
    y, scale = random.integers(0, 2, 60), ev.Standardiser.fit(X)
    first, *others = (
        ev.cross_validate(lambda X, y: fit_binary(X, y, l2=1), rows, y).log_loss
        for rows in (X, X.astype(object), X.to_dict("list"), X.to_numpy().tolist())
    )
    assert others == pytest.approx([first] * 3)
    assert scale(X.iloc[0][::-1])["a"] == pytest.approx(scale(X).a[0])
