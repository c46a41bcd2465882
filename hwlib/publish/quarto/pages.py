"""The site's pages: those that have changed, and then those that show something of them."""

import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hwlib.publish.files import copy_files, digest, files_under, scratch_folder
from hwlib.publish.quarto.project import (
    SITE,
    figure_folder,
    lay_out_book,
    notebook_json,
    notebook_path,
)
from hwlib.publish.quarto.verify import check_references, render
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.workers import say

RECORD = "contents.json"
LABELS, CITATIONS = Path(".quarto/xref"), Path(".quarto/cites")  # Quarto's indexes of the book


def make_pages(book: Book, pages: list[Chapter], earlier: Path | None, kept: Path) -> None:
    """Leave the pages in `kept`, with what a later call can reuse. `earlier` is such a folder."""
    contents = {page.path: digest(notebook_json(page)) for page in pages}
    before = json.loads((earlier / RECORD).read_text(encoding="utf-8")) if earlier else {}
    changed = [page for page in pages if contents[page.path] != before.get(page.path)]
    with scratch_folder() as folder:
        lay_out_book(folder, book, pages)
        if earlier:
            _copy_results(earlier, folder)
        if not _render_singly(folder, pages, changed):
            say("Rendering the site")
            _render(folder, pages)
        _copy_results(folder, kept)
    (kept / RECORD).write_text(json.dumps(contents), encoding="utf-8")


def _render(folder: Path, pages: list[Chapter], *only: str) -> None:
    render(folder, {notebook_path(page): [page] for page in pages}, *only, "--to", "html")
    for page in pages:
        check_references(folder / SITE / Path(page.path).with_suffix(".html"), page)


def _render_singly(folder: Path, pages: list[Chapter], changed: list[Chapter]) -> bool:
    """Bring the site up to date page by page, and say whether that was done."""
    waiting, done = list(changed), 0
    while waiting:
        # Quarto takes a moment to start, so past a few pages the whole book is quicker.
        if done + len(waiting) > max(len(pages) // 2, 3) or len(waiting) == len(pages):
            return False
        page, before = waiting.pop(0), _shown_elsewhere(folder)
        say(f"Rendering {page.name}")
        shutil.rmtree(folder / SITE / figure_folder(page), ignore_errors=True)
        try:
            _render(folder, [page], notebook_path(page))
        except ValueError:
            if waiting:  # it may refer to a new label in a page that is still to come
                return False
            raise
        moved = {label for label, _ in before ^ _shown_elsewhere(folder)}
        others = [other for other in pages if moved and other not in (page, *waiting)]
        waiting += [other for other in others if _refers_to(other, moved)]
        done += 1
    return True


def _refers_to(page: Chapter, labels: Iterable[str]) -> bool:
    """Whether the page, or what its cells show, may refer or link to one of these labels."""
    named = "|".join(map(re.escape, labels))
    text = json.dumps(json.loads(notebook_json(page)), ensure_ascii=False)
    return bool(re.search(rf"[#@](?:{named})(?![\w-])", text, re.IGNORECASE))


def _shown_elsewhere(folder: Path) -> set[tuple[str, str]]:
    """Each label of the book with what a reference to it shows. `refs` is the bibliography's."""
    shown: list[tuple[str, Any]] = []
    for file in files_under(folder / LABELS):
        index = json.loads(file.read_text(encoding="utf-8"))
        shown += [(entry["key"], [file.name, entry]) for entry in index.get("entries", [])]
        shown += [(heading, file.name) for heading in index.get("headings", [])]
    for file in files_under(folder / CITATIONS):
        shown.append(("refs", json.loads(file.read_text(encoding="utf-8"))))
    return {(label, json.dumps(what, sort_keys=True)) for label, what in shown}


def _copy_results(source: Path, target: Path) -> None:
    for part in (SITE, LABELS, CITATIONS):
        copy_files(files_under(source / part), source, target)
