"""`hwlib variants`: a version of an assignment for each student, and the key to them all.

A version, once made, is never changed unless the instructor asks. Later runs add students, and
make the files that are missing.
"""

from dataclasses import replace
from pathlib import Path

from hwlib.data import read_roster
from hwlib.data.roster import Student
from hwlib.marking.versions import KEY, Version
from hwlib.publish.commands.variants import documents, keys, store
from hwlib.publish.commands.variants.course import Course
from hwlib.publish.deliver import check_free, lock
from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.workers import say

__all__ = ["Course", "variants"]


def variants(course: Course, roster: Path, key_only: bool, remake: bool) -> None:
    """Write `students/` and `instructor/` in `course.out`."""
    students = read_roster(roster)
    for note in students.notes:
        say(note)
    with (
        lock(course.out / "instructor"),
        Kernel(course.book.root, pdf_only=True, reuse=True) as kernel,
    ):
        check_free(course.out, [])
        store.claim_folder(course)
        issued = store.issued_versions(course)
        students[:] = [_as_issued(student, issued) for student in students]
        known = {} if remake else issued
        new = [student for student in students if student.id.casefold() not in known]
        kept = [known[key] for student in students if (key := student.id.casefold()) in known]
        say(f"Making {course.assignment.name} for {len(new)} of a class of {len(students)}")
        if kept:
            say(f"The other {len(kept)} keep the versions that they have; --remake replaces them")

        made = keys.new_versions(course, kernel, new)
        store.save(course, issued, made, replacing=remake)
        say(f"The key is {course.out / KEY}")
        if key_only:
            return
        incomplete = [version for version in kept if course.missing_files(version)]
        unchanged, changed = keys.rerun_versions(course, kernel, incomplete)
        documents.write_handouts(course, kernel, [*made, *unchanged])
        documents.write_moodle_zip(course, students)
        say(f"The reports and handouts are in {course.out / 'students'}")
        documents.write_solutions(course, kernel, [*made, *unchanged])
        _tell_of(course, changed)


def _as_issued(student: Student, issued: dict[str, Version]) -> Student:
    """The student, under the spelling of their id that already has a version, if one does."""
    spellings = [issued.get(spelling.casefold()) for spelling in (student.typed_id, student.id)]
    return next((replace(student, id=version.id) for version in spellings if version), student)


def _tell_of(course: Course, changed: list[Version]) -> None:
    """Versions that lack files which today's chapters cannot make, as they give other answers."""
    if not changed:
        return
    message = (
        f"the chapters have changed since {len(changed)} versions were made ({changed[0].id} is "
        "one), so their missing files would not match the key; put the chapters back, or give "
        "these students new versions with --remake"
    )
    if not all((course.out / course.handout(version)).exists() for version in changed):
        raise ValueError(message)
    say(f"Everyone has a handout. But {message}")
