import runpy

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn.metrics import confusion_matrix

import hwlib
from hwlib.data import load_dataset
from hwlib.solutions import cauchit_titanic as solution
from problems.code.cauchit_titanic import examples, given

# R 4.2.2: glm(Survived ~ Pclass + Sex + SibSp + Parch + Fare, binomial(link))
FROM_R = {
    "logit": (
        [2.924814, -0.757553, -2.730798, -0.203590, -0.225787, 0.004507],
        -291.08645,
        [151, 18, 37, 62],
    ),
    "cauchit": (
        [4.439527, -1.337977, -3.634128, -0.188062, -0.290542, 0.003335],
        -285.02498,
        [154, 15, 41, 58],
    ),
}


@pytest.fixture(scope="module")
def rows():
    return given.divide(load_dataset("titanic"), 0.7, seed=1)[1:]


@pytest.mark.parametrize("link", FROM_R)
def test_both_fits_are_rs_and_the_librarys(rows, link):
    (X, y), (X_test, y_test) = map(given.arrays, rows)
    params, llf, counts = FROM_R[link]
    F, f = examples.LINKS[link]
    w = solution.fit(X, y, F, f)
    assert w == pytest.approx(params, abs=1e-5)
    assert w == pytest.approx(hwlib.fit_binary(X[:, 1:], y, link=link).params, abs=1e-5)
    assert -solution.nll(w, X, y, F) == pytest.approx(llf, abs=1e-5)
    assert solution.confusion(w, X_test, y_test, F).ravel().tolist() == counts


def test_a_cdf_that_is_not_symmetric_gives_the_fit_of_statsmodels(rows):
    X, y = given.arrays(rows[0])
    peer = sm.GLM(y, X, sm.families.Binomial(sm.families.links.CLogLog())).fit()
    w = solution.fit(X, y, stats.gumbel_l.cdf, stats.gumbel_l.pdf)
    assert w == pytest.approx(peer.params, abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_loss_gradient_and_counts_match_others_at_any_point(seed):
    rng = np.random.default_rng(seed)
    X, y, w = rng.normal(size=(30, 3)), rng.integers(0, 2, 30), 3 * rng.normal(size=3)
    peer = sm.GLM(y, X, sm.families.Binomial(sm.families.links.Cauchy()))
    assert solution.nll(w, X, y) == pytest.approx(-peer.loglike(w))
    assert solution.nll(w, X, y) == pytest.approx(hwlib.nll(w, X, y))
    assert solution.gradient(w, X, y) == pytest.approx(-peer.score(w))
    assert np.array_equal(solution.confusion(w, X, y), confusion_matrix(y, X @ w > 0))


def test_the_cdf_keeps_its_digits_far_to_the_left():
    assert solution.cauchy_cdf(-1e17) == pytest.approx(3.183099e-18, rel=1e-6, abs=0)


def test_it_runs_as_a_script_on_the_attached_files(rows, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, frame in zip(("training", "test"), rows, strict=True):
        frame.to_csv(f"cauchit-{name}.csv", index=False)
    runpy.run_path(solution.__file__, run_name="__main__")
    printed = capsys.readouterr().out
    assert all(value in printed for value in ("-291.086", "-285.025", "151  18", "154  15"))
