"""One student's marks: each answer judged, then what the instructor typed."""

from dataclasses import dataclass, field
from typing import Any

from hwlib.marking.judge import passes, shape_fault, shape_of
from hwlib.marking.owners import Claim
from hwlib.marking.versions import Version


@dataclass
class Mark:
    """The mark for one answer or written part."""

    asks: str
    out_of: float
    key: dict[str, Any] | None = None  # None for a written part
    given: Any = None
    points: float | None = None  # None until it is marked
    is_right: bool = False
    fault: str = ""  # why the value could not be compared
    mistake: str = ""
    by_instructor: bool = False
    dropped: bool = False
    comment: str = ""

    @property
    def is_awaited(self) -> bool:
        """Whether this is a written part whose points the instructor has yet to type."""
        return self.key is None and self.points is None and self.out_of > 0


@dataclass
class Result:
    student: Version
    marks: dict[str, Mark]  # by CHAPTER/NAME
    claim: Claim | None = None
    others: list[Claim] = field(default_factory=list)  # duplicates, which were not marked
    late: bool = False
    accepted: bool = False
    set_total: float | None = None
    comments: list[str] = field(default_factory=list)

    @property
    def who(self) -> str:
        student = self.student
        return student.name if student.id == student.name else f"{student.name} ({student.id})"

    @property
    def was_read(self) -> bool:
        return self.claim is not None and not self.claim.submission.fault

    @property
    def has_marks(self) -> bool:
        return self.was_read or self.accepted

    @property
    def counted(self) -> list[Mark]:
        return [mark for mark in self.marks.values() if not mark.dropped]

    @property
    def out_of(self) -> float:
        return round(sum(mark.out_of for mark in self.counted), 6)

    @property
    def total(self) -> float | None:
        """The points so far. None, and not zero, where there was nothing to mark."""
        if self.set_total is not None or not self.has_marks:
            return self.set_total
        return round(sum(mark.points or 0 for mark in self.counted), 6)

    @property
    def state(self) -> str:
        """Only a total that is "marked" is final."""
        if self.set_total is not None:
            return "marked"
        if not self.accepted:
            if not self.claim:
                return "missing"
            if self.claim.submission.fault or self.claim.doubt:
                return "held" if self.was_read else "unreadable"
        return "awaiting written marks" if any(m.is_awaited for m in self.counted) else "marked"

    @property
    def status(self) -> str:
        state = self.state
        if self.claim and state in ("unreadable", "held"):
            state += f": {self.claim.submission.fault or self.claim.doubt}"
        flags = {
            "late": self.late,
            "duplicate": self.others,
            "total set": self.set_total is not None,
        }
        return "; ".join([state, *(flag for flag, holds in flags.items() if holds)])


def judge_student(student: Version, claims: list[Claim]) -> Result:
    """Mark the best of a student's submissions, always against that student's own version."""
    ranked = sorted(claims, key=lambda claim: claim.rank, reverse=True)
    claim = ranked[0] if ranked else None
    result = Result(student, {}, claim, ranked[1:])
    result.late = bool(claim and claim.submission.upload and claim.submission.upload.late)
    for chapter, key in student.chapters.items():
        for name, answer in key.answers.items():
            mark = Mark(answer.get("asks", ""), answer["points"], answer)
            result.marks[f"{chapter}/{name}"] = mark
            if claim and result.was_read:
                mistakes = [mistake for mistake in key.mistakes if mistake["answer"] == name]
                _judge(mark, answer, claim.submission.answers.get(chapter, {}).get(name), mistakes)
    for chapter, key in student.chapters.items():
        for name, part in key.written.items():
            label = f"{chapter}/{name}-written" if name in key.answers else f"{chapter}/{name}"
            result.marks[label] = Mark(part["asks"], part["points"])
    return result


def shown(points: float | None) -> str:
    """A number of points as people write it."""
    return "" if points is None else f"{points:.4f}".rstrip("0").rstrip(".")


def _judge(mark: Mark, answer: dict[str, Any], given: Any, mistakes: list[dict[str, Any]]) -> None:
    value, tolerance = answer["value"], answer["tolerance"]
    mark.given, mark.fault = given, shape_fault(given, shape_of(value))
    mark.is_right = passes(given, value, tolerance)
    mark.points = mark.out_of if mark.is_right else 0
    if not mark.is_right:
        made = (m["feedback"] for m in mistakes if passes(given, m["value"], tolerance))
        mark.mistake = next(made, "")
