"""Drawing students' parameters, and running the cells that lead to their answers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from hwlib.data.roster import Student
from hwlib.marking.judge import passes
from hwlib.marking.versions import ChapterKey, Version
from hwlib.publish.commands.variants.course import Course
from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.source.cuts import key_cells
from hwlib.publish.source.settings import Values, draw_variant
from hwlib.publish.workers import say, side_by_side

_BOOKS_NUMBERS = (
    "This is the value for the book's own numbers. Your version has other numbers: "
    "work in the report that you were given."
)


def new_versions(course: Course, kernel: Kernel, students: list[Student]) -> list[Version]:
    if not students:
        return []
    book, *drawn = _keys_of(course, kernel, [None, *(student.id for student in students)])
    return [
        Version(
            student.id,
            student.name,
            {name: _with_books_numbers(key, book[name]) for name, key in keys.items()},
            student.email,
            student.moodle_participant,
            student.canvas_id,
        )
        for student, keys in zip(students, drawn, strict=True)
    ]


def rerun_versions(
    course: Course, kernel: Kernel, versions: list[Version]
) -> tuple[list[Version], list[Version]]:
    """Those for which today's chapters give the answers in the key, and the others."""
    unchanged, changed = [], []
    for version, keys in zip(
        versions, _keys_of(course, kernel, [version.id for version in versions]), strict=True
    ):
        if _agree(version, replace(version, chapters=keys)):
            unchanged.append(replace(version, chapters=keys))
        else:
            changed.append(version)
    return unchanged, changed


def _keys_of(
    course: Course, kernel: Kernel, ids: Sequence[str | None]
) -> list[dict[str, ChapterKey]]:
    """Each chapter's key for each student; for None, with the book's own numbers."""
    chapters = [key_cells(chapter) for chapter in course.assignment.chapters]
    drawn = [
        [draw_variant(c, who, course.seed) if who else {} for c in course.assignment.chapters]
        for who in ids
    ]
    done = count(1)

    def keys(who: str | None, parameters: list[Values]) -> dict[str, ChapterKey]:
        try:
            runs = list(map(kernel.run, chapters, parameters))
        except ValueError as error:
            whose = f"student {who!r}" if who else "the default parameters"
            raise ValueError(f"for {whose}: {error}") from None
        if (number := next(done)) % 20 == 0:
            say(f"Keys: {number} of {len(ids)}")
        return {
            run.chapter.name: ChapterKey(run.answers, run.written, run.mistakes, values)
            for run, values in zip(runs, parameters, strict=True)
        }

    return side_by_side(partial(keys, *student) for student in zip(ids, drawn, strict=True))


def _with_books_numbers(key: ChapterKey, book: ChapterKey) -> ChapterKey:
    """The key, knowing the one mistake that every chapter allows: solving the book's version."""
    mistakes = [
        {"answer": name, "value": book.answers[name]["value"], "feedback": _BOOKS_NUMBERS}
        for name, own in key.answers.items()
        if name in book.answers
        and not passes(book.answers[name]["value"], own["value"], own["tolerance"])
    ]
    return replace(key, mistakes=[*key.mistakes, *mistakes])


def _agree(issued: Version, today: Version) -> bool:
    for chapter in {*issued.chapters, *today.chapters}:
        old, new = (version.chapters.get(chapter, ChapterKey()) for version in (issued, today))
        if old.answers.keys() != new.answers.keys() or old.parameters not in (None, new.parameters):
            return False
        if not all(
            passes(new.answers[name]["value"], answer["value"], answer["tolerance"])
            for name, answer in old.answers.items()
        ):
            return False
    return True
