"""A build's run of one page: taken from an earlier build, unless its code or inputs changed."""

import functools
import os
import time
from pathlib import Path

from hwlib.data import sources
from hwlib.fetch import Unavailable
from hwlib.publish.execute.cache import Memo, named_files
from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.execute.run import ChapterRun
from hwlib.publish.files import digest, file_digest
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.settings import Values
from hwlib.publish.workers import say


def run_page(
    kernel: Kernel, page: Chapter, store: Path, context: str, values: Values | None = None
) -> ChapterRun:
    """The page with its results. Rewording it runs nothing, since only its code is remembered."""
    job = kernel.job_for(page, values or {})
    code = [(step.code, step.is_cell, step.may_fail) for step in job.steps]
    memo = Memo(store / f"{digest(page.path)[:16]}.json", digest(context, code, kernel.pdf_only))
    record = memo.recall()
    if not record or any(kernel.exact_data or _is_available(name) for name in record["stand_ins"]):
        started = time.time()
        record = kernel.run_job(job)
        products = set(record["products"])
        inputs = {*record["inputs"], *set(named_files(kernel.root, page)) - products}
        memo.store(record, inputs, started, outputs=products - inputs)
        if job.steps:
            say(f"Ran {page.name} in {time.time() - started:.1f} s")
    return ChapterRun.of(page, record)


def _is_available(data_set: str) -> bool:
    folders = [Path(folder, data_set) for folder in (os.environ.get("HWLIB_DATA", ""), "data")]
    return _can_be_had(data_set, digest([*map(file_digest, folders)]))


@functools.cache
def _can_be_had(data_set: str, _folders: str) -> bool:
    """Asked once for each state of the user's folders, since a failed download takes a while."""
    try:
        getattr(sources, f"{data_set}_folder")()
    except Unavailable:
        return False
    return True
