import numpy as np
import pytest
import statsmodels.api as sm

from hwlib import BFGS, SeparationError, fit_binary, fit_softmax
from hwlib.models import solve as solver
from hwlib.models.inputs.design import prepare
from hwlib.models.starts.subsample import choose_pilot

ROWS = 40_000


def with_rare_categories(classes=2, seed=0):
    """Two measurements, a common category, and two categories of twelve rows each."""
    rng = np.random.default_rng(seed)
    X = np.c_[rng.normal(size=(ROWS, 2)), rng.random(ROWS) < 0.1, np.zeros((ROWS, 2))]
    y = (X @ rng.normal(0, 0.5, (5, classes)) + rng.gumbel(size=(ROWS, classes))).argmax(axis=1)
    for column, rows in zip((3, 4), rng.choice(ROWS, (2, 12), replace=False), strict=True):
        X[rows, column], y[rows] = 1, np.arange(12) % classes
    return X, y


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("standardised", [False, True])
def test_the_pilot_is_small_yet_has_every_row_of_a_rare_category(standardised, dtype):
    X, y = with_rare_categories()
    X = ((X - X.mean(axis=0)) / X.std(axis=0) if standardised else X).astype(dtype)
    pilot = choose_pilot(prepare(X, y))
    assert pilot.enriched and len(pilot.data.codes) <= ROWS // 16 + 24
    assert (pilot.data.matrix[:, 3:] > 0).sum(axis=0).tolist() == [12, 12]


def test_a_common_category_gets_only_its_share():
    X, y = with_rare_categories()
    pilot = choose_pilot(prepare(X[:, :3], y))
    assert not pilot.enriched and len(pilot.data.codes) == ROWS // 16


@pytest.mark.parametrize("options", [{}, {"optimizer": BFGS(tol=1e-10)}], ids=["newton", "bfgs"])
@pytest.mark.parametrize("link", ["Logit", "Probit", "CLogLog"])
def test_rare_categories_get_statsmodels_coefficients(link, options):
    X, y = with_rare_categories()
    family = sm.families.Binomial(getattr(sm.families.links, link)())
    peer = sm.GLM(y, sm.add_constant(X), family=family).fit(tol=1e-13)
    fit = fit_binary(X, y, link=link.lower(), **options)
    np.testing.assert_allclose(fit.params, peer.params, atol=1e-6, rtol=0)
    np.testing.assert_allclose(fit.bse, peer.bse, rtol=1e-5)


def test_rare_categories_get_statsmodels_softmax():
    X, y = with_rare_categories(classes=3)
    peer = sm.MNLogit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    np.testing.assert_allclose(fit_softmax(X, y).params, peer.params, atol=1e-6, rtol=0)


def test_a_separating_category_is_refused_without_fitting_every_row(monkeypatch):
    X, y = with_rare_categories()
    y[X[:, 4] == 1] = 0
    fitted, newton = [], solver.steered_newton

    def recorded(objective, *arguments, **options):
        fitted.append(objective.rows)
        return newton(objective, *arguments, **options)

    monkeypatch.setattr(solver, "steered_newton", recorded)
    with pytest.raises(SeparationError, match="partly separated by 'x5', so"):
        fit_binary(X, y)
    assert max(fitted) < ROWS / 10
    assert fit_binary(X, y, allow_separation=True).separated


def test_one_row_outside_the_pilot_can_undo_its_separation():
    X, y = with_rare_categories()
    y[X[:, 4] == 1] = 0
    X[np.flatnonzero(y)[7], 4] = 1e-6
    X[:, 4] += 1  # beside 1, that row's value is too ordinary to be picked
    assert (choose_pilot(prepare(X, y)).data.matrix[:, 4] > 1).sum() == 12
    assert not fit_binary(X, y).separated
