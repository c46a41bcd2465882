"""`hwlib submit`: one assignment as a PDF, and a zip of that PDF with all that rebuilds it."""

import json
import platform
import re
import shutil
import zipfile
from dataclasses import replace
from functools import partial
from importlib import metadata
from pathlib import Path

from hwlib import __version__
from hwlib.marking import questions
from hwlib.marking.questions import Questions
from hwlib.publish.deliver import check_free, deliver
from hwlib.publish.execute.cache import named_files
from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.execute.run import ChapterRun
from hwlib.publish.files import copy_files, files_under, scratch_folder, write_whole
from hwlib.publish.quarto.document import Cover, render_document
from hwlib.publish.quarto.program import installation
from hwlib.publish.reports import copy_data_sets, files_used, write_frame
from hwlib.publish.source.book import PACKAGE, Assignment, Book
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.cuts import without_extras
from hwlib.publish.source.settings import defaults
from hwlib.publish.unfinished import unfinished
from hwlib.publish.value_tables import submission
from hwlib.publish.workers import say, side_by_side

SUBMISSION_FORMAT = 1

_README = """\
{name}.pdf was made from the files in this folder, with Python {python}, for which the
requirements are pinned. To make it again, with that Python:

    python -m pip install -r requirements.txt
    python -m hwlib submit {name} --author "Your Name" --out rebuilt{options}

`python -m hwlib build` makes the same chapters into a site.
"""
_RECORD_SOLVERS = Block(
    "cell", "#| include: false\n__import__('hwlib.report.solvers').report.solvers.record_calls()"
)


def check_whose_report(book: Book | None, assignment: str) -> None:
    """Refuse where the PDF would hold the book's solutions, and not the student's."""
    if book and (book.root / questions.FILE).is_file():
        return
    blanks = [
        file.parent.name
        for file in sorted(Path().glob(f"*/{questions.FILE}"))
        if not (file.parent / "submission.json").exists()
    ]
    if blanks:
        raise ValueError(f'your report is not this folder; run `cd "{blanks[0]}"` and submit there')
    if not book:
        raise ValueError(
            "there is no report in this folder; `cd` to yours, "
            f"or make one with `hwlib init my-report --blank {assignment}`"
        )


def submit(book: Book, assignment: Assignment, cover: Cover, extras: bool, out: Path) -> None:
    """Write ASSIGNMENT.pdf and ASSIGNMENT.zip in `out`."""
    pdf, archive = f"{assignment.name}.pdf", f"{assignment.name}.zip"
    check_free(out, [pdf, archive])
    installation()
    asked = Questions.of_report(book.root)
    student = asked.student if asked else ""
    say(f"Using the report in {book.root}, with the authors: {'; '.join(cover.authors)}")
    chapters = [chapter if extras else without_extras(chapter) for chapter in assignment.chapters]
    with Kernel(book.root, pdf_only=True) as kernel:
        runs = side_by_side(partial(_run, kernel, chapter) for chapter in chapters)
    with scratch_folder() as finished, scratch_folder() as contents:
        _gather(book, assignment, runs, contents)
        readme = _README.format(
            name=assignment.name, python=platform.python_version(), options=" --extras" * extras
        )
        write_whole(contents / "README.txt", readme)
        write_whole(contents / "submission.json", _record(assignment, student, cover, runs))
        say("Rendering the PDF")
        cover = replace(cover, subtitle=f"Student {student}" if student else "")
        render_document(book, [*map(submission, runs)], cover, finished / pdf)
        shutil.copy(finished / pdf, contents)
        with zipfile.ZipFile(finished / archive, "w", zipfile.ZIP_DEFLATED) as bundle:
            for file in files_under(contents):
                bundle.write(file, file.relative_to(contents))
        written = deliver(finished, out)
    for line in (line for run in runs for line in unfinished(run)):
        say(f"To do: {line}")
    say("Wrote " + ", ".join(str(out / name) for name in written))


def _run(kernel: Kernel, chapter: Chapter) -> ChapterRun:
    say(f"Running {chapter.name}")
    run = kernel.run(chapter.with_blocks([_RECORD_SOLVERS, *chapter.blocks]), {})
    return replace(run, chapter=run.chapter.with_blocks(run.chapter.blocks[1:]))


def _record(assignment: Assignment, student: str, cover: Cover, runs: list[ChapterRun]) -> str:
    """submission.json, which is all that `hwlib mark` reads."""
    record = {
        "format": SUBMISSION_FORMAT,
        "assignment": assignment.name,
        "student": student or None,
        "authors": list(cover.authors),
        "answers": {
            run.chapter.name: {name: a["value"] for name, a in run.answers.items()} | run.given
            for run in runs
        },
        "parameters": {run.chapter.name: defaults(run.chapter) for run in runs},
        "solvers": {run.chapter.name: sorted(run.solvers) for run in runs},
        "hwlib": __version__,
    }
    return json.dumps(record, indent=1, ensure_ascii=False, default=str) + "\n"


def _gather(book: Book, assignment: Assignment, runs: list[ChapterRun], folder: Path) -> None:
    """Copy the chapters, the library, and exactly those files that the runs used."""
    used = [file for run in runs for file in files_used(run.chapter, run.inputs)]
    used += book.root.glob(questions.FILE)
    for chapter in assignment.chapters:
        for file in [*map(Path, named_files(book.root, chapter)), *chapter.files]:
            if not file.is_relative_to(book.root):
                raise ValueError(
                    f"{chapter.name} uses {file}, which the zip cannot hold; "
                    "move it into the report's folder"
                )
            used.append(file)
        used += files_used(chapter, [])  # the extras' modules, so that the zip can build its site
    # A report may carry its own hwlib, which is then the one that its chapters import.
    library = book.root / "hwlib" if (book.root / "hwlib/__init__.py").exists() else PACKAGE
    source = [
        file
        for file in files_under(library)
        if file.suffix in (".py", ".pyi", ".typed", ".lua", ".json")
        and not file.is_relative_to(library / "_report")
    ]
    copy_files(source, library.parent, folder)
    copy_files(used, book.root, folder)
    write_frame(book, assignment, folder)
    copy_data_sets(runs, folder)
    write_whole(folder / "requirements.txt", _requirements(runs))


def _requirements(runs: list[ChapterRun]) -> str:
    """Pins for what hwlib requires, and for every package that a chapter imported."""
    providers = metadata.packages_distributions()
    names = {name for run in runs for module in run.imports for name in providers.get(module, [])}
    if installed := list(metadata.distributions(name="hwlib")):
        required = [line for line in installed[0].requires or [] if "extra ==" not in line]
    else:  # an unpacked submission, run in place
        required = (PACKAGE.parent / "requirements.txt").read_text(encoding="utf-8").split()
    names |= {re.split(r"[^\w.-]", line)[0] for line in required}
    pins = {f"{metadata.metadata(name)['Name']}=={metadata.version(name)}\n" for name in names}
    return "".join(sorted((pin for pin in pins if not pin.startswith("hwlib==")), key=str.lower))
