"""`hwlib variants`: a version of an assignment for each student, and the key to them all."""

import json
import re
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from joblib import Parallel, delayed

from hwlib.data import read_roster
from hwlib.progress import track
from hwlib.publish.commands.handouts import handout, solution
from hwlib.publish.deliver import check_free, deliver
from hwlib.publish.execute.cache import Memo, context_digest, named_files
from hwlib.publish.execute.run import ChapterRun, run_directly
from hwlib.publish.files import digest, file_digest, scratch_folder, write_whole
from hwlib.publish.quarto.document import Cover, render_document
from hwlib.publish.quarto.program import installation
from hwlib.publish.source.book import Assignment, Book
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.cuts import key_cells, without_extras
from hwlib.publish.source.settings import draw_variant
from hwlib.publish.workers import say
from hwlib.spreadsheet import csv_text

KEY = "instructor/key.csv"
PROGRESS = "instructor/.progress"
KEY_COLUMNS = ("id", "name", "chapter", "answer", "value", "tolerance")


@dataclass(frozen=True)
class Course:
    book: Book
    assignment: Assignment
    seed: int
    cover: Cover
    key_only: bool
    out: Path


def variants(course: Course, roster: Path) -> None:
    """Write `students/` and `instructor/` in `course.out`. Finished students are not redone."""
    students = read_roster(roster)
    check_free(course.out, [KEY])
    _claim_folder(course)
    if not course.key_only:
        installation()
    book = course.book
    context = digest(
        context_digest(book.root),
        [chapter.source for chapter in course.assignment.chapters],
        [book.config, course.seed, course.cover, course.key_only],
        [file_digest(file) for file in book.support_files],
    )
    say(f"Making {course.assignment.name} for a class of {len(students)}")
    jobs = (delayed(_student)(course, context, student.id, student.name) for student in students)
    finished = Parallel(n_jobs=-1, return_as="generator")(jobs)
    rows = [row for rows in track(finished, "Students", len(students), delay=0) for row in rows]
    with scratch_folder() as folder:
        (folder / KEY).parent.mkdir()
        # With the byte-order mark, Excel reads names such as Łukasz correctly.
        (folder / KEY).write_text(csv_text([KEY_COLUMNS, *rows]), encoding="utf-8-sig")
        deliver(folder, course.out)
    handouts = "" if course.key_only else f", and the handouts are in {course.out / 'students'}"
    say(f"The key is {course.out / KEY}{handouts}")


def _claim_folder(course: Course) -> None:
    """Refuse to replace versions that students may already have, as a forgotten --seed would."""
    record, wanted = course.out / PROGRESS / ".course", [course.assignment.name, course.seed]
    name, seed = json.loads(record.read_text()) if record.exists() else wanted
    if [name, seed] != wanted and any(course.out.glob("instructor/[!.]*")):
        raise ValueError(
            f"{course.out} holds the variants of {name} with --seed {seed}, which this would "
            "replace; use that assignment and seed, or choose another folder with --out"
        )
    write_whole(record, json.dumps(wanted))


def file_name(student_id: str) -> str:
    """The id, if it is a safe name on every system; if not, a safe name that no other id has."""
    safe = re.sub(r"[^A-Za-z0-9_@-]+", "_", student_id)
    is_reserved = re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", safe)
    if safe == student_id and len(safe) <= 60 and not is_reserved:
        return safe
    return f"{safe.strip('_')[:40]}~{digest(student_id)[:8]}"


def _student(course: Course, context: str, student_id: str, name: str) -> list[list[Any]]:
    """Make one student's files unless they are current, and return their rows of the key."""
    stem = file_name(student_id)
    record = f"{stem}.key.json" if course.key_only else f"{stem}.json"
    memo = Memo(course.out / PROGRESS / record, digest(context, student_id, name))
    if (rows := memo.recall()) is not None:
        return list(rows)
    started, root = time.time(), course.book.root
    drawn = [
        (chapter, draw_variant(chapter, student_id, course.seed))
        for chapter in course.assignment.chapters
    ]
    try:
        runs = [run_directly(root, key_cells(chapter), values) for chapter, values in drawn]
        rows = [
            [student_id, name, run.chapter.name, title, _cell(answer["value"]), answer["tolerance"]]
            for run in runs
            for title, answer in run.answers.items()
        ]
        if not course.key_only:
            runs = _solve(root, drawn)
            written = _write_documents(course, runs, f"{name} ({student_id})", stem)
    except ValueError as error:
        raise ValueError(f"for student {student_id!r}: {error}") from None
    inputs = {file for run in runs for file in [*run.inputs, *named_files(root, run.chapter)]}
    memo.store(rows, inputs, started, outputs=[] if course.key_only else written)
    return list(rows)


def _solve(root: Path, drawn: list[tuple[Chapter, dict[str, Any]]]) -> list[ChapterRun]:
    from hwlib.publish.execute.kernel import Kernel

    with Kernel(root) as kernel:
        return [kernel.run(without_extras(chapter), values) for chapter, values in drawn]


def _write_documents(course: Course, runs: list[ChapterRun], student: str, stem: str) -> list[str]:
    cover = replace(course.cover, authors=[student])
    name = course.assignment.name
    with scratch_folder() as folder:
        own = folder / "students" / stem
        handouts = [handout(run) for run in runs]
        render_document(course.book, handouts, cover, own / f"{name}.pdf")
        attached: dict[str, str] = {}
        for file, content in (item for run in runs for item in run.attachments.items()):
            if attached.setdefault(file, content) != content:
                raise ValueError(f"two chapters attach different files named {file}; rename one")
            (own / file).write_text(content, encoding="utf-8")
        solutions = [solution(run) for run in runs]
        target = folder / "instructor" / f"{stem}-{name}-solution.pdf"
        render_document(course.book, solutions, replace(cover, subtitle="Solutions"), target)
        written = deliver(folder, course.out, group=f"{name} for {stem}")
    return [str(course.out / file) for file in written]


def _cell(value: Any) -> Any:
    return json.dumps(value) if isinstance(value, list) else value
