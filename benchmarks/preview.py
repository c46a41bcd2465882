"""From saving a chapter until its page is served with the change, against `quarto preview`."""

import contextlib
import os
import socket
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.commands import HWLIB, ROUNDS, plain_quarto
from benchmarks.timing import row
from hwlib.publish.workers import kill_tree

CHAPTER = "problems/xor-network"
EDITS = {"words": "Mark{0}x{0}.", "a quick cell": "```{{python}}\nprint('Mark{0}x' + '{0}')\n```"}
PATIENCE = 900  # seconds


def preview() -> Iterator[str]:
    quarto, variables = plain_quarto()
    for report, options in {"a blank": ["--blank", "programming"], "the book": []}.items():
        ours = _waits([*HWLIB, "preview"], options, {})
        theirs = _waits([*quarto, "preview"], options, variables)
        for edit in EDITS:
            work = f"Preview of {report}, after saving {edit}"
            yield row(work, ours[edit], "`quarto preview`", theirs[edit], 3, "", "")


def _waits(command: list[str], options: list[str], variables: dict[str, str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        subprocess.run([*HWLIB, "init", folder, *options], check=True, capture_output=True)
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        server = subprocess.Popen(
            [*command, "--no-browser", "--port", str(port)],
            cwd=folder,
            env={**os.environ, **variables},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            page = f"http://127.0.0.1:{port}/{CHAPTER}.html"
            _seconds_until(page, "XOR")
            waits: dict[str, list[float]] = {edit: [] for edit in EDITS}
            for number, edit in enumerate([*EDITS] * ROUNDS):
                # Quarto renders a saved page twice, and overlooks a save during the second time.
                while psutil.cpu_percent(interval=2) > 15:
                    pass
                with open(Path(folder, f"{CHAPTER}.qmd"), "a", encoding="utf-8") as chapter:
                    chapter.write(f"\n{EDITS[edit].format(number)}\n")
                waits[edit].append(_seconds_until(page, f"Mark{number}x{number}"))
        finally:
            kill_tree(server)
    return {edit: statistics.median(times) for edit, times in waits.items()}


def _seconds_until(address: str, text: str) -> float:
    start = time.perf_counter()
    while time.perf_counter() - start < PATIENCE:
        with contextlib.suppress(OSError), urllib.request.urlopen(address) as reply:
            if text.encode() in reply.read():
                return time.perf_counter() - start
        time.sleep(0.1)
    raise TimeoutError(f"{address} never showed {text}")
