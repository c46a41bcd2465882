import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.optimize import minimize

from hwlib.data import load_dataset
from hwlib.evaluation import r_split
from hwlib.solutions.cauchit_titanic import confusion, fit
from problems.code.cauchit_titanic import examples, given, splits
from problems.code.cauchit_titanic.assess import assess, library_fit


@pytest.fixture(scope="module")
def titanic():
    return load_dataset("titanic")


@pytest.fixture
def own(tmp_path):
    def load(**columns):
        pd.DataFrame(columns).to_csv(tmp_path / "own.csv", index=False)
        return load_dataset(tmp_path / "own.csv", target="y")

    return load


def study_of(dataset, times):
    return splits.repeat_splits(*given.arrays(given.encode(dataset)), 0.7, times, seed=1)


def test_two_hundred_splits_are_rs(titanic):
    study = study_of(titanic, 200)
    # R has 140 ahead and 21 level. With seed 71, one passenger's score is within 2e-6 of zero,
    # which is less than the error that glm stops with, so that split may go either way.
    assert study.tally in ([140, 21, 39], [141, 20, 39])
    assert study.leads.mean() == pytest.approx(0.763, abs=3e-3)
    naive = stats.ttest_1samp(study.leads, 0).confidence_interval()
    assert study.interval(corrected=False) == pytest.approx(naive)
    assert np.ptp(study.interval()) / np.ptp(naive) == pytest.approx(np.sqrt(1 + 200 * 268 / 623))
    assert "includes zero" in splits.conclusion(study)


@pytest.mark.parametrize("seed", [2, 31, 987654])
def test_a_students_plain_bfgs_is_within_the_tolerances(titanic, seed):
    _, train, test = given.divide(titanic, 0.7, seed)
    X, y = given.arrays(train)
    plain = minimize(lambda w: -stats.cauchy.logcdf((2 * y - 1) * (X @ w)).sum(), np.zeros(6))
    key = assess("cauchit", fit(X, y), train, test)
    assert -plain.fun == pytest.approx(key.llf, abs=1e-3)
    assert abs(confusion(plain.x, *given.arrays(test)) - key.counts).max() <= key.borderline < 5


def test_the_higher_of_two_peaks_is_reported():
    X, y = examples.two_peaks()
    rows = pd.DataFrame({"y": y, "x": X[:, 1]})
    model = assess("cauchit", fit(X, y), rows, rows)
    assert [model.llf, model.llf - model.shortfall] == pytest.approx([-10.11337, -10.95423])
    assert model.w == pytest.approx([0.2238, 3.1100], abs=1e-4)


def test_splits_that_a_rare_category_spoils_are_counted(own):
    x = np.random.default_rng(0).normal(size=80)
    dataset = own(y=[0, 1] * 40, x=x, g=["rare"] * 2 + ["usual"] * 78)
    study = study_of(dataset, 30)
    rare_rows = [(r_split(80, seed=seed).train < 2).sum() for seed in range(1, 31)]
    assert [study.separated, len(study.leads)] == np.bincount(rare_rows)[1:].tolist()
    usable, train, _ = given.divide(dataset, 0.7, seed=1 + rare_rows.index(0))
    assert "No training row has “rare” in column “g”" in usable.notes[-1]
    assert library_fit("logit", train).converged


def test_a_separated_table_gives_a_stopped_fit_and_an_empty_study(own):
    dataset = own(y=[0] * 10 + [1] * 10, x=np.linspace(-1, 1, 20))
    assert library_fit("cauchit", given.encode(dataset)).separated
    assert splits.outcome(study_of(dataset, 4)) == (
        "None of 4 random splits could be fitted, since the training rows were separated."
    )


def test_dependent_columns_are_refused_without_talk_of_a_penalty(own):
    x = np.linspace(-1, 1, 20)
    with pytest.raises(ValueError, match=r"'x', 'z'.*choose fewer features"):
        library_fit("logit", given.encode(own(y=[0, 1] * 10, x=x, z=2 * x)))


def test_a_large_table_gets_fewer_splits(titanic, monkeypatch):
    monkeypatch.setattr(splits, "MAX_STUDY_CELLS", 7 * titanic.X.size)
    assert study_of(titanic, 200).tried == 7


@pytest.mark.parametrize(
    ("leads", "outcome", "conclusion"),
    [
        ([0, 0, 0], "the cauchit is level every time.", "no ground"),
        ([-1], "1 could be fitted, and there the cauchit is behind.", "no ground"),
        ([1, -1, 1], "is ahead in 2 and behind in 1.", "includes zero"),
        ([-9, -10, -9], "is behind every time.", "evidence for the logit"),
    ],
)
def test_every_outcome_has_natural_words(leads, outcome, conclusion):
    study = splits.Study(np.array(leads, float), 3, 0, 70, 30)
    assert splits.outcome(study).endswith(outcome) and conclusion in splits.conclusion(study)
