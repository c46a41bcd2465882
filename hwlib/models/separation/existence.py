"""Whether a fit has an optimum: by a certificate if there is one, else by a linear program."""

from typing import NamedTuple

import numpy as np

from hwlib.models.objective import LinearObjective
from hwlib.models.separation.certificate import newton_steps
from hwlib.models.separation.verdict import Separation, separation_error, separation_of
from hwlib.models.starts.discriminant import discriminant_start

# With less log-likelihood than this to gain, whatever still moves is likely to be diverging.
SETTLED_GAIN = 1e-2


class Existence(NamedTuple):
    """Whether an optimum `exists`, and the rough logit `estimate` that proved it, if one did."""

    exists: bool
    estimate: np.ndarray | None = None


@np.errstate(all="ignore")
def check_existence(objective: LinearObjective, allow_separation: bool) -> Existence:
    """Raise `SeparationError` if the classes are separated, unless that is allowed.

    Separation depends on the data alone, so the logit or softmax decides it for every link.
    """
    problem = objective.problem
    if problem.l2:
        return Existence(True)

    def separated(found: Separation | None) -> Existence:
        if not allow_separation:
            raise separation_error(problem.data, found)
        return Existence(False)

    logit = objective.canonical()
    start = discriminant_start(logit.sample or logit)
    if logit.sample:  # if some of the rows overlap and have full rank, then all of them do
        for step in newton_steps(logit.sample, start):
            if step.proves_overlap():
                return Existence(True, step.end)
            if step.proves_separation():
                start = step.point.x  # its rule is nearly right for the other rows
    narrowed = False
    for step in newton_steps(logit, start):
        if step.proves_overlap():
            return Existence(True, step.end)
        if step.proves_separation():
            return separated(None)
        if step.gain < SETTLED_GAIN and not narrowed:
            # A program in the diverging weights alone is far smaller. It can find separation,
            # but only the full program can rule it out.
            narrowed, groups = True, step.diverging_groups()
            if groups.any() and (found := separation_of(problem.data, problem.intercept, groups)):
                return separated(found)
    found = separation_of(problem.data, problem.intercept)
    return separated(found) if found else Existence(True)
