"""Running checks on a reader's functions.

A check is a function named `check_…`. Its first parameter names the reader's function that it
tries, and any others name functions that it relies on. It fails by an AssertionError that says why.
"""

import inspect
import linecache
import re
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from types import FrameType, ModuleType
from typing import Any, NamedTuple

import numpy as np

PATIENCE = 10  # seconds of processor time for one check

_GAP = re.compile(r"[^#]*[ (]\.\.\.[:)]?\s*(#|$)")

Names = dict[str, Any]  # the reader's global variables


class Verdict(NamedTuple):
    function: str
    state: str  # passed, failed, missing, or waiting for another function
    why: str = ""

    def __str__(self) -> str:
        mark = {"passed": "✓", "failed": "✗"}.get(self.state, "–")
        return f"{mark} {self.function}: {self.why}"


class _Interrupted(BaseException):
    """Not an Exception, which the reader's own code might catch."""


def check(checks: ModuleType, names: Names) -> None:
    """Print what the checks in a module say of the functions in `names`, such as `globals()`."""
    for verdict in verdicts(vars(checks), names):
        print(verdict)


def verdicts(checks: Mapping[str, Any], names: Names) -> Iterator[Verdict]:
    """A verdict from each check, in order."""
    unsound: set[str] = set()
    for trial in (value for name, value in checks.items() if name.startswith("check_")):
        function, *helpers = inspect.signature(trial).parameters
        awaited = [name for name in helpers if name in unsound or not callable(names.get(name))]
        if not callable(names.get(function)):
            verdict = Verdict(function, "missing", "There is no function of this name.")
        elif awaited:
            verdict = Verdict(function, "waiting", f"It is checked once {awaited[0]} is right.")
        elif why := _fault(trial, [names[name] for name in (function, *helpers)], names):
            verdict = Verdict(function, "failed", why)
        else:
            verdict = Verdict(function, "passed", "Right.")
        if verdict.state != "passed":
            unsound.add(function)
        yield verdict


def explain(error: BaseException, names: Names) -> str:
    """The error in one line, after the innermost line of the reader's own that led to it."""
    words = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError):
        return f"Line {error.lineno}: {type(error).__name__}: {error.msg}"
    if isinstance(error, AssertionError | _Interrupted):
        words = str(error) or words
    frames = traceback.walk_tb(error.__traceback__)
    own = [line for frame, line in frames if frame.f_globals is names]
    return f"Line {own[-1]}: {words}" if own else words


def _fault(trial: Callable[..., None], functions: list[Any], names: Names) -> str:
    deadline = time.process_time() + PATIENCE

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        """Python calls this before each line of the reader's."""
        if frame.f_globals is not names:
            return None
        if event == "line":
            line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
            if _GAP.match(line):
                raise _Interrupted("This line is still to write: replace its three dots.")
            # `while True: pass` never reaches a new line, so ask for a call at each instruction.
            frame.f_trace_opcodes = "while" in line
        if event in ("line", "opcode") and time.process_time() > deadline:
            raise _Interrupted(f"Still running after {PATIENCE} s. Does the loop ever end?")
        return watch

    earlier = sys.gettrace()
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            sys.settrace(watch)
            trial(*functions)
    except (Exception, SystemExit, _Interrupted) as error:
        return explain(error, names)
    finally:
        sys.settrace(earlier)
    return ""
