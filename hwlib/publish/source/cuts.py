"""A submission, a handout and a blank, each cut from a chapter's one file."""

import json
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from hwlib.marking.judge import decimals
from hwlib.publish.source.chapter import Block, Chapter

GIVEN_CELLS = ("parameters", "setup")
EMPTY_ANSWER = "*Your answer.*"

_GAP = Block("prose", "")
_ROOM_TO_ANSWER = [Block("prose", f"\n{EMPTY_ANSWER}\n"), Block("cell", "# Your code."), _GAP]


def without_extras(chapter: Chapter) -> Chapter:
    """The problems and their solutions, without Further sections, exercises and the panel."""
    return chapter.with_blocks(
        [b for b in chapter.blocks if "extra" not in b.within and not b.tagged("practice")]
    )


def problems_only(chapter: Chapter) -> Chapter:
    """What a student is given. Only what is marked as given stays, so no solution can slip in."""
    kept: list[Block] = []
    for block in without_extras(chapter).blocks:
        if "problem" in block.within:
            kept.append(block)
        elif block.kind in ("title", "part") or block.tagged(*GIVEN_CELLS):
            kept += [_GAP, block, _GAP]
        else:
            kept.append(_GAP)
    return chapter.with_blocks(
        [block for last, block in pairwise([_GAP, *kept]) if not (last is block is _GAP)]
    )


def blank(chapter: Chapter, answers: Mapping[str, Mapping[str, Any]]) -> Chapter:
    """The problems, with room at the end of each part, and a `give` line for each of `answers`."""
    blocks: list[Block] = []
    for block in problems_only(chapter).blocks:
        if block.kind == "part" and any(earlier.kind == "part" for earlier in blocks):
            blocks += _ROOM_TO_ANSWER
        blocks.append(block)
    return chapter.with_blocks([*blocks, *_ROOM_TO_ANSWER, *values_to_report(answers)])


def values_to_report(answers: Mapping[str, Mapping[str, Any]]) -> list[Block]:
    if not answers:
        return []
    asked = "".join(f"- `{name}`: {_asked(answer)}\n" for name, answer in answers.items())
    lines = "".join(f"\ngive({json.dumps(name, ensure_ascii=False)}, None)" for name in answers)
    return [
        Block("heading", "## Values to report"),
        Block("prose", f"\n{asked}"),
        Block("cell", f"from hwlib.report import give\n{lines}"),
    ]


def _asked(answer: Mapping[str, Any]) -> str:
    digits = decimals(answer["value"], answer["tolerance"])
    precision = f" (to at least {digits} decimal{'s' * (digits != 1)})" if digits else ""
    return f"{answer['asks'].rstrip('.')}{precision}."


def key_cells(chapter: Chapter) -> Chapter:
    """The cells that lead to the answers, and nothing else."""
    return chapter.with_blocks(without_extras(chapter).tagged("parameters", "setup", "key"))
