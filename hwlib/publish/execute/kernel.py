"""Running chapters with their outputs, in worker processes that keep their imports."""

import contextlib
import json
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

from hwlib.publish.execute.interpreter import Job
from hwlib.publish.execute.run import ChapterRun, job_for
from hwlib.publish.execute.steps import CellError
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.places import Place
from hwlib.publish.source.settings import Values
from hwlib.publish.workers import kill_tree, stoppable
from hwlib.report.ledger import Ledger

# A forked copy starts at once, and nothing that it changes stays. Only on Linux is that safe.
FORKS = sys.platform == "linux"

_ALWAYS_IMPORTED = ["IPython.core.magics", "matplotlib.pyplot", "matplotlib.backends.backend_svg"]
_SLOW_TO_IMPORT = {
    "pandas": ["pandas"],
    "scipy": ["scipy.optimize", "scipy.stats"],
    "sklearn": ["sklearn.linear_model"],
    "statsmodels": ["statsmodels.api"],
    "sympy": ["sympy"],
}
_THREAD_LIMITS = [
    *(f"{name}_NUM_THREADS" for name in ("OPENBLAS", "OMP", "MKL")),
    "VECLIB_MAXIMUM_THREADS",  # Apple's Accelerate
]


class Kernel:
    """Runs any number of chapters, from any number of threads, each as if in a new Python.

    `pdf_only` draws one frame of each slider. Each run costs a fork, or where there is none a
    new process, unless `reuse` lets runs share one; the report's modules and the usual settings of
    NumPy, pandas and matplotlib are then reset between them. `on_write` hears of each file that
    a cell opens for writing.
    """

    def __init__(
        self,
        root: Path,
        exact_data: bool = True,
        *,
        pdf_only: bool = False,
        reuse: bool = False,
        on_write: Callable[[str], object] = lambda file: None,
    ) -> None:
        self.root, self.exact_data, self.pdf_only = root.absolute(), exact_data, pdf_only
        self._forks, self._reuse, self._on_write = FORKS and not reuse, reuse or FORKS, on_write
        self._idle: list[subprocess.Popen[bytes]] = []
        self._libraries = dict.fromkeys(_ALWAYS_IMPORTED)

    def __enter__(self) -> Self:
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        return self

    def __exit__(self, *exception: object) -> None:
        while self._idle:
            _end(self._idle.pop())
        self._scratch.cleanup()

    def run(self, chapter: Chapter, values: Values) -> ChapterRun:
        return ChapterRun.of(chapter, self.run_job(self.job_for(chapter, values)))

    def job_for(self, chapter: Chapter, values: Values) -> Job:
        job = job_for(self.root, chapter, values, self.exact_data)
        job.variables["QUARTO_DOCUMENT_PATH"] = str(self.root)
        job.variables["HWLIB_PDF_ONLY"] = "1" * self.pdf_only
        return job

    def run_job(self, job: Job) -> dict[str, Any]:
        """What `Interpreter.run` returns for `job`."""
        if not job.steps:
            return {**asdict(Ledger()), "results": [], "inputs": [], "products": [], "imports": []}
        worker, is_reusable = self._take(), False
        try:
            with stoppable(worker):
                events = self._exchange(worker, job)
            is_reusable = self._reuse and "idle" in events
        finally:
            if is_reusable:
                self._idle.append(worker)
            else:
                _end(worker)
        if "done" in events:
            self._learn(events["done"]["imports"])
            return dict(events["done"])
        if "failed" in events:
            place, cause = events["failed"]
            raise CellError(place and Place(**place), cause)
        place = job.steps[events["step"]].place() if "step" in events else None
        raise CellError(place, "Python died in this cell; is memory short?")

    def warm_up(self, imports: Iterable[str] = ()) -> None:
        """Have one worker import, in the background, what the next run is likely to need."""
        self._learn(imports)
        worker = self._take()
        self._request(worker, None)
        while self._idle:
            _end(self._idle.pop())
        self._idle.append(worker)

    def _learn(self, imports: Iterable[str]) -> None:
        for name in imports:
            self._libraries |= dict.fromkeys(_SLOW_TO_IMPORT.get(name, ()))

    def _exchange(self, worker: subprocess.Popen[bytes], job: Job) -> dict[str, Any]:
        """The last event of each kind, once the worker is idle or dead."""
        self._request(worker, pickle.dumps(job))
        events: dict[str, Any] = {}
        for line in worker.stdout or ():
            with contextlib.suppress(json.JSONDecodeError):  # blank, or cut off by a crash
                event, events[event] = json.loads(line)
                if event == "wrote":
                    self._on_write(events[event])
                if event == "idle":
                    break
        return events

    def _request(self, worker: subprocess.Popen[bytes], job: bytes | None) -> None:
        assert worker.stdin
        with contextlib.suppress(OSError):  # a dead worker is noticed when it does not answer
            pickle.dump((list(self._libraries), job), worker.stdin)
            worker.stdin.flush()

    def _take(self) -> subprocess.Popen[bytes]:
        with contextlib.suppress(IndexError):
            while (worker := self._idle.pop()).poll() is not None:
                _end(worker)
            return worker
        variables = {
            **os.environ,
            # Chapters run side by side, and one thread also gives the same sums every time.
            **dict.fromkeys(_THREAD_LIMITS, "1"),
            "IPYTHONDIR": self._scratch.name,
            "MPLBACKEND": "module://matplotlib_inline.backend_inline",
            "PYTHONHASHSEED": "0",
        }
        if (self.root / "hwlib" / "__init__.py").is_file():  # a report may carry its own hwlib
            search_path = [str(self.root), os.environ.get("PYTHONPATH")]
            variables["PYTHONPATH"] = os.pathsep.join(filter(None, search_path))
        script = Path(__file__).with_name("worker.py")
        return subprocess.Popen(
            [sys.executable, "-P", script, str(os.getpid()), "fork" if self._forks else "stay"],
            cwd=self.root,
            env=variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # `stoppable` ends it, so that Ctrl-C is not taken for a crash
        )


def _end(worker: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError), worker:
        kill_tree(worker)
