"""`hwlib mark`: find the key, have `hwlib.marking` mark the class, and deliver the files."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from hwlib.marking import questions
from hwlib.marking.gradebooks import read_gradebook
from hwlib.marking.grid import Grid
from hwlib.marking.key import lacking_points, read_key, with_points
from hwlib.marking.marked_class import Key, mark_class
from hwlib.marking.outputs import GRADEBOOK, MARKS, PAGE, outputs
from hwlib.marking.sheets import OVERRIDES, WRITTEN, sheets_to_write
from hwlib.marking.submissions import RECORD, Submission, read_submissions
from hwlib.marking.versions import KEY, ChapterKey, Version
from hwlib.publish.commands.variants import store
from hwlib.publish.deliver import deliver, lock
from hwlib.publish.execute.run import run_directly
from hwlib.publish.files import scratch_folder
from hwlib.publish.source.book import Assignment, Book
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.cuts import key_cells
from hwlib.publish.source.settings import defaults
from hwlib.publish.workers import say
from hwlib.wording import quote_list


def mark(
    book: Book,
    source: Path,
    variants: Path | None,
    gradebook_file: Path | None,
    item: str,
    show_key: bool,
    out: Path,
) -> None:
    """Write marks.csv, feedback/, class.html and the sheets to fill in, in `out`."""
    if out.resolve() == source.resolve():
        raise ValueError("the marks need a folder of their own; choose another with --out")
    submissions = read_submissions(source, leave_out=out)
    key: Key
    if variants:
        assignment, key = _issued_key(book, variants)
    else:
        assignment = _assignment_of(book, submissions)
        say(f"Marking {assignment.name} against the numbers of the report in {book.root}")
        key = _run_keys(book, assignment.chapters)
    titles = [assignment.name, assignment.title]
    gradebook = read_gradebook(gradebook_file, item, titles) if gradebook_file else None

    with lock(out / MARKS):
        _check_same_assignment(out, key if isinstance(key, dict) else key[0].chapters)
        marked = mark_class(submissions, key, gradebook, out)
        results = list(marked.results.values())
        sheets = sheets_to_write(out, marked.students, results)
        _deliver(outputs(marked, assignment.title, gradebook, show_key), out, group="marks")
        if sheets:  # they hold all that was typed in those that they replace
            files = {name: text.encode("utf-8-sig") for name, text in sheets.items()}
            _deliver(files, out, overwrite=True)

    states = Counter(result.state for result in results)
    counts = [f"{count} {state}" for state, count in states.most_common()]
    strays = f" Files that are nobody's: {len(marked.unknown)}." if marked.unknown else ""
    say(f"A class of {len(results)}: {', '.join(counts) or 'no one'}.{strays}")
    say(f"The marks are in {out / MARKS}; {out / PAGE} shows what needs a look")
    if states["awaiting written marks"]:
        say(f"Fill in {out / WRITTEN}, and run this again")
    if gradebook:
        heading = gradebook.grid.header[gradebook.column]
        say(f"{out / GRADEBOOK} has only the final totals, in its column {heading!r}")
    if states.keys() - {"marked", "awaiting written marks"}:
        say(f"The missing, unreadable and held have no final mark; see {out / OVERRIDES}")


def _issued_key(book: Book, folder: Path) -> tuple[Assignment, list[Version]]:
    if not (folder / KEY).is_file():
        raise ValueError(f"there is no {folder / KEY}; --variants is the --out of `hwlib variants`")
    record = folder / store.PROGRESS / ".course"
    name = json.loads(record.read_text(encoding="utf-8"))[0] if record.exists() else ""
    versions, edited = read_key(folder, store.recorded_versions(folder))
    if edited:
        say(f"{folder / KEY} was edited, and counts as it stands: rows {quote_list(edited)}")

    if old := lacking_points(versions):
        say("The key gives no points. They are today's chapters', or 1 for an answer now gone")
        today = _run_keys(
            book, [chapter for chapter in book.chapters if chapter.name in old], exact_data=False
        )
        versions = [with_points(version, today) for version in versions]
    chapters = versions[0].chapters
    same = (a for a in book.assignments if any(c.name in chapters for c in a.chapters))
    name = name or ", ".join(chapters)
    return next(same, Assignment(name, name, [])), versions


def _assignment_of(book: Book, submissions: list[Submission]) -> Assignment:
    """The one that most submissions answer or, if they cannot be read, are named after."""
    votes = Counter(
        assignment.name
        for assignment in book.assignments
        for s in submissions
        if (assignment.name in s.file if s.fault else assignment.name == s.assignment)
    )
    if not votes:
        first = submissions[0]
        raise ValueError(
            f"no submission answers an assignment of the report in {book.root} ({first.file}: "
            f"{first.fault or f'it answers {first.assignment!r}'}); run this in your report's "
            "folder, or give --variants"
        )
    return book.assignment(votes.most_common(1)[0][0])


def _run_keys(
    book: Book, chapters: list[Chapter], exact_data: bool = True
) -> dict[str, ChapterKey]:
    """Run the instructor's `key` cells with the report's own numbers."""
    if any((book.root / name).exists() for name in (questions.FILE, RECORD)):
        raise ValueError(f"{book.root} is a student's report; run this in the folder of your own")
    keys = {}
    for chapter in chapters:
        run = run_directly(book.root, key_cells(chapter), {}, exact_data)
        parameters = json.loads(json.dumps(defaults(chapter), default=str))  # as `submit` has them
        keys[chapter.name] = ChapterKey(run.answers, run.written, run.mistakes, parameters)
    return keys


def _check_same_assignment(out: Path, chapters: Iterable[str]) -> None:
    if (out / MARKS).exists() and (earlier := Grid.find(out / MARKS, "status", "out_of")):
        marked = {heading.partition("/")[0] for heading in earlier.header if "/" in heading}
        if marked and marked.isdisjoint(chapters):
            raise ValueError(f"{out} holds the marks of another assignment; choose another --out")


def _deliver(files: dict[str, bytes], out: Path, group: str = "", overwrite: bool = False) -> None:
    with scratch_folder() as finished:
        for name, content in files.items():
            (finished / name).parent.mkdir(exist_ok=True)
            (finished / name).write_bytes(content)
        deliver(finished, out, group, overwrite)
