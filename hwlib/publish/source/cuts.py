"""A submission, a handout and a blank, each cut from a chapter's one file."""

from itertools import pairwise

from hwlib.publish.source.chapter import Block, Chapter

GIVEN_CELLS = ("parameters", "variant", "setup")

_GAP = Block("prose", "")
_EMPTY_ANSWER = [
    Block("prose", "\n*Your answer.*\n"),
    Block("cell", "# Your code."),
    _GAP,
]


def without_extras(chapter: Chapter) -> Chapter:
    """The problems and their solutions, without Further sections and exercises."""
    return chapter.with_blocks([block for block in chapter.blocks if "extra" not in block.within])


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


def blank(chapter: Chapter) -> Chapter:
    """The problems, with an empty answer at the end of each part."""
    blocks: list[Block] = []
    for block in problems_only(chapter).blocks:
        if block.kind == "part" and any(earlier.kind == "part" for earlier in blocks):
            blocks += _EMPTY_ANSWER[:]
        blocks.append(block)
    return chapter.with_blocks([*blocks, *_EMPTY_ANSWER[:-1]])


def key_cells(chapter: Chapter) -> Chapter:
    """The cells that lead to the answers, and nothing else."""
    return chapter.with_blocks(without_extras(chapter).tagged("parameters", "setup", "key"))
