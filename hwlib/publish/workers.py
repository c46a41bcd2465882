"""Work side by side, stop it, and tell the terminal how it goes."""

import contextlib
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

_under_way: set[subprocess.Popen[Any]] = set()
_stoppers: list[object] = []


class Stopped(Exception):
    """The work was ended from another thread."""


def say(message: str) -> None:
    # One write, so that two threads' lines cannot run together.
    print(f"{message}\n", end="", file=sys.stderr, flush=True)


def side_by_side(tasks: Iterable[Callable[[], Any]]) -> list[Any]:
    """The results of tasks that wait on kernels or on Quarto, as many at once as there are cores.

    A failure, or Ctrl-C, stops the others, which clean up first.
    """
    from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

    from joblib import cpu_count

    pool = ThreadPoolExecutor(cpu_count())
    futures = [pool.submit(task) for task in tasks]
    try:
        waiting = set(futures)
        while waiting:
            # On Windows, Ctrl-C cannot end a wait that has no timeout.
            done, waiting = wait(waiting, timeout=0.2, return_when=FIRST_EXCEPTION)
            for future in done:
                future.result()
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        with stopping():
            pool.shutdown()
        raise
    pool.shutdown()
    return [future.result() for future in futures]


@contextlib.contextmanager
def stoppable(process: subprocess.Popen[Any]) -> Iterator[None]:
    """Wait on `process` in here, and `stopping` can end it, which raises Stopped."""
    _under_way.add(process)
    try:
        if _stoppers:
            raise Stopped
        yield
        if process not in _under_way:
            raise Stopped
    except BaseException:
        kill_tree(process)
        raise
    finally:
        _under_way.discard(process)


@contextlib.contextmanager
def stopping() -> Iterator[None]:
    """End every stoppable process, and let no other start while in here."""
    _stoppers.append(object())
    try:
        for process in list(_under_way):
            _under_way.discard(process)
            kill_tree(process)
        yield
    finally:
        _stoppers.pop()


def kill_tree(process: subprocess.Popen[Any]) -> None:
    """Kill `process` and all that it started."""
    import psutil

    descendants = []
    if process.poll() is None:
        with contextlib.suppress(psutil.Error):
            descendants = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    for descendant in descendants:
        with contextlib.suppress(psutil.Error):
            descendant.kill()
