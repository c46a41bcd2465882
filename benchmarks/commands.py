"""The commands, timed as a user waits for them, in a fresh copy of the report."""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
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
    return program, {**variables, "QUARTO_PYTHON": sys.executable}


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
            if _numbers(ours) != _numbers(plain):
                raise AssertionError("the two builds show different numbers")
            measured["same"].append(_measure([*HWLIB, "build"], ours))
    median = {
        name: [*map(statistics.median, zip(*runs, strict=True))] for name, runs in measured.items()
    }
    yield _row("Cold `hwlib build`", median["cold"], "`quarto render`", median["plain"], 5)
    yield _row("After no change", median["same"], "cold build", median["cold"], 20)


def classes() -> Iterator[str]:
    """One run each, since the earlier release takes minutes. It comes from git's history."""
    with tempfile.TemporaryDirectory() as folder:
        work, earlier = Path(folder), Path(folder, "earlier")
        subprocess.run(["git", "archive", "-o", work / "earlier.tar", EARLIER_RELEASE], check=True)
        shutil.unpack_archive(work / "earlier.tar", earlier)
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
        for size in (20, 200):
            _write_roster(Path(folder), size)
        places = [("", command) for command in commands]
        places += [(report, command) for report in ("blank", "book") for command in in_reports]
        for report, command in places:
            took, peak = _measure([*HWLIB, *command.split()], Path(folder, report))
            where = f", in the {report}" if report else ""
            yield f"| `hwlib {command}`{where} | {duration(took)} | {peak:.0f} |"


def _write_roster(folder: Path, size: int) -> None:
    students = "".join(f"s{number},Student {number}\n" for number in range(size))
    (folder / f"{size}.csv").write_text(f"id,name\n{students}")


def _row(work: str, ours: Sequence[float], peer: str, theirs: Sequence[float], target: int) -> str:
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


def _numbers(report: Path) -> dict[str, list[str]]:
    """The short decimals in each chapter's tables."""
    return {
        page.name: re.findall(r">(−?\d+\.\d{1,4})%?</td>", page.read_text(encoding="utf-8"))
        for page in report.glob("_site/problems/*.html")
    }
