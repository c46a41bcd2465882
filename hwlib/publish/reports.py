"""Writing a report that holds one assignment: a blank, or the frame of a submission."""

from collections.abc import Mapping
from pathlib import Path

from hwlib.marking import questions
from hwlib.marking.judge import shape_of
from hwlib.marking.versions import ChapterKey
from hwlib.publish.execute.cache import data_set_files, named_files
from hwlib.publish.execute.run import ChapterRun
from hwlib.publish.extension import renew_extension
from hwlib.publish.files import copy_files, write_whole
from hwlib.publish.practice.blanks import checks_file, with_offer
from hwlib.publish.quarto.project import write_config
from hwlib.publish.source.book import Assignment, Book
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.cuts import blank
from hwlib.publish.source.modules import own_modules
from hwlib.publish.source.settings import with_defaults

_HOW_TO_WORK = """\
# How to work {{.unnumbered}}

{contents}
Each problem is a file in `problems/`. Replace *Your answer* with your reasoning and `# Your code.`
with Python, and put each value to report in its `give` line. A value that carries no points is
still asked for. *Our addition* marks a detail that is fixed so that your values can be checked.

```sh
hwlib preview    # this site, redrawn whenever you save
hwlib check      # what is still unanswered
hwlib submit {assignment} --author "Your Name"    # the PDF and the zip to hand in
```
"""


def write_frame(book: Book, assignment: Assignment, folder: Path) -> None:
    """Write all but the chapters of a report that holds one assignment."""
    before, after = (
        [page for page in book.pages if page.name == name]
        for name in ("prerequisites", "references")
    )
    sources = [file for page in [*before, *after] for file in page.files]
    copy_files([*book.support_files, *sources], book.root, folder)
    renew_extension(folder)
    pages = [page.path for page in [*before, *assignment.chapters, *after]]
    settings = {
        **{k: v for k, v in book.config["book"].items() if k not in ("appendices", "subtitle")},
        "title": assignment.title,
        "chapters": ["index.qmd", *pages],
    }
    left_out = book.titles([page for page in book.chapters if page.path not in pages])
    excerpt = {"assignment": assignment.name, "excerpt": True, "chapters-by-title": left_out}
    write_config(folder, {**book.config, "book": settings, **excerpt})
    contents = "".join(f"- [{chapter.title}]({chapter.path})\n" for chapter in assignment.chapters)
    index = _HOW_TO_WORK.format(contents=contents, assignment=assignment.name)
    write_whole(folder / "index.qmd", index)


def write_blank(
    book: Book,
    assignment: Assignment,
    keys: Mapping[str, ChapterKey],
    statements: list[ChapterRun],
    folder: Path,
    student: str = "",
) -> set[Path]:
    """Write the problems with empty answers, and return the book's own files that go with them.

    `statements` are runs of the chapters' `problems_only`. Of `keys`, the blank gets only the
    parameters, and what each answer asks.
    """
    write_frame(book, assignment, folder)
    given: set[Path] = set()
    shapes = {}
    for chapter, run in zip(assignment.chapters, statements, strict=True):
        key = keys[chapter.name]
        empty = blank(with_defaults(chapter, key.parameters or {}), key.answers)
        if checks_file(chapter).is_file():
            empty = with_offer(empty)
            given.add(checks_file(chapter))
        write_whole(folder / chapter.path, empty.source)
        given |= files_used(empty, run.inputs)
        shapes[chapter.name] = {
            name: None if run.stand_ins else shape_of(answer["value"])
            for name, answer in key.answers.items()
        }
    copy_files(given, book.root, folder)
    as_set = [run for run in statements if not run.stand_ins]
    write_attachments(as_set, folder)
    copy_data_sets(as_set, folder)
    write_whole(
        folder / questions.FILE, questions.Questions(assignment.name, shapes, student).to_json()
    )
    return given


def files_used(chapter: Chapter, inputs: list[str]) -> set[Path]:
    """The report's own pictures, modules and data that a chapter shows, imports, names or read."""
    root = chapter.root
    pictures = [
        file
        for file in chapter.files
        if file.is_relative_to(root) and f"/{file.relative_to(root).as_posix()}" in chapter.source
    ]
    files = [*pictures, *own_modules(chapter), *map(Path, [*named_files(root, chapter), *inputs])]
    own = {file for file in files if file.is_file() and file.is_relative_to(root)}
    return {file for file in own if not file.is_relative_to(root / "hwlib")}


def write_attachments(runs: list[ChapterRun], folder: Path) -> None:
    attached: dict[str, str] = {}
    for name, content in (item for run in runs for item in run.attachments.items()):
        if attached.setdefault(name, content) != content:
            raise ValueError(f"two chapters attach different files named {name}; rename one")
        write_whole(folder / name, content)


def copy_data_sets(runs: list[ChapterRun], folder: Path) -> None:
    """Put the built-in data that the runs read where a report in `folder` will look first."""
    for file in data_set_files(file for run in runs for file in run.inputs).values():
        copy_files([file], file.parents[1], folder / "data")
