"""`hwlib upgrade`: renew what hwlib wrote in a report of format 1, and keep what the user wrote."""

import re
import shutil
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from hwlib.marking import questions
from hwlib.publish.commands.upgrade import format1, pages
from hwlib.publish.commands.upgrade.names import lost_imports, statements_of
from hwlib.publish.deliver import lock, replace_together
from hwlib.publish.extension import renew_extension
from hwlib.publish.files import copy_files, files_under, scratch_folder, write_whole
from hwlib.publish.quarto.project import write_config
from hwlib.publish.reports import files_used
from hwlib.publish.source.book import Book, bundled_report, is_guides_part
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.modules import own_modules
from hwlib.publish.source.places import read_lines
from hwlib.publish.source.settings import with_defaults
from hwlib.publish.workers import say

BACKUP = "before-upgrade"
PREREQUISITES = "prerequisites.qmd"


@dataclass
class _Renewal:
    """The new files gather in `folder`, and replace the report's all at once."""

    old: Book
    new: Book
    folder: Path
    backup: str
    notes: list[str] = field(default_factory=list)
    values_to_report: dict[str, Any] = field(default_factory=dict)


def upgrade(book: Book) -> None:
    if not book.needs_upgrade:
        renew_extension(book.root)
        say("This report is up to date")
        return
    names = (f"{BACKUP}-{number}".removesuffix("-1") for number in count(1))
    backup = next(book.root / name for name in names if not (book.root / name).exists())
    with lock(book.root), scratch_folder() as folder:
        renewal = _Renewal(book, Book(bundled_report()), folder, backup.name)
        for page in book.pages:
            _renew_page(renewal, page)
        _renew_frame(renewal)
        changes: dict[Path, Path | None] = dict.fromkeys(_outdated_files(renewal))
        changes |= {book.root / file.relative_to(folder): file for file in files_under(folder)}
        sources = [*book.support_files, *(file for page in book.pages for file in page.files)]
        copy_files(filter(Path.is_file, {*sources, *changes}), book.root, backup)
        replace_together(changes)
    for name in ("assets/filters", "assets/typst", "assets", "hwlib"):
        if not [file for file in files_under(book.root / name) if file.suffix != ".pyc"]:
            shutil.rmtree(book.root / name, ignore_errors=True)
    renew_extension(book.root)
    for note in renewal.notes:
        say(note)
    say(f"Upgraded. The report as it was is in {backup.name}/. Run `hwlib check` next")


def _renew_page(renewal: _Renewal, page: Chapter) -> None:
    new = next((other for other in renewal.new.pages if other.path == page.path), None)
    old = pages.OldPage(page, format1.files().get(page.path, set()))
    is_problem = page in renewal.old.chapters
    if new is None or not old.came_from_hwlib:
        return _check_own_code(renewal, page)
    if old.is_blank and is_problem:
        renewed, values, lost = pages.renewed_blank(old, new)
        renewal.values_to_report[page.name] = dict.fromkeys(values)
        text = renewed.source
        if lost:
            renewal.notes.append(
                f"{page.path}: your code uses {', '.join(lost)}, which the hidden cells no longer "
                "define; use the names that the problem now gives"
            )
    else:
        renewed = with_defaults(new, old.chosen_values)
        text = renewed.source if old.chosen_values else new.files[0].read_text(encoding="utf-8")
        _keep_edits(renewal, old)
    write_whole(renewal.folder / page.path, text)
    copy_files(files_used(renewed, []), renewal.new.root, renewal.folder)


def _keep_edits(renewal: _Renewal, old: pages.OldPage) -> None:
    """A rewritten chapter has no place for them, so they go in a file beside it."""
    path, edits = old.chapter.path, pages.edits(old)
    was = f"{renewal.backup}/{path}"
    if edits:
        kept = path.removesuffix(".qmd") + "-your-edits.txt"
        lines = "".join(f"{line.line:5}  {line.source}\n" for line in edits)
        write_whole(renewal.folder / kept, f"Your lines, numbered as in {was}\n\n{lines}")
        renewal.notes.append(
            f"{path} has been rewritten, so your edits to it could not be carried over. "
            f"They are in {kept}, and in place in {was}; copy in those that you still want"
        )
    elif pages.has_deletions(old):
        renewal.notes.append(f"{path} is whole again; {was} shows what you had cut from it")


def _check_own_code(renewal: _Renewal, page: Chapter) -> None:
    code = {page.path: page.blocks} | {
        file.name: [Block("cell", file.read_text(encoding="utf-8"))] for file in own_modules(page)
    }
    for name, blocks in code.items():
        if lost := lost_imports(node for block in blocks for node in statements_of(block)):
            renewal.notes.append(
                f"{name} is yours and is unchanged, but imports {', '.join(lost)}, which this "
                "release does not have; the chapters' helpers are now in problems/code/"
            )


def _renew_frame(renewal: _Renewal) -> None:
    old, new = renewal.old, renewal.new
    config = _without(old.config, format1.config())
    config["project"] = {**config.get("project", {}), "type": new.config["project"]["type"]}
    if (renewal.folder / "problems").exists() and not (old.root / PREREQUISITES).exists():
        config["book"]["chapters"].insert(1, PREREQUISITES)  # the renewed chapters link to it
        copy_files([new.root / PREREQUISITES], new.root, renewal.folder)
    if (renewal.folder / "index.qmd").exists():  # the renewed home page links to the guides
        config["book"]["chapters"] += filter(is_guides_part, new.config["book"]["chapters"])
        guides = [file for page in new.guides for file in page.files]
        absent = [file for file in guides if not (old.root / file.relative_to(new.root)).exists()]
        copy_files(absent, new.root, renewal.folder)
    write_config(renewal.folder, config)
    if renewal.values_to_report:
        asked = questions.Questions(old.assignments[0].name, renewal.values_to_report)
        write_whole(renewal.folder / questions.FILE, asked.to_json())
        renewal.notes.append("The problems are reworded, and each ends with values to `give`")
    if (own := old.root / "references.bib").is_file():
        text = own.read_text(encoding="utf-8")
        entries = re.split(r"(?m)^(?=@)", (new.root / own.name).read_text(encoding="utf-8"))
        added = [e for e in entries if (key := re.match(r"@\w+(\{.+,)", e)) and key[1] not in text]
        write_whole(renewal.folder / own.name, "\n".join([text, *added]) if added else text)


def _without(settings: dict[str, Any], supplied: dict[str, Any]) -> dict[str, Any]:
    """The user's own settings: those that are not as hwlib wrote them."""
    own = {}
    for name, value in settings.items():
        ours = supplied.get(name)
        if isinstance(value, dict) and isinstance(ours, dict):
            value = _without(value, ours)
        elif isinstance(value, list) and isinstance(ours, list):
            value = [item for item in value if item not in ours]
        if name not in supplied or value not in (ours, {}, []):
            own[name] = value
    return own


def _outdated_files(renewal: _Renewal) -> list[Path]:
    root, outdated = renewal.old.root, []
    for name, known in format1.files().items():
        if name.startswith("assets/") and (root / name).is_file():
            outdated.append(root / name)
            if {
                format1.fingerprint(line.source) for line in read_lines(root / name, root)
            } != known:
                renewal.notes.append(
                    f"You had edited {name}, which is kept in {renewal.backup}/. "
                    "Make the same change to its successor in _extensions/hwlib/"
                )
    if (root / "README.txt").is_file():  # an unpacked submission, which carries its own hwlib
        outdated += files_under(root / "hwlib")
    return outdated
