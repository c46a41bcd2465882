"""A build's run of one page: taken from an earlier build, unless its code or inputs changed."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from hwlib.data import sources
from hwlib.fetch import Unavailable
from hwlib.publish.execute.cache import Memo, named_files
from hwlib.publish.execute.recorder import INLINE
from hwlib.publish.execute.run import ChapterRun, has_expressions
from hwlib.publish.files import digest
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.workers import say

_BETWEEN = "\0"  # parts one inline expression, or its value, from the next


def run_page(root: Path, page: Chapter, store: Path, context: str, exact_data: bool) -> ChapterRun:
    """The page with its results. Rewording it runs nothing, since only its code is remembered."""
    code = page.with_blocks([*filter(None, map(_code_in, page.blocks))])
    steps = [(block.kind, step) for block in code.blocks for step in block.text.split(_BETWEEN)]
    memo = Memo(store / f"{digest(page.path)[:16]}.json", digest(context, steps))
    stored = memo.recall()
    if not stored or any(exact_data or _is_available(name) for name in stored["stand_ins"]):
        from hwlib.publish.execute.kernel import Kernel

        started = time.time()
        with Kernel(root, exact_data) as kernel:
            run = kernel.run(code, {})
        stored = {**vars(run), "chapter": _results(run.chapter)}
        memo.store(stored, [*run.inputs, *named_files(root, page)], started)
        say(f"Ran {page.name} in {time.time() - started:.1f} s")
    return ChapterRun(**{**stored, "chapter": _with_results(page, stored["chapter"])})


def _code_in(block: Block) -> Block | None:
    if has_expressions(block):
        return replace(block, text=_BETWEEN.join(match[0] for match in INLINE.finditer(block.text)))
    return block if block.kind == "cell" else None


def _results(code: Chapter) -> list[Any]:
    """Each cell's outputs and each inline expression's value, in order."""
    return [
        result
        for block in code.blocks
        for result in ([block.outputs] if block.kind == "cell" else block.text.split(_BETWEEN))
    ]


def _with_results(page: Chapter, results: list[Any]) -> Chapter:
    remaining, blocks = iter(results), []
    for block in page.blocks:
        if block.kind == "cell":
            block = replace(block, outputs=next(remaining))
        elif has_expressions(block):
            block = block.filled([next(remaining) for _ in block.expressions])
        blocks.append(block)
    if list(remaining):
        raise ValueError(f"{page.name}: the value of an inline expression holds a NUL character")
    return page.with_blocks(blocks)


def _is_available(data_set: str) -> bool:
    try:
        getattr(sources, f"{data_set}_folder")()
    except Unavailable:
        return False
    return True
