"""The `hwlib` command. Each subcommand imports its work when called, so that help is instant."""

import contextlib
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from hwlib import __version__

if TYPE_CHECKING:
    from hwlib.publish.source.book import Book

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


AssignmentName = Annotated[str, Argument(metavar="ASSIGNMENT", help="As in `hwlib list`.")]
Out = Annotated[Path, Option(metavar="DIR", help="The folder to write to.")]
Settings = Annotated[
    list[str] | None,
    Option("--parameter", "-P", metavar="NAME=VALUE", help="Repeatable; see `hwlib list`."),
]
PaperSize = Annotated[Paper, Option("--paper", case_sensitive=False, help="The PDF's paper.")]
CourseName = Annotated[str, Option("--course", help="The course, for the title block.")]
Date = Annotated[str, Option("--date", help="The date, for the title block, as you type it.")]


@app.callback(invoke_without_command=True)
def hwlib(version: Annotated[bool, Option("--version", help="Show the version.")] = False) -> None:
    """Build, submit and rerun worked solutions in statistics and machine learning.

    Commands use the report in the current folder. With none there, all but `submit` use the book
    that comes with hwlib.
    """
    if version:
        print(f"hwlib {__version__}")
        raise typer.Exit


@app.command()
def build(
    out: Out = Path("_site"),
    exact_data: Annotated[
        bool, Option("--exact-data", help="Fail rather than let other data stand in.")
    ] = False,
    fresh: Annotated[bool, Option("--fresh", help="Reuse nothing from earlier builds.")] = False,
) -> None:
    """Make the site, the book's PDF and a notebook for each chapter."""
    from hwlib.publish.commands.build import build

    build(_book(), out, exact_data=exact_data, fresh=fresh)


@app.command()
def preview(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, Option(help="Open a browser.")] = True,
) -> None:
    """Show the site in a browser, and refresh it whenever you save."""
    from hwlib.publish.commands.preview import preview
    from hwlib.publish.source.book import Book
    from hwlib.publish.source.places import SourceError

    with contextlib.suppress(SourceError):  # the preview shows it, and waits
        _book()
    preview(Book.find().root, port, browser)


@app.command()
def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    blank: Annotated[
        str | None, Option(metavar="ASSIGNMENT", help="Only its problems, with empty answers.")
    ] = None,
) -> None:
    """Make an editable copy of the report."""
    from hwlib.publish.commands.init import init

    book = _book()
    init(book, folder, None if blank is None else book.assignment(blank))


@app.command(context_settings={"allow_extra_args": True})
def submit(
    context: typer.Context,
    assignment: AssignmentName,
    author: Annotated[
        list[str], Option(metavar="NAME...", help="Every author, each name in quotes.")
    ],
    course: CourseName = "",
    date: Date = "",
    paper: PaperSize = Paper.a4,
    extras: Annotated[
        bool, Option("--extras", help="Keep Further sections and exercises.")
    ] = False,
    out: Out = Path(),
) -> None:
    """Make one assignment's PDF, and a zip of it with the code."""
    from hwlib.publish.commands.submit import check_whose_report, submit
    from hwlib.publish.quarto.document import Cover
    from hwlib.publish.source.book import Book

    authors = [" ".join(name.split()) for name in [*author, *context.args]]
    if not all(authors):
        raise ValueError('an author\'s name is empty; write --author "Given Family"')
    check_whose_report(Book.here(), assignment)
    book = _book()
    chosen = book.assignment(assignment)
    cover = Cover(chosen.title, authors=authors, course=course, date=date, paper=paper.value)
    submit(book, chosen, cover, extras, out)


@app.command()
def rerun(
    chapter: Annotated[str, Argument(metavar="CHAPTER", help="As in `hwlib list`.")],
    settings: Settings = None,
    paper: PaperSize = Paper.a4,
    out: Out = Path(),
) -> None:
    """Run one chapter with your own parameters or data.

    `hwlib list CHAPTER` shows its parameters and their defaults.
    """
    from hwlib.publish.commands.rerun import rerun

    book = _book()
    rerun(book, book.chapter(chapter), settings or [], out, paper.value)


