"""The table that ends a chapter in a handout, in an instructor's solution and in a submission."""

from typing import Any

from hwlib.marking.judge import decimals
from hwlib.marking.versions import ChapterKey
from hwlib.publish.execute.run import ChapterRun
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.report import Markdown, series, table

MOST_SHOWN = 200  # numbers of one value; submission.json has them all


def handout(statement: ChapterRun, key: ChapterKey) -> Chapter:
    """The problems, then what earns points. No tolerance shows: it could betray its value."""
    digits = [decimals(answer["value"], answer["tolerance"]) for answer in key.answers.values()]
    return _with_marking_scheme(statement, key, {"Decimals": digits})


def solution(run: ChapterRun, key: ChapterKey) -> Chapter:
    """The worked solution, then the values that the key holds."""
    columns = {
        "Value": [_rounded(answer["value"]) for answer in key.answers.values()],
        "To within": [_rounded(answer["tolerance"], 2) for answer in key.answers.values()],
    }
    return _with_marking_scheme(run, key, columns)


def submission(run: ChapterRun) -> Chapter:
    """The student's work, then the values that it gave."""
    values = ["unanswered" if value is None else _rounded(value) for value in run.given.values()]
    given = table({"Name": list(run.given), "Value given": values})
    return _ending_with(run.chapter, [given] if run.given else [])


def _with_marking_scheme(run: ChapterRun, key: ChapterKey, columns: dict[str, Any]) -> Chapter:
    closing = [f"Your data: {series(run.attachments)}."] if run.attachments else []
    if key.answers:
        closing = ["## Values to report", *closing, _points_table(key.answers, columns)]
    if key.written:
        closing += ["## Written parts", _points_table(key.written, {})]
    return _ending_with(run.chapter, closing)


def _points_table(parts: dict[str, dict[str, Any]], columns: dict[str, Any]) -> Markdown:
    asks = [Markdown(part["asks"]) for part in parts.values()]
    points = [Markdown(f"{part['points']:g}") for part in parts.values()]
    return table({"Name": list(parts), "What it is": asks, **columns, "Points": points})


def _ending_with(chapter: Chapter, paragraphs: list[Any]) -> Chapter:
    return chapter.with_blocks([*chapter.blocks, Block("prose", "\n\n".join(["", *paragraphs]))])


def _rounded(value: Any, digits: int = 10) -> str:
    if isinstance(value, list):
        more = [f"and {len(value) - MOST_SHOWN:,} more"] * (len(value) > MOST_SHOWN)
        return f"({', '.join([*map(_rounded, value[:MOST_SHOWN]), *more])})"
    return f"{value:.{digits}g}" if isinstance(value, float) else str(value)
