"""`hwlib init`: an editable copy of the report, whole or as one assignment's blank."""

from pathlib import Path

from hwlib.publish.deliver import MANIFEST, deliver
from hwlib.publish.files import copy_files, scratch_folder
from hwlib.publish.quarto.project import write_config
from hwlib.publish.source.book import CONFIG, PACKAGE, Assignment, Book
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.cuts import blank
from hwlib.publish.workers import say


def init(book: Book, out: Path, blank_assignment: Assignment | None) -> None:
    with scratch_folder() as report:
        if blank_assignment:
            write_frame(book, blank_assignment, report)
            given: set[Path] = set()
            for chapter in map(blank, blank_assignment.chapters):
                (report / chapter.path).parent.mkdir(parents=True, exist_ok=True)
                (report / chapter.path).write_text(chapter.source, encoding="utf-8")
                given |= _given_files(book, chapter)
            copy_files(given, book.root, report)
            for file in sorted(given):
                say(f"The problems use {file.relative_to(book.root)}, so the blank has a copy")
        else:
            sources = [file for page in book.pages for file in page.files]
            sources += [file for chapter in book.chapters for file in _given_files(book, chapter)]
            copy_files([book.root / CONFIG, *book.support_files, *sources], book.root, report)
        deliver(report, out)
    (out / MANIFEST).unlink()  # the files are the user's now, never to be replaced
    say(
        f"The report is in {out}. Edit its chapters, and run `hwlib build` or `hwlib submit` there."
    )


def _given_files(book: Book, chapter: Chapter) -> set[Path]:
    """The pictures, modules and data of the report's own that a chapter, or its blank, uses."""
    files = [
        file
        for file in chapter.files
        if file.is_relative_to(book.root)
        and f"](/{file.relative_to(book.root).as_posix()}" in chapter.source
    ]
    if book.root not in (PACKAGE / "_report", PACKAGE.parent):  # whose cells use only hwlib
        from hwlib.publish.execute.cache import named_files
        from hwlib.publish.execute.run import CellError, run_directly

        files += map(Path, named_files(book.root, chapter))
        try:
            files += map(Path, run_directly(book.root, chapter, {}, exact_data=False).inputs)
        except CellError as error:
            say(f"Warning: the copy may lack a file, since a chapter does not run: {error}")
    own = {file for file in files if file.is_file() and not file.is_relative_to(PACKAGE)}
    return {file for file in own if file.is_relative_to(book.root)}


def write_frame(book: Book, assignment: Assignment, folder: Path) -> None:
    """Write all but the chapters of a report that holds one assignment."""
    back_matter = [page for page in book.pages if page.name in ("reference", "references")]
    sources = [file for page in back_matter for file in page.files]
    copy_files([*book.support_files, *sources], book.root, folder)
    paths = [chapter.path for chapter in assignment.chapters]
    part = {"part": assignment.title, "assignment": assignment.name, "chapters": paths}
    settings = {key: value for key, value in book.config["book"].items() if key != "appendices"}
    settings["chapters"] = ["index.qmd", part, *(page.path for page in back_matter)]
    left_out = book.titles([page for page in book.chapters if page.path not in paths])
    excerpt = {"book": settings, "excerpt": True, "chapters-by-title": left_out}
    write_config(folder, book.config | excerpt)
    contents = "".join(f"- [{chapter.title}]({chapter.path})\n" for chapter in assignment.chapters)
    index = f"# {assignment.title} {{.unnumbered}}\n\n{contents}"
    (folder / "index.qmd").write_text(index, encoding="utf-8")