@app.command()
def variants(
    assignment: AssignmentName,
    roster: Annotated[Path, Option(metavar="FILE", help="A table with id and name columns.")],
    seed: Annotated[int, Option(help="The course's seed. Keep it to yourself.")] = 0,
    key_only: Annotated[bool, Option("--key-only", help="Make the key and nothing else.")] = False,
    remake: Annotated[
        bool, Option("--remake", help="Replace the versions that these students already have.")
    ] = False,
    course: CourseName = "",
    date: Date = "",
    paper: PaperSize = Paper.a4,
    out: Out = Path(),
) -> None:
    """Make each student their own report and handout, with solutions and a key."""
    from hwlib.publish.commands.variants import Course, variants
    from hwlib.publish.quarto.document import Cover

    book = _book()
    chosen = book.assignment(assignment)
    cover = Cover(chosen.title, course=course, date=date, paper=paper.value)
    variants(Course(book, chosen, seed, cover, out.absolute()), roster, key_only, remake)


@app.command()
def mark(
    submissions: Annotated[
        Path, Argument(metavar="SUBMISSIONS", help="A folder, or Canvas's or Moodle's download.")
    ],
    variants: Annotated[
        Path | None, Option(metavar="DIR", help="The folder that `hwlib variants` wrote.")
    ] = None,
    gradebook: Annotated[
        Path | None, Option(metavar="FILE", help="A Canvas gradebook or Moodle worksheet to fill.")
    ] = None,
    item: Annotated[
        str, Option(metavar="TITLE", help="The assignment's column in a Canvas gradebook.")
    ] = "",
    show_key: Annotated[
        bool, Option("--show-key", help="Put the right values in the feedback.")
    ] = False,
    out: Out = Path("marks"),
) -> None:
    """Mark a class's submissions, and write each student's feedback.

    Without --variants, they are marked against the report's own numbers.
    """
    from hwlib.publish.commands.mark import mark

    mark(_book(), submissions, variants, gradebook, item, show_key, out)


@app.command()
def check(
    chapters: Annotated[list[str] | None, Argument(metavar="[CHAPTER]...")] = None,
    settings: Settings = None,
    seeds: Annotated[int, Option(min=0, max=10_000, help="Try this many drawn variants.")] = 0,
    text: Annotated[bool, Option("--text", help="Print the text, with its numbers.")] = False,
) -> None:
    """Run chapters' cells and claims, without rendering."""
    from hwlib.publish.commands.check import check

    book = _book()
    check(book, [*map(book.chapter, chapters or [])] or book.chapters, settings or [], seeds, text)


@app.command()
def upgrade() -> None:
    """Bring the report in this folder up to this release, keeping all that you wrote."""
    from hwlib.publish.commands.upgrade import upgrade
    from hwlib.publish.source.book import Book

    if not (book := Book.here()):
        raise ValueError("there is no report in this folder; `cd` to the one to upgrade")
    upgrade(book)


@app.command("list")
def list_(chapter: Annotated[str | None, Argument(metavar="[CHAPTER]")] = None) -> None:
    """Show the assignments, the chapters, and their parameters."""
    from hwlib.publish.source.settings import describe

    book = _book()
    if chapter:
        print(describe(book.chapter(chapter), in_full=True))
        return
    for assignment in book.assignments:
        print(f"Assignment {assignment.name}")
        for page in assignment.chapters:
            print(describe(page, in_full=False))
    print("`hwlib list CHAPTER` explains a chapter's parameters.")


def _book() -> "Book":
    from hwlib.publish.extension import renew_extension
    from hwlib.publish.source.book import Book

    book = Book.find()
    if book.needs_upgrade:
        raise ValueError("an earlier hwlib made this report; run `hwlib upgrade` here first")
    renew_extension(book.root)
    return book


def main() -> None:
    """Run the command line. What a user can mend is one line, not a traceback."""
    # Jupyter imports jsonschema, which would spend half a second on a grammar that we never use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    for stream in (sys.stdout, sys.stderr):  # Windows would encode redirected output as cp1252
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="hwlib")
    except Exception as error:
        from yaml import YAMLError

        from hwlib.fetch import Unavailable

        if not isinstance(error, ValueError | OSError | Unavailable | YAMLError):
            raise
        sys.exit(f"Error: {' '.join(str(error).split())}")
