"""A record of which of hwlib's ready-made solvers a student's own code calls."""

import functools
import importlib
import inspect
import pkgutil
import sys
from collections.abc import Callable, Iterator
from typing import Any

import hwlib
import hwlib.solutions
from hwlib.report import ledger

_FUNCTIONS = (
    *("find_area", "get_position", "locate", "nll"),
    *("fit_binary", "fit_softmax", "fit_network"),
)
_running = False  # a solver calls others, and those calls are not the student's


@functools.cache
def record_calls() -> None:
    """From now on, note each call in the ledger. The solvers work as before."""
    recording = {id(solver): _recording(solver, name) for name, solver in _functions()}
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "hwlib":
            for attribute, value in list(vars(module).items()):
                if id(value) in recording:
                    setattr(module, attribute, recording[id(value)])
    for name in hwlib.__all__:
        if hasattr(optimiser := getattr(hwlib, name), "minimize"):
            optimiser.minimize = _recording(optimiser.minimize, f"hwlib.{name}")


def _functions() -> Iterator[tuple[str, Callable[..., Any]]]:
    yield from ((f"hwlib.{name}", getattr(hwlib, name)) for name in _FUNCTIONS)
    for found in pkgutil.iter_modules(hwlib.solutions.__path__, "hwlib.solutions."):
        for name, item in vars(importlib.import_module(found.name)).items():
            if inspect.isfunction(item) and item.__module__ == found.name:
                yield f"{found.name}.{name}", item


def _recording(solver: Callable[..., Any], name: str) -> Callable[..., Any]:
    @functools.wraps(solver)
    def call(*arguments: Any, **options: Any) -> Any:
        global _running
        if not (_running or name in ledger.current.solvers):
            ledger.current.solvers.append(name)
        was_running, _running = _running, True
        try:
            return solver(*arguments, **options)
        finally:
            _running = was_running

    return call
