"""Running cells in IPython, with their outputs collected as a notebook would hold them."""

import base64
import contextlib
import io
import json
import pickle
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

import matplotlib as mpl
import numpy as np
from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from hwlib.publish.execute.interpreter import Interpreter, Job, say_at
from hwlib.publish.execute.steps import CellError

MOST_PRINTED = 10_000_000  # characters from one cell


def run_job(pickled: bytes, send: Callable[[str, Any], None]) -> None:
    """What a worker process does with each job."""
    try:
        send("done", NotebookInterpreter(pickle.loads(pickled), send).run())
    except CellError as error:
        send("failed", [error.place and asdict(error.place), error.cause])


class NotebookInterpreter(Interpreter):
    def __init__(self, job: Job, send: Callable[[str, Any], None]) -> None:
        super().__init__(job)
        self.send, self.printed, self.replaces_outputs = send, 0, False
        self.shell = _Shell.instance(
            config=Config(HistoryManager={"enabled": False}),
            compiler_class=_Compiler,
            displayhook_class=_LastValue,
            display_pub_class=_Displays,
            display_page=True,
        )
        self.shell.interpreter = self
        self.shell.reset(new_session=False)
        self.names = self.shell.user_ns

    def tell(self, event: str, detail: Any) -> None:
        self.send(event, detail)

    @contextlib.contextmanager
    def surroundings(self) -> Iterator[None]:
        self.shell.enable_matplotlib("inline")
        np.random.seed()  # noqa: NPY002  (else every fork would draw the same numbers)
        warnings.formatwarning = lambda message, kind, *_: f"{kind.__name__}: {message}\n"
        if pandas := sys.modules.get("pandas"):
            pandas.reset_option("^display")
            pandas.set_option("display.max_columns", 20)  # its default in a notebook
        with (
            super().surroundings(),
            mpl.rc_context(),
            contextlib.redirect_stdout(_Stream("stdout", self)),
            contextlib.redirect_stderr(_Stream("stderr", self)),
        ):
            yield

    def run_cell(self, code: str, name: str) -> None:
        self.shell.compile.name, self.shell.errors, self.printed = name, [], 0
        result = self.shell.run_cell(code, store_history=True)
        self.outputs = [*map(_finished, self.outputs)]
        # IPython goes on after an error in drawing or showing a value. A report must not.
        for error in filter(None, [result.error_before_exec, *self.shell.errors]):
            raise error

    def show(self, output: dict[str, Any]) -> None:
        if self.replaces_outputs:
            self.outputs, self.replaces_outputs = [], False
        self.outputs.append(output)

    def write(self, stream: str, text: str) -> None:
        self.printed += len(text)
        if self.printed > MOST_PRINTED:
            self.printed = 0
            raise ValueError(f"this cell prints more than {MOST_PRINTED:,} characters")
        if self.replaces_outputs or not self.outputs or self.outputs[-1].get("name") != stream:
            self.show({"output_type": "stream", "name": stream, "text": io.StringIO()})
            if stream == "stderr" and text.strip():
                say_at(self.place_of(sys._getframe()), text.strip().partition("\n")[0])
        self.outputs[-1]["text"].write(text)


def _finished(output: dict[str, Any]) -> dict[str, Any]:
    if "text" in output:
        # A progress bar returns to the start of its line, and only its last state stays.
        lines = re.split(r"\r*\n", output["text"].getvalue())
        return {**output, "text": "\n".join(line.rstrip("\r").split("\r")[-1] for line in lines)}
    kept = {name: value for name, value in output.items() if name != "transient"}
    return dict(json.loads(json.dumps(kept, default=_as_text)))


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str, interpreter: NotebookInterpreter) -> None:
        self.name, self.interpreter = name, interpreter

    def write(self, text: str) -> int:
        if text:
            self.interpreter.write(self.name, text)
        return len(text)


class _Shell(InteractiveShell):
    interpreter: NotebookInterpreter
    errors: list[BaseException | None]
    compile: Any
    kernel = None  # by this attribute pandas and others know a notebook from a terminal

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        self.errors.append((exc_tuple or sys.exc_info())[1])

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    showindentationerror = show_usage_error = showsyntaxerror

    def ask_exit(self) -> None:
        raise SystemExit

    def enable_gui(self, gui: Any = None) -> None:
        """A report has no windows."""

    def init_virtualenv(self) -> None:
        """The packages are this interpreter's, whichever environment is activated."""


class _Compiler(CachingCompiler):
    name = "<cell>"

    def get_code_name(self, *_: Any) -> str:
        return self.name


class _LastValue(DisplayHook):
    shell: Any

    def write_output_prompt(self) -> None:
        """A page has no `Out[1]:`."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        shown = {"data": format_dict, "metadata": md_dict or {}, "execution_count": 1}
        self.shell.interpreter.show({"output_type": "execute_result", **shown})

    def finish_displayhook(self) -> None:
        self._is_active = False


class _Displays(DisplayPublisher):
    shell: Any

    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        interpreter, identity = self.shell.interpreter, options.get("transient")
        shown = {"data": data, "metadata": metadata or {}, "transient": identity}
        if not options.get("update"):
            interpreter.show({"output_type": "display_data", **shown})
            return
        for output in interpreter.outputs:
            if output.get("transient") == identity:
                output.update(shown)

    def clear_output(self, wait: bool = False) -> None:
        interpreter = self.shell.interpreter
        interpreter.replaces_outputs = wait  # what is shown stays until there is something new
        if not wait:
            interpreter.outputs.clear()
