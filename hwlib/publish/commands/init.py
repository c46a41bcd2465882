"""`hwlib init`: an editable copy of the report, whole or as one assignment's blank."""

from pathlib import Path

from hwlib.marking.versions import ChapterKey
from hwlib.publish.deliver import MANIFEST, deliver
from hwlib.publish.execute.run import run_directly
from hwlib.publish.extension import renew_extension
from hwlib.publish.files import copy_files, files_under, scratch_folder
from hwlib.publish.reports import files_used, write_blank
from hwlib.publish.source.book import CHAPTER_CODE, CONFIG, Assignment, Book
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.cuts import key_cells, problems_only
from hwlib.publish.workers import say


def init(book: Book, out: Path, assignment: Assignment | None) -> None:
    """Write the whole book in `out`, or else the blank of `assignment`."""
    with scratch_folder() as report:
        if assignment:
            make_blank(book, assignment, report)
        else:
            copy_book(book, report)
        deliver(report, out)
    (out / MANIFEST).unlink()  # the files are the user's now, never to be replaced
    say(f'The report is in {out}. Go there with `cd "{out}"`, and run `hwlib preview`.')


def make_blank(book: Book, assignment: Assignment, folder: Path) -> None:
    """The blank with the book's own numbers."""
    statements, keys = [], {}
    for chapter in assignment.chapters:
        statements.append(run_directly(book.root, problems_only(chapter), {}, exact_data=False))
        solved = run_directly(book.root, key_cells(chapter), {}, exact_data=False)
        keys[chapter.name] = ChapterKey(solved.answers)
    given = write_blank(book, assignment, keys, statements, folder)
    for file in [] if book.is_bundled else sorted(given):
        say(f"The problems use {file.relative_to(book.root)}, so the blank has a copy")


def copy_book(book: Book, folder: Path) -> None:
    files = [book.root / CONFIG, *book.support_files]
    files += [file for file in files_under(book.root / CHAPTER_CODE) if file.suffix != ".pyc"]
    for page in book.pages:
        # Running is slow, and only a user's own chapter may read a file that it does not name.
        is_own = page in book.chapters and not book.is_bundled
        files += [*page.files, *files_used(page, _inputs(page) if is_own else [])]
    copy_files(files, book.root, folder)
    renew_extension(folder)


def _inputs(chapter: Chapter) -> list[str]:
    try:
        return run_directly(chapter.root, chapter, {}, exact_data=False).inputs
    except ValueError as error:
        say(f"Warning: the copy may lack a file, since a chapter does not run: {error}")
        return []
