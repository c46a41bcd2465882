"""The result of running a chapter, and running one directly, with no kernel and no page."""

import ast
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hwlib.publish.execute.interpreter import Interpreter, Job
from hwlib.publish.execute.steps import CellError, steps_of
from hwlib.publish.source.chapter import Chapter, heading_label, heading_parts, with_pictures
from hwlib.publish.source.settings import Values
from hwlib.report.ledger import Ledger

__all__ = ["CellError", "ChapterRun", "job_for", "run_directly"]


@dataclass(kw_only=True)
class ChapterRun(Ledger):
    """Each of its `listings` also has the `section` that showed it, and that section's `label`."""

    chapter: Chapter  # with its prose filled in and, from a kernel, its cells' outputs
    inputs: list[str]  # the files that it read
    products: list[str]  # the files that it wrote
    imports: list[str]

    @classmethod
    def of(cls, chapter: Chapter, record: dict[str, Any]) -> "ChapterRun":
        """From what `Interpreter.run` recorded, for this chapter or one with the same code."""
        results, blocks = iter(record["results"]), []
        section, sections = {"section": chapter.name, "label": ""}, []
        for block in chapter.blocks:
            steps = 1 if block.kind == "cell" else len(block.expressions)
            own = [next(results) for _ in range(steps)]
            block = replace(block, outputs=own[0]) if block.kind == "cell" else block.filled(own)
            if block.kind in ("title", "part", "heading") and heading_label(block.text):
                words = heading_parts(block.text)[0]
                section = {"section": words, "label": heading_label(block.text)}
            sections += [section] * steps
            blocks.append(block)
        fields = {name: value for name, value in record.items() if name != "results"}
        fields["listings"] = [entry | sections[entry["step"]] for entry in record["listings"]]
        # A cell may have saved a picture that the text shows.
        return cls(chapter=with_pictures(chapter.with_blocks(blocks)), **fields)


def job_for(root: Path, chapter: Chapter, values: Values, exact_data: bool) -> Job:
    variables = {"HWLIB_EXACT_DATA": "1"} if exact_data else {}
    for name, default in {"HWLIB_DATA": "data", "HWLIB_CACHE": ""}.items():
        if folder := os.environ.get(name) or default:
            # The chapter runs in the report's folder, which need not be this one.
            variables[name] = os.path.abspath(folder)
    root = root.absolute()
    return Job(root, (root / chapter.path).parent, steps_of(chapter, values), variables)


def run_directly(
    root: Path, chapter: Chapter, values: Values, exact_data: bool = True
) -> ChapterRun:
    """Run every cell, claim and inline expression in this process. Nothing is displayed."""
    job = job_for(root, chapter, values, exact_data)
    if any(_needs_ipython(step.code) for step in job.steps):
        from hwlib.publish.execute.kernel import Kernel

        with Kernel(root, exact_data, pdf_only=True) as kernel:
            return kernel.run(chapter, values)
    job.variables["MPLBACKEND"] = "Agg"
    return ChapterRun.of(chapter, Interpreter(job).run())


def _needs_ipython(code: str) -> bool:
    """Whether `code` has a line such as `%matplotlib inline`, which is not Python."""
    if "%" in code or "!" in code:
        try:
            ast.parse(code)
        except SyntaxError:
            return True
    return False
