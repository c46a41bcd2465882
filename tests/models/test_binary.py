import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn.linear_model import LogisticRegression

from hwlib import BFGS, SGD, GradientDescent, Newton, QuasiNewton, fit_binary, nll
from hwlib.models.binary import BinaryObjective
from hwlib.optim import Status, gradient_error, hessian_error
from hwlib.solutions import logistic_newton

PEERS = {"logit": "Logit", "probit": "Probit", "cauchit": "Cauchy", "cloglog": "CLogLog"}


@pytest.mark.parametrize("link", PEERS)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("rows", [300, 12_000], ids=["short", "sampled"])
def test_agrees_with_statsmodels(simulate, link, intercept, rows):
    X, y = simulate(rows)
    family = sm.families.Binomial(getattr(sm.families.links, PEERS[link])())
    design = sm.add_constant(X) if intercept else X
    peer = sm.GLM(y, design, family).fit(tol=1e-11, tol_criterion="params")
    fit = fit_binary(X, y, link=link, intercept=intercept)
    assert fit.converged
    np.testing.assert_allclose([fit.params, fit.bse], [peer.params, peer.bse], atol=1e-7)
    np.testing.assert_allclose([fit.llf, fit.aic], [peer.llf, peer.aic])
    np.testing.assert_allclose(fit.predict_proba(X)[:, 1], peer.fittedvalues, atol=1e-7)
    assert nll(fit.params, design, y, link) == pytest.approx(-peer.llf)


def test_observed_information_is_that_of_statsmodels_probit(simulate):
    X, y = simulate()
    peer, fit = sm.Probit(y, sm.add_constant(X)).fit(disp=0), fit_binary(X, y, link="probit")
    np.testing.assert_allclose(fit.standard_errors("observed"), peer.bse, rtol=1e-7)
    assert not np.allclose(fit.bse, peer.bse, rtol=1e-4)


@pytest.mark.parametrize(
    ("link", "deviance"),
    {
        "logit": 458.517492,
        "probit": 458.413171,
        "cauchit": 459.340111,
        "cloglog": 458.894396,
    }.items(),
)
def test_admissions_deviance(data_file, link, deviance):
    table = pd.read_csv(data_file("admit.csv"), dtype={"rank": "category"})
    fit = fit_binary(table.drop(columns="admit"), table.admit, link=link)
    assert fit.deviance == pytest.approx(deviance, abs=1e-6)


@pytest.mark.parametrize(
    ("optimizer", "accuracy"),
    [
        (QuasiNewton(), 1e-8),
        (Newton(), 1e-8),
        (Newton(line_search=None), 1e-7),
        (BFGS(), 1e-6),
        (GradientDescent(), 1e-5),
        (SGD(), 5e-3),
        (SGD(batch_size=200), 1e-4),
    ],
    ids=repr,
)
def test_every_optimiser_reaches_scikit_learns_penalised_optimum(simulate, optimizer, accuracy):
    X, y = simulate()
    X = X * [100, 1, 0.1]
    peer = LogisticRegression(C=1 / (0.05 * len(y)), solver="newton-cholesky", tol=1e-12).fit(X, y)
    fit = fit_binary(X, y, l2=0.05, optimizer=optimizer)
    np.testing.assert_allclose(fit.params, np.r_[peer.intercept_, peer.coef_[0]], atol=accuracy)
    assert fit.llf == pytest.approx(-nll(fit.params, sm.add_constant(X), y, "logit"))
    assert fit.value == pytest.approx(BinaryObjective(X, y, l2=0.05).value(fit.params))


@pytest.mark.parametrize(
    "link", [*PEERS, stats.t(3)], ids=lambda link: str(link).split(" object")[0]
)
def test_derivatives_match_finite_differences(simulate, link):
    objective = BinaryObjective(*simulate(), link=link, l2=0.3)
    theta = np.array([0.2, -0.4, 0.1, 0.3])
    assert gradient_error(objective, theta) < 1e-8 and hessian_error(objective, theta) < 1e-7
    halves = [objective.batch_gradient(theta, half) for half in np.split(np.arange(200), 2)]
    np.testing.assert_allclose(np.mean(halves, axis=0), objective.value_and_gradient(theta)[1])


@pytest.mark.parametrize(
    ("law", "link"),
    [(stats.norm, "probit"), (stats.cauchy(5, 20), "cauchit"), (stats.gumbel_l(), "cloglog")],
)
def test_any_cdf_serves(simulate, law, link):
    X, y = simulate()
    fit, named = fit_binary(X, y, link=law), fit_binary(X, y, link=link)
    np.testing.assert_allclose(fit.predict_proba(X), named.predict_proba(X), atol=1e-7)
    np.testing.assert_array_equal(fit.predict(X), named.predict_proba(X).argmax(axis=1))


@pytest.mark.parametrize(
    "optimizer", [QuasiNewton(), Newton(), BFGS()], ids=lambda link: repr(link).split(" object")[0]
)
def test_the_cauchit_finds_the_higher_of_two_peaks(optimizer):
    x = [-0.2, -1.2, -0.4, -0.6, 0.5, 0.4, -1, -0.6, 0.8, 1, 0.1, -0.1, 0.7, -0.8, 10.5, 0.7]
    y = [0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0]
    from_zero = BFGS().minimize(BinaryObjective(x, y, link="cauchit"), [0, 0])
    assert -16 * from_zero.value == pytest.approx(-10.95423, abs=1e-5)
    fit = fit_binary(x, y, link="cauchit", optimizer=optimizer)
    assert fit.llf == pytest.approx(-10.11337, abs=1e-5)
    assert fit.params == pytest.approx([0.2238, 3.1100], abs=1e-4)


