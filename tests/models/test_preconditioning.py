import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit

from hwlib import SGD, fit_binary
from hwlib.optim import Status


def awkward_table(kind, rows):
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows, 4))
    if kind == "rare":
        X[:, 0] = np.arange(rows) < 10
    elif kind == "skewed":
        X = np.exp(1.3 * X)
    draws, weights = rng.random(rows), 0.7 * rng.normal(size=4)
    y = draws < expit((X - np.median(X, axis=0)).clip(-3, 3) @ weights)
    y[:2] = False, True
    return X, y


@pytest.mark.parametrize(
    ("link", "kind", "rows"),
    [("Probit", "rare", 600), ("Probit", "skewed", 600), ("CLogLog", "normal", 4000)],
)
def test_sgds_own_step_survives_a_batch_of_high_curvature(link, kind, rows):
    X, y = awkward_table(kind, rows)
    family = sm.families.Binomial(getattr(sm.families.links, link)())
    peer = sm.GLM(y, sm.add_constant(X), family=family).fit(tol=1e-12)
    fit = fit_binary(X, y, link=link.lower(), optimizer=SGD())
    assert fit.status is Status.EPOCH_LIMIT and fit.iterations == SGD().epochs
    assert fit.llf == pytest.approx(peer.llf, abs=0.01)


def test_a_step_that_the_user_chose_is_never_shortened():
    fit = fit_binary(*awkward_table("rare", 600), link="probit", optimizer=SGD(step=5.0))
    assert fit.status is Status.DIVERGED
