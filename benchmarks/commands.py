"""The commands, timed as a user waits for them, in a fresh copy of the report."""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.timing import duration, row
from hwlib.publish.quarto.program import installation

ROUNDS = int(os.environ.get("ROUNDS", "3"))
HWLIB = [sys.executable, "-m", "hwlib"]
# A child's peak starts at its parent's size, so a small process starts each command.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
EARLIER_RELEASE = "786116d"
CLASS_SIZE = 24


def plain_quarto() -> tuple[list[str], dict[str, str]]:
    program, variables = installation()
    # hwlib's runs have one thread, and with two a chaotic training ends elsewhere.
    return program, {**variables, "QUARTO_PYTHON": sys.executable, "OPENBLAS_NUM_THREADS": "1"}


def build() -> Iterator[str]:
    program, variables = plain_quarto()
    measured = defaultdict(list)
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as folder:
            ours, plain = Path(folder, "ours"), Path(folder, "plain")
            for report in (ours, plain):
                _measure([*HWLIB, "init", str(report)], Path(folder))
            measured["plain"].append(_measure([*program, "render"], plain, variables))
            measured["cold"].append(_measure([*HWLIB, "build"], ours))
            if differing := _numbers(ours).items() ^ _numbers(plain).items():
                raise AssertionError(f"the two builds show different numbers: {differing}")
            measured["same"].append(_measure([*HWLIB, "build"], ours))
    median = {
        name: [*map(statistics.median, zip(*runs, strict=True))] for name, runs in measured.items()
    }
    yield _row("Cold `hwlib build`", median["cold"], "`quarto render`", median["plain"], 5)
    yield _row("After no change", median["same"], "cold build", median["cold"], 20)


def classes() -> Iterator[str]:
    """One run each, since the earlier release takes minutes. It comes from git's history."""
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        earlier = _checkout(EARLIER_RELEASE, work)
        _write_roster(work, CLASS_SIZE)
        for arguments, target in [("inference --key-only", 3), ("programming", 4)]:
            command = [*HWLIB, "variants", *arguments.split(), "--roster", f"{CLASS_SIZE}.csv"]
            ours = _measure([*command, "--out", f"ours-{target}"], work)
            theirs = _measure(
                [*command, "--out", f"theirs-{target}"], work, {"PYTHONPATH": str(earlier)}
            )
            yield _row(
                f"`variants {arguments}`, {CLASS_SIZE} students", ours, "hwlib 0.1", theirs, target
            )


def first_run() -> Iterator[str]:
    """`make site` with nothing installed or cached."""
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = (_make("site", commit, Path(folder)) for commit in ("HEAD", EARLIER_RELEASE))
    yield _row("First `make site`", ours, "hwlib 0.1", theirs, 1.5)


def tests() -> Iterator[str]:
    """`make test`, likewise."""
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = (_make("test", commit, Path(folder)) for commit in ("HEAD", EARLIER_RELEASE))
    yield _row("First `make test`", ours, "hwlib 0.1", theirs, 1.5)


def _make(target: str, commit: str, work: Path) -> tuple[float, float]:
    empty = {"XDG_CACHE_HOME": str(work / f"{commit}-cache"), "PYTHONPATH": ""}
    return _measure(["make", target], _checkout(commit, work), empty)


def _checkout(commit: str, work: Path) -> Path:
    subprocess.run(["git", "archive", "-o", work / f"{commit}.tar", commit], check=True)
    shutil.unpack_archive(work / f"{commit}.tar", work / commit)
    return work / commit


def other_commands() -> Iterator[str]:
    yield "| Command | Time | Peak MB |\n|---|--:|--:|"
    commands = [
        "--help",
        "rerun monte-carlo-area -P seed=3",
        "rerun forest-types -P data=landsat",
        "variants programming --roster 20.csv --key-only --out few",
        "variants programming --roster 200.csv --key-only --out many",
        "init blank --blank programming",
        "init book",
    ]
    in_reports = ["check", "submit programming --author A"]
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)

        def timed(command: str, report: str = "") -> str:
            took, peak = _measure([*HWLIB, *command.split()], work / report)
            where = f", in the {report}" if report else ""
            return f"| `hwlib {command}`{where} | {duration(took)} | {peak:.0f} |"

        for size in (20, 200):
            _write_roster(work, size)
        yield from map(timed, commands)
        yield from (timed(each, report) for report in ("blank", "book") for each in in_reports)
        for size, key in [(20, "few"), (200, "many")]:
            _hand_in(work / "book/programming.zip", work / f"{size}-zips", size)
            yield timed(f"mark {size}-zips --variants {key} --out marks-{size}")
        earlier = {"PYTHONPATH": str(_checkout(EARLIER_RELEASE, work))}
        for report, options in {"old blank": ["--blank", "programming"], "old book": []}.items():
            _measure([*HWLIB, "init", report, *options], work, earlier)
            yield timed("upgrade", report)


def _hand_in(submission: Path, folder: Path, size: int) -> None:
    """A copy of one real submission under the id of each student."""
    folder.mkdir()
    with zipfile.ZipFile(submission) as source:
        files = {name: source.read(name) for name in source.namelist()}
    record = json.loads(files.pop("submission.json"))
    for number in range(size):
        with zipfile.ZipFile(folder / f"s{number}.zip", "w") as copy:
            copy.writestr("submission.json", json.dumps({**record, "student": f"s{number}"}))
            for name, content in files.items():
                copy.writestr(name, content)


def _write_roster(folder: Path, size: int) -> None:
    students = "".join(f"s{number},Student {number}\n" for number in range(size))
    (folder / f"{size}.csv").write_text(f"id,name\n{students}")


def _row(
    work: str, ours: Sequence[float], peer: str, theirs: Sequence[float], target: float
) -> str:
    return row(work, ours[0], peer, theirs[0], target, f"{ours[1]:.0f} / {theirs[1]:.0f}", "")


def _measure(
    command: list[str], folder: Path, variables: dict[str, str] | None = None
) -> tuple[float, float]:
    """Seconds, and the resident megabytes of the command's largest process."""
    environment = {**os.environ, **(variables or {})}
    if "HWLIB_DATA" in environment:
        environment["HWLIB_DATA"] = os.path.abspath(environment["HWLIB_DATA"])
    launch = [sys.executable, "-c", LAUNCHER, *command]
    result = subprocess.run(launch, cwd=folder, env=environment, capture_output=True, text=True)
    if result.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{result.stderr}")
    took, kilobytes = map(float, result.stdout.split()[-2:])
    return took, kilobytes / 1000


def _numbers(report: Path) -> dict[str, tuple[str, ...]]:
    """The short decimals in each chapter's tables."""
    return {
        page.name: tuple(re.findall(r">(−?\d+\.\d{1,4})%?</td>", page.read_text("utf-8")))
        for page in report.glob("_site/problems/*.html")
    }
