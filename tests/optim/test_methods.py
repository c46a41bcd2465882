"""Every method on problems whose answers are known, and on problems that have none."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import rosen, rosen_der, rosen_hess

from hwlib.optim import (
    BFGS,
    SGD,
    Backtracking,
    FunctionObjective,
    GradientDescent,
    Newton,
    QuasiNewton,
    Status,
    gradient_error,
    hessian_error,
)
from hwlib.solutions.logistic_newton import backtrack

A, B = np.array([[3.0, 1.0], [1.0, 2.0]]), np.array([1.0, -1.0])
BOWL = FunctionObjective(lambda x: x @ A @ x / 2 - B @ x, lambda x: A @ x - B, lambda x: A)
ROSENBROCK = FunctionObjective(rosen, rosen_der, rosen_hess)
BARRIER = FunctionObjective(lambda x: x - np.log(x), lambda x: 1 - 1 / x, lambda x: x**-2)
SEARCHING = [Newton(), QuasiNewton(), GradientDescent(), BFGS()]
ALL = [*SEARCHING, Newton(line_search=None), GradientDescent(step=0.2)]


@pytest.mark.parametrize("method", ALL, ids=repr)
def test_reaches_the_minimum_of_a_bowl_and_leaves_the_start_alone(method):
    start = np.array([5.0, 5.0])
    result = method.minimize(BOWL, start)
    assert result.converged
    np.testing.assert_allclose(result.x, np.linalg.solve(A, B), atol=1e-6)
    assert start.tolist() == [5, 5]


def test_newton_solves_a_quadratic_in_one_step():
    assert Newton().minimize(BOWL, [5, 5]).iterations == 1


@pytest.mark.parametrize("method", [Newton(), QuasiNewton(), BFGS()], ids=repr)
@pytest.mark.parametrize("start", [(-1.2, 1), (0, 1)], ids=["classic", "indefinite"])
def test_rosenbrock(method, start):
    result = method.minimize(ROSENBROCK, start)
    assert result.converged
    np.testing.assert_allclose(result.x, 1, atol=1e-6)


@pytest.mark.parametrize(
    "method", [*SEARCHING, GradientDescent(Backtracking(initial=50))], ids=repr
)
def test_a_trial_step_out_of_the_domain_is_backed_off(method):
    result = method.minimize(BARRIER, [10])
    assert result.converged
    assert result.x == pytest.approx([1], abs=1e-6)


def test_a_full_step_out_of_the_domain_keeps_the_last_finite_point():
    result = Newton(line_search=None).minimize(BARRIER, [10])
    assert (result.status, result.x.tolist()) == (Status.DIVERGED, [10])


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    st.sampled_from([Newton, GradientDescent]),
    st.floats(0.1, 0.9),
    st.floats(1e-4, 0.45),
    st.tuples(st.floats(-2, 2), st.floats(-2, 2)),
)
def test_accepted_steps_satisfy_sufficient_decrease(method, rho, c, start):
    run = method(Backtracking(rho, c), max_iter=15, keep_iterates=True).minimize(ROSENBROCK, start)
    for old, new in zip(run.trace.iterates, run.trace.iterates[1:], strict=False):
        assert rosen(new) <= rosen(old) + c * rosen_der(old) @ (new - old) + 1e-14 * rosen(old)


@pytest.mark.parametrize(("rho", "c"), [(0.5, 1e-4), (0.8, 0.4)])
def test_the_search_takes_the_steps_of_the_books_backtrack(rho, c):
    method = GradientDescent(Backtracking(rho, c), max_iter=10, keep_iterates=True)
    trace = method.minimize(ROSENBROCK, [-1.2, 1]).trace
    steps = [backtrack(rosen, x, -rosen_der(x), rosen_der(x), rho, c) for x in trace.iterates[:-1]]
    assert trace.step[1:].tolist() == steps


@pytest.mark.parametrize("method", [Newton, QuasiNewton, GradientDescent])
def test_a_step_rule_of_ones_own_serves_every_method(method):
    class Exact:
        def search(self, run, point, p):
            step = -(point.gradient @ p) / (p @ A @ p)
            return run.evaluate(point.x + step * p), step

    result = method(Exact()).minimize(BOWL, [5, 5])
    np.testing.assert_allclose(result.x, np.linalg.solve(A, B), atol=1e-6)


def test_the_search_takes_the_first_step_that_passes_and_counts_its_trials():
    parabola = FunctionObjective(lambda x: 5 * x @ x, lambda x: 10 * x)
    trace = GradientDescent(max_iter=1).minimize(parabola, [1]).trace
    assert trace.step.tolist() == [0, 0.125]
    assert trace.passes.tolist() == [0, 4]
    assert trace.value.tolist() == [5, 0.3125]
    assert trace.gradient_norm.tolist() == [10, 2.5]
    assert trace.time[1] >= trace.time[0] and trace.iterates is None


@pytest.mark.parametrize("method", ALL, ids=repr)
def test_an_objective_that_is_always_nan(method):
    broken = FunctionObjective(lambda x: np.nan, np.zeros_like, lambda x: np.eye(2))
    assert method.minimize(broken, [1, 1]).status is Status.NOT_FINITE


@pytest.mark.parametrize("entry", [np.nan, np.inf])
@pytest.mark.parametrize("method", [Newton(), QuasiNewton()], ids=repr)
def test_a_hessian_that_is_not_finite(method, entry):
    broken = FunctionObjective(lambda x: x @ x, lambda x: 2 * x, lambda x: [[entry]])
    assert method.minimize(broken, [1]).status is Status.NOT_FINITE


@pytest.mark.parametrize("max_iter", [5, 5000])
def test_a_step_that_diverges(max_iter):
    result = GradientDescent(step=1.0, max_iter=max_iter).minimize(BOWL, [1, 1])
    assert result.status is Status.DIVERGED and "smaller step" in result.status


@pytest.mark.parametrize("method", [Newton, QuasiNewton, GradientDescent, BFGS])
def test_the_iteration_limit(method):
    result = method(max_iter=2).minimize(ROSENBROCK, [-1.2, 1])
    assert (result.converged, result.status, result.iterations) == (
        False,
        Status.ITERATION_LIMIT,
        2,
    )


@pytest.mark.parametrize("method", SEARCHING, ids=repr)
def test_a_wrong_gradient_stalls(method):
    uphill = FunctionObjective(lambda x: x @ x, lambda x: -2 * x, lambda x: 2 * np.eye(2))
    assert method.minimize(uphill, [1, 1]).status is Status.STALLED


@pytest.mark.parametrize(
    "method", [Newton(), QuasiNewton(), GradientDescent(max_iter=50), BFGS()], ids=repr
)
def test_an_endless_slope_never_converges(method):
    ramp = FunctionObjective(np.sum, np.ones_like, lambda x: np.zeros((2, 2)))
    assert not method.minimize(ramp, [0, 0]).converged


def test_a_search_that_rounding_defeats_at_the_minimum_is_convergence():
    def value(x):
        return 1 + x @ x / 2 + 1e-13 * (x[0] < 1e-7)

    noisy = FunctionObjective(value, lambda x: x, lambda x: np.eye(1))
    assert Newton().minimize(noisy, [1e-7]).converged


@pytest.mark.parametrize("method", [Newton(), QuasiNewton()], ids=repr)
def test_newton_does_not_call_a_saddle_a_minimum(method):
    H = np.diag([1.0, -1.0])
    saddle = FunctionObjective(lambda x: x @ H @ x / 2, lambda x: H @ x, lambda x: H)
    assert method.minimize(saddle, [1, 0]).status is Status.NOT_A_MINIMUM


def test_bfgs_works_from_values_alone():
    result = BFGS().minimize(FunctionObjective(BOWL.value), [5, 5])
    np.testing.assert_allclose(result.x, np.linalg.solve(A, B), atol=1e-6)


@pytest.mark.parametrize(
    ("method", "objective", "missing"),
    [
        (Newton(), FunctionObjective(rosen, rosen_der), "hessian"),
        (SGD(), BOWL, "batch_gradient"),
        (BFGS(), rosen, "FunctionObjective"),
    ],
)
def test_says_what_the_objective_lacks(method, objective, missing):
    with pytest.raises(ValueError, match=missing):
        method.minimize(objective, [0, 0])


@pytest.mark.parametrize(
    ("make", "name", "value"),
    [
        (Backtracking, "rho", 1),
        (Backtracking, "c", 0),
        (Newton, "line_search", 0.5),
        (Newton, "max_iter", 2.5),
        (GradientDescent, "step", -1),
        (GradientDescent, "step", np.nan),
        (SGD, "batch_size", 0),
        (SGD, "momentum", 1),
        (SGD, "seed", 1.5),
        (BFGS, "tol", "small"),
    ],
)
def test_bad_settings_are_named(make, name, value):
    with pytest.raises(ValueError, match=name):
        make(**{name: value})


def test_finite_differences_tell_right_derivatives_from_wrong():
    wrong = FunctionObjective(rosen, lambda x: 1.01 * rosen_der(x), rosen_hess)
    for error in (gradient_error, hessian_error):
        assert error(ROSENBROCK, [0.3, -0.7]) < 1e-8 < 1e-3 < error(wrong, [0.3, -0.7])
