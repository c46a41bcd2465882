"""One student's run of a chapter, as their handout and as the instructor's solution."""

import math
from typing import Any

from hwlib.publish.execute.run import ChapterRun
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.cuts import problems_only
from hwlib.report import Markdown, series, table


def handout(run: ChapterRun) -> Chapter:
    """The problems, then the values to report. No tolerance shows: it could betray its value."""
    tolerances = [answer["tolerance"] for answer in run.answers.values()]
    decimals = [max(0, 1 - math.floor(math.log10(size))) if size else None for size in tolerances]
    return _with_values(problems_only(run.chapter), run, {"Decimals": decimals})


def solution(run: ChapterRun) -> Chapter:
    """The worked solution, then the values that the key holds."""
    columns = {
        "Value": [_rounded(answer["value"]) for answer in run.answers.values()],
        "To within": [_rounded(answer["tolerance"], 2) for answer in run.answers.values()],
    }
    return _with_values(run.chapter, run, columns)


def _with_values(chapter: Chapter, run: ChapterRun, columns: dict[str, Any]) -> Chapter:
    closing = [f"Your data: {series(run.attachments)}."] if run.attachments else []
    if run.answers:
        asks = [Markdown(answer["asks"]) for answer in run.answers.values()]
        values = table({"Name": list(run.answers), "What it is": asks, **columns})
        closing = ["## Values to report", *closing, values]
    return chapter.with_blocks([*chapter.blocks, Block("prose", "\n\n".join(["", *closing]))])


def _rounded(value: Any, digits: int = 8) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_rounded, value))})"
    return f"{value:.{digits}g}" if isinstance(value, float) else str(value)
