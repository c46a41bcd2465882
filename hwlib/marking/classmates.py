"""Wrong values that are right for a classmate's version, where chance does not explain it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from hwlib.marking.judge import shape_of
from hwlib.marking.marks import Result

# In a large class almost any value is somebody's. A match is listed only if chance would give
# fewer than this many like it.
MOST_BY_CHANCE = 0.02
SAMPLED = 200  # versions from which that chance is estimated


class _Keys:
    """The class's right values of one size for one answer, in order of their first number."""

    def __init__(self, keys: dict[str, dict[str, Any]]) -> None:
        self.ids = sorted(keys, key=lambda student: np.ravel(keys[student]["value"])[0])
        self.values = np.array([np.ravel(keys[s]["value"]) for s in self.ids], dtype=float)
        self.tolerances = np.array([keys[s]["tolerance"] for s in self.ids])
        self.first, self.widest = self.values[:, 0].copy(), self.tolerances.max()

    def accepting(self, given: Any) -> list[str]:
        numbers = np.asarray(given, dtype=float).ravel()
        low = int(np.searchsorted(self.first, numbers[0] - self.widest, "left"))
        high = int(np.searchsorted(self.first, numbers[0] + self.widest, "right"))
        gaps = np.abs(self.values[low:high] - numbers).max(axis=1)
        return [self.ids[low + i] for i in np.flatnonzero(gaps <= self.tolerances[low:high])]

    @cached_property
    def chance(self) -> float:
        """How often one version's value passes for another."""
        sample = self.values[:: math.ceil(len(self.ids) / SAMPLED)]
        others = np.mean([len(self.accepting(value)) - 1 for value in sample])
        return float(others) / max(len(self.ids) - 1, 1)


def matches(results: list[Result]) -> Iterator[tuple[Result, str, list[str]]]:
    """A student, the id of the classmate whose version fits most, and the answers that fit."""
    keys = _keys_by_answer(results)
    for result in results:
        wrong = {
            label: (mark.given, keys[label, np.size(mark.key["value"])])
            for label, mark in result.marks.items()
            if result.was_read and mark.key and not (mark.is_right or mark.fault or mark.mistake)
            if (label, np.size(mark.key["value"])) in keys and shape_of(mark.key["value"]) != "word"
        }
        fitting = {label: set(key.accepting(given)) for label, (given, key) in wrong.items()}
        counts = Counter(student for students in fitting.values() for student in students)
        if not counts:
            continue
        classmate = max(sorted(counts), key=counts.__getitem__)
        labels = [label for label in fitting if classmate in fitting[label]]
        chance = math.prod(wrong[label][1].chance for label in labels)
        if len(results) * math.comb(len(wrong), len(labels)) * chance < MOST_BY_CHANCE:
            yield result, classmate, labels


def _keys_by_answer(results: list[Result]) -> dict[tuple[str, int], _Keys]:
    keys: dict[tuple[str, int], dict[str, dict[str, Any]]] = defaultdict(dict)
    for result in results:
        for label, mark in result.marks.items():
            if mark.key and mark.out_of and shape_of(mark.key["value"]) != "word":
                keys[label, np.size(mark.key["value"])][result.student.id] = mark.key
    return {answer: _Keys(by_student) for answer, by_student in keys.items() if answer[1]}
