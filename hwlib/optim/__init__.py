"""Optimisers over a flat parameter vector. They know objectives, not models."""

from .bfgs import BFGS
from .checks import gradient_error, hessian_error, numerical_gradient, numerical_hessian
from .descent import GradientDescent
from .line_search import Backtracking
from .newton import Newton, newton_direction
from .objective import BatchObjective, FunctionObjective, Objective, SecondOrderObjective
from .optimizer import Optimizer
from .quasi_newton import QuasiNewton
from .run import Result, Status, Trace
from .sgd import SGD

__all__ = [
    "BFGS",
    "SGD",
    "Backtracking",
    "BatchObjective",
    "FunctionObjective",
    "GradientDescent",
    "Newton",
    "Objective",
    "Optimizer",
    "QuasiNewton",
    "Result",
    "SecondOrderObjective",
    "Status",
    "Trace",
    "gradient_error",
    "hessian_error",
    "newton_direction",
    "numerical_gradient",
    "numerical_hessian",
]
