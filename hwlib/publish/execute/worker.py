"""The process that runs chapters: it imports the slow libraries once, and then waits for jobs.

It is started as a script, and imports hwlib only when a job comes, so that edits are seen.
Requests come as pickles on its standard input; events leave as JSON lines on its output.
"""

import contextlib
import functools
import gc
import importlib
import json
import os
import pickle
import signal
import sys
import threading
import traceback
from typing import Any

import psutil


def serve(parent: psutil.Process, forks: bool) -> None:
    requests, events = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a cell's own subprocess reads or prints must not mix with these.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def send(event: str, detail: Any) -> None:
        events.write(f"\n{json.dumps([event, detail])}\n".encode())
        events.flush()

    def run(job: bytes) -> None:
        _end_with(parent)
        importlib.import_module("hwlib.publish.execute.shell").run_job(job, send)
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                child.kill()

    while requests.peek(1):
        libraries, job = pickle.load(requests)
        for name in libraries:
            with contextlib.suppress(Exception):  # a cell that needs it will say what is wrong
                importlib.import_module(name)
        gc.freeze()
        if job is None:
            continue
        if not forks:
            run(job)
        elif copy := os.fork():
            os.waitpid(copy, 0)
        else:
            try:
                run(job)
            except BaseException:
                traceback.print_exc()
            os._exit(0)
        send("idle", None)


@functools.cache
def _end_with(parent: psutil.Process) -> None:
    """An endless cell must not outlive a command that was killed."""

    def wait() -> None:
        parent.wait()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


if __name__ == "__main__":
    # On Windows Ctrl-C reaches this process, and only its death ends the parent's wait.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    serve(psutil.Process(int(sys.argv[1])), forks=sys.argv[2] == "fork")
