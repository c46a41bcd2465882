"""The commands, timed as a user waits for them, in a fresh copy of the report."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import duration, row
from hwlib.publish.quarto.program import installation

ROUNDS = 3
HWLIB = [sys.executable, "-m", "hwlib"]
# A child's peak starts at its parent's size, so a small process starts each command.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
NEW_CELL = "```{python}\nprint(6 * 7)\n```"
NEW_SECTION = """## One more {#sec-one-more}

As in @eq-xor-loss [@owen1997]:
$$ 6 \\times 7 = 42 $$ {#eq-one-more}

```{python}
#| label: fig-one-more
#| fig-cap: A line.
import matplotlib.pyplot as plt
plt.plot([6, 7]);
```"""
EDITS = [
    ("editing a chapter's words", "spiral-network", "One more sentence."),
    ("editing the code of a typical chapter", "logistic-newton", NEW_CELL),
    ("editing the code of the slowest chapter", "spiral-network", NEW_CELL),
    ("adding a section, figure, equation and citation", "forest-types", NEW_SECTION),
]


def build() -> Iterator[str]:
    program, variables = installation()
    variables = {**variables, "QUARTO_PYTHON": sys.executable}
    measured = defaultdict(list)
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as folder:
            ours, plain = Path(folder, "ours"), Path(folder, "plain")
            for report in (ours, plain):
                _measure([*HWLIB, "init", str(report)], Path(folder))
            measured["plain"].append(_measure([program, "render"], plain, variables))
            measured["cold"].append(_measure([*HWLIB, "build"], ours))
            if _numbers(ours) != _numbers(plain):
                raise AssertionError("the two builds show different numbers")
            measured["same"].append(_measure([*HWLIB, "build"], ours))
            for edit, name, addition in EDITS:
                with open(ours / f"problems/{name}.qmd", "a", encoding="utf-8") as chapter:
                    chapter.write(f"\n{addition}\n")
                measured[edit].append(_measure([*HWLIB, "build"], ours))
    median = {
        name: [*map(statistics.median, zip(*runs, strict=True))] for name, runs in measured.items()
    }
    for work, own, peer, theirs, target in [
        ("Cold `hwlib build`", "cold", "`quarto render`", "plain", 2),
        *((f"After {edit}", edit, "cold build", "cold", 3) for edit, _, _ in EDITS),
        ("After no change", "same", "cold build", "cold", 20),
    ]:
        memory = f"{median[own][1]:.0f} / {median[theirs][1]:.0f}"
        yield row(work, median[own][0], peer, median[theirs][0], target, memory, "")


def other_commands() -> Iterator[str]:
    yield "| Command | Time | Peak MB |\n|---|--:|--:|"
    commands = [
        "--help",
        "rerun monte-carlo-area -P seed=3",
        "rerun forest-types -P data=landsat",
        "submit programming --author A",
        "variants programming --roster 200.csv --key-only",
        "variants programming --roster 4.csv",
    ]
    for command in commands:
        with tempfile.TemporaryDirectory() as folder:
            for size in (4, 200):
                students = "".join(f"s{number},Student {number}\n" for number in range(size))
                Path(folder, f"{size}.csv").write_text(f"id,name\n{students}")
            took, peak = _measure([*HWLIB, *command.split()], Path(folder))
        yield f"| `hwlib {command}` | {duration(took)} | {peak:.0f} |"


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
