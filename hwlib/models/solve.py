"""The steps of every linear fit: condition, rule out separation, choose starts, minimise."""

import contextlib
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hwlib.models.inputs.design import Data
from hwlib.models.numerics.preconditioning import minimize_balanced
from hwlib.models.numerics.threads import threads_for
from hwlib.models.numerics.whitening import DependentColumnsError, learn_basis
from hwlib.models.objective import LinearObjective, Problem
from hwlib.models.separation.certificate import proves_overlap
from hwlib.models.separation.runaway import runaway_separation
from hwlib.models.separation.verdict import separation_error, separation_of
from hwlib.models.starts.discriminant import discriminant_start
from hwlib.models.starts.subsample import choose_pilot
from hwlib.models.steering import steered_newton
from hwlib.optim import Newton, Optimizer, Result, Status

DEFAULT_OPTIMIZER = Newton()
SAME_OPTIMUM = 1e-9


class Model(NamedTuple):
    """What the solver needs to know of a model.

    `canonical` makes the logit or softmax objective, if the model's own is another: separation
    depends on the data alone, and those two can prove its absence cheaply.
    """

    objective: Callable[[Problem], LinearObjective]
    starts: Callable[[LinearObjective], Sequence[np.ndarray]] = lambda f: [np.zeros(f.size)]
    canonical: Callable[[Problem], LinearObjective] | None = None


class Solution(NamedTuple):
    """The objective in the conditioned basis, and the run that minimised it."""

    objective: LinearObjective
    result: Result


class Problems(NamedTuple):
    """The whole problem and the pilot's, in one basis. They may be the same object.

    An `enriched` pilot has every row of the rare categories.
    """

    whole: Problem
    pilot: Problem
    enriched: bool = False


def solve(
    data: Data,
    model: Model,
    l2: float,
    intercept: bool,
    optimizer: Optimizer,
    allow_separation: bool,
) -> Solution:
    """Minimise the model's objective on `data`, or raise ValueError or `SeparationError`."""
    if not isinstance(optimizer, Optimizer):
        raise ValueError(
            f"optimizer must be Newton(), GradientDescent(), SGD() or BFGS(), not {optimizer!r}."
        )
    with threads_for((data.matrix.shape[1] + intercept) * (len(data.classes) - 1)):
        return _solve(model, _problems(data, l2, bool(intercept)), optimizer, allow_separation)


def _solve(
    model: Model, problems: Problems, optimizer: Optimizer, allow_separation: bool
) -> Solution:
    whole, pilot, enriched = problems
    objective = model.objective(whole)
    is_default = optimizer is DEFAULT_OPTIMIZER or optimizer == DEFAULT_OPTIMIZER

    lead = None  # Newton's run on the pilot's rows, if one has been made
    if whole.l2 == 0:
        canonical = model.canonical or model.objective
        lead, proved = (None, False) if pilot is whole else _try_overlap(canonical(pilot))
        if not proved:
            checked = canonical(whole) if model.canonical else objective
            witness = canonical(pilot) if enriched else None
            lead, separated = _check_separation(checked, lead, witness, allow_separation)
            pilot = whole
            if separated:
                stopped = minimize_balanced(optimizer, objective, model.starts(objective)[0])
                return Solution(objective, replace(stopped, status=Status.NO_MINIMUM))
    elif is_default and not model.canonical:
        first = objective if pilot is whole else model.objective(pilot)
        lead = steered_newton(first, discriminant_start(first))

    if model.canonical:
        lead = None  # it fitted another model
    if pilot is whole and is_default and lead and lead.converged:
        return Solution(objective, lead)
    leads = [] if pilot is whole else [lead] if lead else _local_optima(model, pilot)
    guide = whole if enriched else pilot  # rare rows would overstate the pilot's curvature
    return Solution(objective, _minimize(model, objective, optimizer, leads, pilot, guide))


def _minimize(
    model: Model,
    objective: LinearObjective,
    optimizer: Optimizer,
    leads: Sequence[Result],
    pilot: Problem,
    guide: Problem,
) -> Result:
    """The best run from the pilot's optima and, unless those suffice, the model's own starts.

    The Hessian of `guide` steers the first steps from an optimum.
    """
    is_default = optimizer == DEFAULT_OPTIMIZER
    # A pilot that only left out wild rows knows nothing of optima that those rows create.
    trusted = 2 * len(pilot.data.codes) < objective.rows

    def run(start: np.ndarray, steering: LinearObjective | None = None) -> Result:
        if is_default:
            return steered_newton(objective, start, steering)
        return minimize_balanced(optimizer, objective, start)

    results = [run(lead.x, model.objective(guide)) for lead in leads]
    if not trusted or (is_default and not _best(results).converged):
        results += map(run, model.starts(objective))
    return _best(results)


def _problems(data: Data, l2: float, intercept: bool) -> Problems:
    part, centre, enriched = choose_pilot(data)
    if part is not data:
        with contextlib.suppress(DependentColumnsError):  # all the rows may yet have full rank
            basis = learn_basis(part, centre, intercept, l2)
            whole = Problem(data, basis, l2)
            has_every_class = np.bincount(part.codes, minlength=len(data.classes)).all()
            pilot = Problem(part, basis, l2) if has_every_class else whole
            return Problems(whole, pilot, enriched)
    whole = Problem(data, learn_basis(data, centre, intercept, l2), l2)
    return Problems(whole, whole)


def _try_overlap(objective: LinearObjective, lead: Result | None = None) -> tuple[Result, bool]:
    """Newton's run, and whether it proves that a maximum exists.

    If some of the rows overlap and have full rank, then all of them do. If a `lead` run
    on some of them separated them completely, its rule is nearly right for the rest.
    """
    # A total loss below log 2 leaves every row more likely than not, which is separation.
    floor = 0.99 * math.log(2) / objective.rows
    start = lead.x if lead and lead.status is Status.NO_MINIMUM else discriminant_start(objective)
    run = steered_newton(objective, start, floor=floor)
    return run, run.converged and proves_overlap(objective, run.x, run.trace.gradient_norm[-1])


def _check_separation(
    objective: LinearObjective, lead: Result | None, witness: LinearObjective | None, allowed: bool
) -> tuple[Result, bool]:
    """Newton's run, and whether the classes are separated. In doubt, a linear program decides.

    `witness` is the objective of the `lead` run, if its rows would show a separating category.
    """
    data, intercept = objective.problem.data, objective.problem.basis.intercept
    if lead and witness and (found := runaway_separation(data, witness, lead)):
        run = lead
    else:
        (run, proved), found = _try_overlap(objective, lead), None
        if proved:
            return run, False
        if run.status is not Status.NO_MINIMUM:
            found = runaway_separation(data, objective, run) or separation_of(data, intercept)
            if not found.separable:
                return run, False
    if not allowed:
        raise separation_error(data, found)
    return run, True


def _local_optima(model: Model, pilot: Problem) -> list[Result]:
    """A run for each different optimum that the model's starts lead to."""
    objective = model.objective(pilot)
    runs: list[Result] = []
    for start in model.starts(objective):
        run = steered_newton(objective, start)
        if all(abs(run.value - other.value) > SAME_OPTIMUM for other in runs):
            runs.append(run)
    return runs


def _best(results: Sequence[Result]) -> Result:
    """The lowest run; of those that tie, the first that converged."""
    values = [result.value if math.isfinite(result.value) else math.inf for result in results]
    lowest = [r for r, v in zip(results, values, strict=True) if v <= min(values) + SAME_OPTIMUM]
    return next((result for result in lowest if result.converged), lowest[0])
