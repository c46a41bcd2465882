"""Timing in turns, after checking that the answers agree."""

import random
import statistics
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

Call = Callable[[], Any]

HEADER = (
    "| Work | hwlib | Fastest peer | Ratio | Target | Peak MB, ours / peer | Other peers |\n"
    "|---|--:|---|--:|---|--:|---|"
)
SECONDS_A_RACE = 6
# BLAS threads spin for a while after long work, at the next call's cost, so a pause follows it.
LONG_WORK, PAUSE = 0.02, 0.2


@dataclass(frozen=True)
class SelfTimed:
    """A result that says how long the work itself took."""

    value: Any
    seconds: float


def seconds(call: Call) -> float:
    start = time.perf_counter()
    result = call()
    return result.seconds if isinstance(result, SelfTimed) else time.perf_counter() - start


def in_turns(calls: dict[str, Call], least: int = 3) -> dict[str, float]:
    """Median seconds of each call, over rounds in which each has one turn."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    deadline = time.perf_counter() + SECONDS_A_RACE
    shuffled = random.Random(0).sample
    for finished in range(200):
        if finished >= least and time.perf_counter() > deadline:
            break
        slowest = max(min(values, default=PAUSE) for values in times.values())
        # In a fixed order, each call would always follow the same neighbour, kind or not.
        for name, call in shuffled([*calls.items()], len(calls)):
            if slowest > LONG_WORK:
                time.sleep(PAUSE)
            else:
                call()  # short work would otherwise pay for the caches that its neighbour emptied
            times[name].append(seconds(call))
    return {name: statistics.median(values) for name, values in times.items()}


def peak_megabytes(call: Call) -> float:
    """The most that the call has allocated at once, through Python and NumPy."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def gap(first: Any, second: Any) -> float:
    first, second = (x.value if isinstance(x, SelfTimed) else x for x in (first, second))
    return float(np.max(np.abs(np.asarray(first, float) - np.asarray(second, float))))


def at_loosest(peer: Callable[[float], Any], ours: Any, within: float) -> Call:
    """The peer at the loosest tolerance that still gives our answer, which is its fastest."""
    for tolerance in 10.0 ** -np.arange(3, 13):
        if gap(peer(tolerance), ours) <= within:
            break
    return partial(peer, tolerance)


def on_best_threads(peer: Call) -> Call:
    """The peer on one thread, unless the default number is clearly faster."""
    pools = ThreadpoolController()

    def alone() -> SelfTimed:
        with pools.limit(limits=1):
            start = time.perf_counter()
            return SelfTimed(peer(), time.perf_counter() - start)

    time.sleep(PAUSE)
    return alone if 0.8 * seconds(alone) < seconds(peer) else peer


def race(
    work: str,
    ours: Call,
    peers: dict[str, Call],
    within: float,
    target: float | None = None,
    unchecked: tuple[str, ...] = (),
) -> str:
    """A row of the table. A peer whose answer differs by more than `within` cannot be fastest."""
    answer = ours()
    gaps = {name: gap(peer(), answer) for name, peer in peers.items() if name not in unchecked}
    inexact = {name: size for name, size in gaps.items() if not size <= within}
    if len(inexact) == len(peers):
        raise AssertionError(f"{work}: no peer agrees with hwlib: {inexact}")
    times = in_turns({"hwlib": ours, **peers})
    own = times.pop("hwlib")
    best = min(times.keys() - inexact.keys(), key=times.__getitem__)
    rest = [
        f"{name} {time / own:.1f}×" + (f" (off by {inexact[name]:.0e})" if name in inexact else "")
        for name, time in times.items()
        if name != best
    ]
    memory = f"{peak_megabytes(ours):.1f} / {peak_megabytes(peers[best]):.1f}"
    return row(work, own, best, times[best], target, memory, ", ".join(rest))


def row(work: str, own: float, peer: str, theirs: float, target: float | None, *more: str) -> str:
    verdict = (
        "" if target is None else f"{target:g}×, {'met' if theirs / own >= target else 'missed'}"
    )
    cells = [work, duration(own), f"{peer}, {duration(theirs)}", f"{theirs / own:.1f}×", verdict]
    return f"| {' | '.join([*cells, *more])} |"


def duration(time: float) -> str:
    return f"{time:.3g} s" if time >= 1 else f"{1000 * time:.3g} ms"
