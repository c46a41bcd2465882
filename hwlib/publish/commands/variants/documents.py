"""Each student's report, handout and worked solution. A file that exists is left alone."""

import math
import shutil
import zipfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from joblib import cpu_count

from hwlib.data.roster import Student
from hwlib.marking.feedback import moodle_folder
from hwlib.marking.versions import Version
from hwlib.publish import value_tables
from hwlib.publish.commands.variants.course import Course
from hwlib.publish.deliver import replace_together
from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.execute.run import ChapterRun
from hwlib.publish.files import files_under, scratch_folder
from hwlib.publish.quarto.document import Document, render_documents
from hwlib.publish.quarto.program import installation
from hwlib.publish.reports import write_attachments, write_blank
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.cuts import problems_only, without_extras
from hwlib.publish.workers import say, side_by_side

LARGEST_BATCH = 16  # students for one run of Quarto; an interrupt loses one batch


def write_handouts(course: Course, kernel: Kernel, versions: list[Version]) -> None:
    """The report, its zip, the data and the handout."""
    waiting = [v for v in versions if set(course.missing_files(v)) - {course.solution(v)}]
    _in_batches(course, kernel, waiting, _handout, "Reports and handouts")


def write_solutions(course: Course, kernel: Kernel, versions: list[Version]) -> None:
    waiting = [v for v in versions if course.solution(v) in course.missing_files(v)]
    _in_batches(course, kernel, waiting, _solution, "Solutions")


def write_moodle_zip(course: Course, students: list[Student]) -> None:
    """For a Moodle worksheet, the zip that "Upload multiple feedback files" hands out."""
    participants = [student for student in students if student.moodle_participant]
    if not participants:
        return
    target = course.out / "instructor" / "moodle-files.zip"
    with scratch_folder() as scratch:
        with zipfile.ZipFile(scratch / target.name, "w") as bundle:
            for student in participants:
                folder = moodle_folder(student.name, student.moodle_participant)
                for file in (course.handout(student), course.report_zip(student)):
                    if (course.out / file).exists():
                        bundle.write(course.out / file, f"{folder}/{Path(file).name}")
        replace_together({target: scratch / target.name})
    say(f"For Moodle, upload {target} as feedback files")


Maker = Callable[[Course, Kernel, Version, Path], Document]


def _in_batches(
    course: Course, kernel: Kernel, versions: list[Version], make: Maker, what: str
) -> None:
    if not versions:
        return
    installation()
    rounds = math.ceil(len(versions) / (LARGEST_BATCH * cpu_count()))
    count = min(rounds * cpu_count(), len(versions))
    done: list[Version] = []

    def write(batch: list[Version]) -> None:
        with scratch_folder() as folder:
            documents = [make(course, kernel, version, folder) for version in batch]
            render_documents(course.book, documents)
            for version in batch:
                _add_missing(course, version, folder)
        done.extend(batch)
        say(f"{what}: {len(done)} of {len(versions)}")

    side_by_side(partial(write, versions[start::count]) for start in range(count))


def _handout(course: Course, kernel: Kernel, version: Version, folder: Path) -> Document:
    own = folder / course.own_folder(version)
    runs = _runs(course, kernel, version, problems_only)
    write_attachments(runs, own)
    write_blank(course.book, course.assignment, version.chapters, runs, own / "report", version.id)
    with zipfile.ZipFile(folder / course.report_zip(version), "w", zipfile.ZIP_DEFLATED) as bundle:
        for file in files_under(own / "report"):
            bundle.write(file, Path(course.assignment.name) / file.relative_to(own / "report"))
    chapters = [value_tables.handout(run, version.chapters[run.chapter.name]) for run in runs]
    cover = replace(course.cover, authors=[f"{version.name} ({version.id})"])
    return Document(chapters, cover, folder / course.handout(version))


def _solution(course: Course, kernel: Kernel, version: Version, folder: Path) -> Document:
    runs = _runs(course, kernel, version, without_extras)
    chapters = [value_tables.solution(run, version.chapters[run.chapter.name]) for run in runs]
    cover = replace(course.cover, authors=[f"{version.name} ({version.id})"], subtitle="Solutions")
    return Document(chapters, cover, folder / course.solution(version))


def _runs(
    course: Course, kernel: Kernel, version: Version, cut: Callable[[Chapter], Chapter]
) -> list[ChapterRun]:
    try:
        return [
            kernel.run(cut(chapter), version.chapters[chapter.name].parameters or {})
            for chapter in course.assignment.chapters
        ]
    except ValueError as error:
        raise ValueError(f"for student {version.id!r}: {error}") from None


def _add_missing(course: Course, version: Version, finished: Path) -> None:
    """Move a student's files into place, each whole, the PDFs last since they mean "done"."""
    own = sorted(
        (finished / course.own_folder(version)).glob("*"), key=lambda f: f.suffix == ".pdf"
    )
    for source in [*own, finished / course.solution(version)]:
        target = course.out / source.relative_to(finished)
        if source.exists() and not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            unfinished = target.with_name(f".{target.name}.partial")
            shutil.rmtree(unfinished, ignore_errors=True)
            Path(shutil.move(source, unfinished)).rename(target)
