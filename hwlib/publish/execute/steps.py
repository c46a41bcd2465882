"""A chapter's code as a list of steps, and the line of it that a running frame has reached."""

import linecache
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from hwlib.publish.source.cell_options import OPTION_MARK
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.imports import is_library
from hwlib.publish.source.places import Place, SourceError, file_name
from hwlib.publish.source.settings import Values

Frames = Iterable[tuple[str, int | None]]  # file names and line numbers, outermost first

_PLAIN_ERRORS = {"FalseClaim": "false claim: ", "ValueError": "", "Unavailable": ""}


class CellError(SourceError):
    """A cell, a claim or an inline expression failed."""


@dataclass(frozen=True)
class Step:
    """A cell, or one inline expression."""

    code: str
    places: tuple[Place, ...]  # of the lines of `code`
    is_cell: bool = True
    may_fail: bool = False

    def place(self, line: int | None = 1) -> Place | None:
        return self.places[min(line or 1, len(self.places)) - 1] if self.places else None


def steps_of(chapter: Chapter, values: Values) -> list[Step]:
    steps = []
    for block in chapter.blocks:
        if block.kind == "cell":
            steps.append(_cell(block, values))
        for found in block.expressions:
            places = block.places[block.text.count("\n", 0, found.start(1)) :]
            steps.append(Step(found[1].strip(), places[: found[1].count("\n") + 1], is_cell=False))
    return steps


def _cell(block: Block, values: Values) -> Step:
    """Nothing if the cell is switched off; `values` after the defaults of the parameters."""
    if block.options.get("eval") is False:
        return Step("", ())
    # IPython drops blank lines at the top, and wants a `%%` command to come first.
    top = re.match(rf"(?:(?:{OPTION_MARK}.*|[ \t]*)\n)*", block.text)
    assert top
    overrides = values.items() if block.tagged("parameters") else ()
    code = textwrap.dedent(block.text[top.end() :])
    code += "".join(f"\n{name} = {value!r}" for name, value in overrides)
    return Step(code, block.places[top[0].count("\n") :], True, bool(block.options.get("error")))


@dataclass
class SourceMap:
    """Turns Python's file names and line numbers into the places that an editor shows."""

    root: Path
    steps: dict[str, Step] = field(default_factory=dict)

    def add(self, step: Step) -> str:
        """The file name to compile `step` under. `listing` finds its source by that name."""
        name = f"{step.place()} (step {len(self.steps)})"
        self.steps[name] = step
        lines = [f"{line}\n" for line in step.code.split("\n")]
        linecache.cache[name] = (len(step.code), None, lines, name)
        return name

    def places(self, frames: Frames) -> list[Place]:
        """Those of the frames, from the first step inward, that are in the user's own code."""
        found: list[Place | None] = []
        for name, line in frames:
            if name in self.steps:
                found.append(self.steps[name].place(line))
            elif found and line and Path(name).is_file() and not is_library(name):
                linecache.checkcache(name)
                file = file_name(Path(name).resolve(), self.root.resolve())
                found.append(Place(file, line, linecache.getline(name, line).rstrip()))
        return [place for place in found if place]

    def explain(self, error: BaseException, frames: Frames, step: Step) -> CellError:
        """`error` at the innermost line of the user's own, with the line that led there."""
        name, words = type(error).__name__, str(error)
        if isinstance(error, SyntaxError) and error.filename:
            frames = [*frames, (error.filename, error.lineno)]
            # Python counts from the top of the cell where it says "on line 3".
            own = self.steps.get(error.filename)
            words = re.sub(
                r"(?<=line )\d+",
                lambda n: str(place.line) if own and (place := own.place(int(n[0]))) else n[0],
                error.msg,
            )
        elif isinstance(error, EOFError) and "reading a line" in words:
            words = "nobody can answer input() in a report; set the value in the code"
        cause = _PLAIN_ERRORS.get(name, f"{name}: ") + words if words else name
        if not step.is_cell:
            cause = f"in `{step.code}`: {cause}"
        places: list[Place | None] = [*self.places(frames)] or [step.place()]
        if places[0] != places[-1]:
            cause += f" (called from {places[0]})"
        return CellError(places[-1], cause)
