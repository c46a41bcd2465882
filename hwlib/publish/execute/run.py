"""The result of running a chapter, and running one directly, with no kernel and no page."""

import contextlib
import io
import linecache
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import CodeType
from typing import Any

from hwlib.publish.execute import recorder
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.settings import Values


@dataclass(frozen=True)
class ChapterRun:
    chapter: Chapter  # with its prose filled in and, from a kernel, its cells' outputs
    claims: list[str]
    answers: dict[str, dict[str, Any]]
    written: dict[str, dict[str, Any]]
    mistakes: list[dict[str, Any]]
    listings: list[dict[str, Any]]
    attachments: dict[str, str]
    stand_ins: dict[str, str]
    inputs: list[str]
    imports: list[str]


class CellError(ValueError):
    """A cell, a claim or an inline expression failed."""

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(message.split()))

    @classmethod
    def at(cls, chapter: Chapter, block: Block, error_name: str, cause: str) -> "CellError":
        label = f" `{block.options['label']}`" if "label" in block.options else ""
        place = f"cell{label}" if block.kind == "cell" else "text"
        prefix = {"FalseClaim": "false claim: ", "ValueError": "", "Unavailable": ""}
        what = prefix.get(error_name, f"{error_name}: ") + cause
        return cls(f"{block.place_at()}, {place}: {what}")


def code_of(block: Block, values: Values) -> str:
    """What to execute for a cell: nothing if it is switched off; `values` after the defaults."""
    if block.options.get("eval") is False:
        return ""
    overrides = values.items() if block.tagged("parameters") else ()
    return block.text + "".join(f"\n{name} = {value!r}" for name, value in overrides)


def has_expressions(block: Block) -> bool:
    return block.kind not in ("cell", "verbatim") and bool(recorder.INLINE.search(block.text))


def run_directly(
    root: Path, chapter: Chapter, values: Values, exact_data: bool = True
) -> ChapterRun:
    """Run every cell, claim and inline expression in this process. Nothing is displayed."""
    names: dict[str, Any] = {"__name__": "__main__"}
    blocks = []
    with _as_in_kernel(root, chapter, exact_data):
        recorder.start()
        for block in chapter.blocks:
            try:
                if block.kind == "cell":
                    exec(_compiled(code_of(block, values), f"{chapter.name}:{block.place_at()}"), names)
                elif has_expressions(block):
                    block = replace(block, text=recorder.fill(block.text, names))
            except Exception as error:
                if not block.options.get("error"):
                    raise CellError.at(chapter, block, type(error).__name__, str(error)) from error
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")
            blocks.append(block)
        return ChapterRun(chapter.with_blocks(blocks), **recorder.finish())


def _compiled(code: str, name: str) -> CodeType:
    """`code`, with its source where `listing` can find it, as in a kernel."""
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    return compile(code, name, "exec")


def data_environment(exact_data: bool) -> dict[str, str]:
    """Variables that tell a chapter where the data is, and whether other data may stand in."""
    variables = {"HWLIB_EXACT_DATA": "1"} if exact_data else {}
    for name, default in {"HWLIB_DATA": "data", "HWLIB_CACHE": ""}.items():
        if folder := os.environ.get(name) or default:
            # The chapter runs in the report's folder, which need not be this one.
            variables[name] = os.path.abspath(folder)
    return variables


@contextlib.contextmanager
def _as_in_kernel(root: Path, chapter: Chapter, exact_data: bool) -> Iterator[None]:
    variables, search_path = dict(os.environ), list(sys.path)
    os.environ.update(data_environment(exact_data), MPLBACKEND="Agg")
    sys.path[:0] = [str(root), str((root / chapter.path).parent)]
    try:
        with contextlib.chdir(root), contextlib.redirect_stdout(io.StringIO()):
            yield
    finally:
        os.environ.clear()
        os.environ.update(variables)
        sys.path[:] = search_path
