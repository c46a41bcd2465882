"""One press of Run: the reader's code, then the checks, then the chapter's own numbers."""

import ast
import contextlib
import io
import linecache
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from hwlib.practice.stubs import is_main_block
from hwlib.practice.verdicts import Names, explain, verdicts

MOST_OUTPUT = 10_000  # characters, before the verdicts and again after them

_FILE = "your_code.py"

Tell = Callable[..., object]  # takes the kind of a message, then its texts


class _Output(io.TextIOBase):
    """Passes on what is printed, as it comes, until there is too much."""

    def __init__(self, kind: str, tell: Tell) -> None:
        self.kind, self.send, self.room = kind, tell, MOST_OUTPUT

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            cut = f"\n[Output ends after {MOST_OUTPUT:,} characters.]" * (len(text) > self.room)
            self.send(self.kind, text[: self.room] + cut)
            self.room -= len(text)
        return len(text)


def attempt(code: str, checks: Mapping[str, Any], tell: Tell) -> bool:
    """Whether `code` passes. Its `if __name__ == "__main__":` block runs last, and only then."""
    names: Names = {"__name__": "__main__", "input": _no_input}
    linecache.cache[_FILE] = (len(code), None, [f"{line}\n" for line in code.split("\n")], _FILE)

    def run(statements: list[ast.stmt]) -> None:
        exec(compile(ast.Module(statements, []), _FILE, "exec"), names)

    try:
        statements = ast.parse(code, _FILE).body
        with _printing_to(_Output("output", tell)):
            run([node for node in statements if not is_main_block(node)])
            found = list(verdicts(checks, names))
        for verdict in found:
            tell("verdict", verdict.state, verdict.function, verdict.why[:MOST_OUTPUT])
        if any(verdict.state != "passed" for verdict in found):
            return False
        with _printing_to(_Output("numbers", tell)):
            run([node for node in statements if is_main_block(node)])
    except (Exception, SystemExit) as error:
        tell("error", explain(error, names)[:MOST_OUTPUT])
        return False
    return True


def _printing_to(output: Any) -> contextlib.ExitStack:
    streams = contextlib.ExitStack()
    streams.enter_context(contextlib.redirect_stdout(output))
    streams.enter_context(contextlib.redirect_stderr(output))
    streams.enter_context(np.printoptions(suppress=True))
    return streams


def _no_input(prompt: str = "") -> str:
    raise EOFError("nobody can answer input() here; set the value in the code")