@pytest.mark.parametrize("labels", [(1, 2), (-1, 1), (False, True), ("no", "yes"), (0.5, 1.5)])
def test_any_two_labels_give_the_same_fit(simulate, labels):
    X, y = simulate()
    plain, fit = fit_binary(X, y), fit_binary(X, [labels[k] for k in y])
    np.testing.assert_array_equal(fit.params, plain.params)
    assert fit.predict(X).tolist() == [labels[k] for k in plain.predict(X)]
    assert type(fit.classes.tolist()[0]) is type(labels[0])


def test_the_threshold_applies_to_the_second_class(simulate):
    X, y = simulate()
    fit = fit_binary(X, y, link="cloglog")
    np.testing.assert_array_equal(fit.predict(X, 0.3), fit.predict_proba(X)[:, 1] > 0.3)


def test_an_even_threshold_picks_the_likelier_class_under_a_skewed_link(simulate):
    X, y = simulate()
    fit = fit_binary(X, y, link="cloglog")
    np.testing.assert_array_equal(fit.predict(X), fit.predict_proba(X).argmax(axis=1))


@pytest.mark.parametrize("l2", [0, 0.1])
def test_newton_takes_the_steps_of_the_books_solution(simulate, l2):
    X, y = simulate()
    path = logistic_newton.fit(sm.add_constant(X), y, l2)
    fit = fit_binary(X, y, l2=l2, optimizer=Newton(keep_iterates=True))
    np.testing.assert_allclose(fit.trace.iterates[: len(path)], path, atol=1e-12)


@pytest.mark.parametrize("shape", [(200, 3), (12_000, 3), (1200, 120)])
@pytest.mark.parametrize("method", [Newton, QuasiNewton])
def test_settings_that_do_not_bind_change_no_step(simulate, shape, method):
    X, y = simulate(*shape)
    plain = fit_binary(X, y, optimizer=method()).trace
    for settings in ({"max_iter": 101}, {"keep_iterates": True}):
        trace = fit_binary(X, y, optimizer=method(**settings)).trace
        np.testing.assert_array_equal(trace.value, plain.value)


def test_three_labels_are_refused():
    with pytest.raises(ValueError, match="fit_softmax"):
        fit_binary([1, 2, 3], ["a", "b", "c"])


def test_nll_is_summed_and_takes_rows_of_one_class():
    assert nll([1.0], [[1.0], [0.0]], [1, 1]) == pytest.approx(-np.log(0.75 * 0.5))
    assert nll([1.0], [[1000.0], [-1000.0]], [0, 1], "logit") == 2000
    with pytest.raises(ValueError, match="2 columns"):
        nll([1.0], np.eye(2), [0, 1])


@pytest.mark.parametrize("optimizer", [Newton(max_iter=1), GradientDescent(step=1e3, max_iter=9)])
def test_a_fit_that_stops_short_says_so(simulate, optimizer):
    fit = fit_binary(*simulate(), optimizer=optimizer)
    assert not fit.converged and fit.status in (Status.ITERATION_LIMIT, Status.DIVERGED)
    assert fit.status in fit.summary() and "p-value" not in fit.summary()


@pytest.mark.parametrize("seed", range(4))
def test_the_cauchit_beats_many_random_starts_on_contaminated_tables(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(40, 3))
    y = 3 * X[:, 0] + random.logistic(size=40) > 0
    X[:4] *= 10
    y[:4] = X[:4, 0] < 0
    objective = BinaryObjective(X, y, link="cauchit")
    peaks = [BFGS().minimize(objective, x).value for x in 5 * random.normal(size=(25, 4))]
    assert fit_binary(X, y, link="cauchit").value <= min(peaks) + 1e-9


def test_nll_takes_weights_by_label_or_as_a_column():
    X, y = pd.DataFrame({"a": [1.0, 2.0], "k": [3.0, 1.0]}), [0, 1]
    expected = -np.log(stats.cauchy.sf(1.3) * stats.cauchy.cdf(2.1))
    for w in (pd.Series({"k": 0.1, "a": 1.0}), [[1.0], [0.1]]):
        assert nll(w, X, y) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(20))
def test_the_untested_last_step_lands_on_the_maximum(seed):
    rng = np.random.default_rng(seed)
    X = rng.standard_t(3, size=(rng.integers(100, 900), 4))
    y = rng.logistic(size=len(X)) < X @ rng.normal(size=4) / 2
    fit, peer = fit_binary(X, y), sm.Logit(y, sm.add_constant(X)).fit(disp=0, tol=1e-13)
    np.testing.assert_allclose(fit.params, peer.params, rtol=0, atol=1e-8)
    assert fit.llf == pytest.approx(peer.llf, rel=1e-13)
    np.testing.assert_allclose(fit.predict_proba(X), np.exp(fit.predict_log_proba(X)), rtol=1e-12)
