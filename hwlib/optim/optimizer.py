"""What all the optimisers share: `minimize`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hwlib.checks import whole_number

from .objective import Objective
from .run import Point, Result, Run, Status, Stop


class Stage(NamedTuple):
    """Part of a run: `length` iterations of `optimizer`, for a problem whose curvature is 1.

    Its steps should be multiplied by `step_factor`, and may be shortened if they are `tentative`.
    """

    optimizer: "Optimizer"
    length: int = 0
    step_factor: float = 1.0
    tentative: bool = False


@dataclass(frozen=True)
class Optimizer(ABC):
    """A method and its settings. It holds no state, so one object serves many runs.

    With `keep_iterates=True`, the trace keeps every recorded x.
    """

    keep_iterates: bool = field(default=False, kw_only=True, repr=False)
    needs: ClassVar[tuple[str, ...]] = ()  # of the objective, beyond its value and gradient
    warm_start: ClassVar[bool] = False  # whether a fit should always start it from a good guess

    def minimize(self, objective: Objective, start: ArrayLike) -> Result:
        """Minimise `objective` from the vector `start`, which is left unchanged.

        A float32 start stays float32. Failure to converge is reported in the result's
        `status`; ValueError is raised if the objective lacks what the method needs.
        """
        self._check_suits(objective)
        x = np.array(start, ndmin=1)
        if x.dtype != np.float32:
            x = x.astype(float, copy=False)
        if x.ndim != 1 or x.size == 0 or not np.isfinite(x).all():
            raise ValueError("start must be a flat, non-empty vector of finite numbers.")
        run = Run(objective, self.keep_iterates)
        # Trial points may overflow or leave the domain; the status reports what matters.
        with np.errstate(all="ignore"):
            try:
                point = run.evaluate(x)
                run.record(point, step=0.0)
                status = self.iterate(run, point)
            except Stop as stop:
                status = self.stalled(run) if stop.status is Status.STALLED else stop.status
        return run.result(status)

    @abstractmethod
    def iterate(self, run: Run, point: Point) -> Status:
        """The method's loop: step from `point`, record each step, and say why it stopped."""

    def stalled(self, run: Run) -> Status:
        """The status of a run whose line search found no lower point."""
        return Status.STALLED

    def stages(self, rows: int) -> Iterator[Stage]:
        """The run in parts, between which a caller may precondition an objective of `rows` rows."""
        yield Stage(self)

    def _check_count(self, name: str, lowest: int = 1) -> None:
        object.__setattr__(self, name, whole_number(name, getattr(self, name), lowest))

    def _check_suits(self, objective: Objective) -> None:
        for need in ("value_and_gradient", *self.needs):
            if not hasattr(objective, need):
                remedy = (
                    "use GradientDescent or BFGS, which need only the gradient"
                    if need in self.needs
                    else "wrap plain functions in FunctionObjective"
                )
                raise ValueError(
                    f"{type(self).__name__} needs the objective's {need}, "
                    f"which {type(objective).__name__} does not give: {remedy}."
                )
