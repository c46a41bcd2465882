"""Running a chapter's steps one after another in this process, and leaving it as it was."""

import contextlib
import io
import os
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from types import FrameType
from typing import Any

from hwlib.publish.execute.recorder import recording
from hwlib.publish.execute.steps import Frames, SourceMap, Step
from hwlib.publish.source.imports import importing_from
from hwlib.publish.source.places import Place
from hwlib.report import ledger
from hwlib.report.markdown import escape

LONG_STEP = 15  # seconds, after which the terminal is told which line is running


@dataclass(frozen=True)
class Job:
    root: Path  # the report's folder
    folder: Path  # the chapter's
    steps: list[Step]
    variables: dict[str, str]  # for the environment


class Interpreter:
    """Plain Python, which shows nothing. `NotebookInterpreter` adds a notebook's outputs."""

    def __init__(self, job: Job) -> None:
        self.job, self.sources = job, SourceMap(job.root)
        self.names: dict[str, Any] = {"__name__": "__main__", "display": lambda *_, **__: None}
        self.outputs: list[dict[str, Any]] = []  # of the cell under way

    def run(self) -> dict[str, Any]:
        """The ledger, each step's result, and what the run used, in values that JSON can hold."""
        results = []
        with self.surroundings(), recording(lambda file: self.tell("wrote", file)) as accesses:
            record = ledger.start()
            for index, step in enumerate(self.job.steps):
                self.tell("step", index)
                with self._named_if_long(step):
                    results.append(self._run_step(step))
                for listing in record.listings:
                    listing.setdefault("step", index)
            return {
                **asdict(record),
                "results": results,
                "inputs": accesses.inputs(),
                "products": accesses.products(),
                "imports": sorted({name.partition(".")[0] for name in sys.modules}),
            }

    def run_cell(self, code: str, name: str) -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(code, name, "exec"), self.names)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")

    def tell(self, event: str, detail: Any) -> None:
        """Pass on how the run goes. Here there is no other process to tell."""

    def place_of(self, frame: FrameType | None) -> Place | None:
        """The innermost line of the user's own that led to `frame`."""
        frames = _frames(traceback.walk_stack(frame))
        return next(reversed(self.sources.places(reversed(list(frames)))), None)

    @contextlib.contextmanager
    def surroundings(self) -> Iterator[None]:
        import numpy as np

        with (
            importing_from(self.job.root, self.job.folder),
            contextlib.chdir(self.job.root),
            _with_variables_and_no_input(self.job.variables),
            warnings.catch_warnings(),
            np.printoptions(),
            np.errstate(),
        ):
            yield

    def _run_step(self, step: Step) -> Any:
        """A cell's outputs, or an expression's value as Markdown."""
        name, self.outputs = self.sources.add(step), []
        try:
            if step.is_cell:
                self.run_cell(step.code, name)
                return self.outputs
            value = eval(compile(step.code, name, "eval"), self.names)
            return value._repr_markdown_() if hasattr(value, "_repr_markdown_") else escape(value)
        except (Exception, SystemExit) as error:
            if not step.may_fail:
                frames = _frames(traceback.walk_tb(error.__traceback__))
                raise self.sources.explain(error, frames, step) from error
            kind, words = type(error).__name__, str(error)
            shown = {"ename": kind, "evalue": words, "traceback": [f"{kind}: {words}"]}
            return [*self.outputs, {"output_type": "error", **shown}]

    @contextlib.contextmanager
    def _named_if_long(self, step: Step) -> Iterator[None]:
        def name_it(thread: int) -> None:
            if place := self.place_of(sys._current_frames().get(thread)) or step.place():
                say_at(place, f"still running after {LONG_STEP} s; Ctrl-C stops it")

        timer = threading.Timer(LONG_STEP, name_it, [threading.get_ident()])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def say_at(place: Place | None, message: str) -> None:
    """Write at the terminal, although a cell's own printing is being captured."""
    print(f"{place}: {message}" if place else message, file=sys.__stderr__, flush=True)


@contextlib.contextmanager
def _with_variables_and_no_input(variables: dict[str, str]) -> Iterator[None]:
    earlier, stdin = dict(os.environ), sys.stdin
    os.environ.update(variables)
    sys.stdin = io.StringIO()
    try:
        yield
    finally:
        sys.stdin = stdin
        os.environ.clear()
        os.environ.update(earlier)


def _frames(walk: Iterator[tuple[FrameType, int]]) -> Frames:
    return [(frame.f_code.co_filename, line) for frame, line in walk]
