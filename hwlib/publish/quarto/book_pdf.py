"""The book's PDF, for which Quarto converts only the pages that have changed.

Nearly all of Quarto's time goes into turning Markdown into Typst. So an unchanged page hands
it only an outline, and gets its earlier Typst back. If the changed pages turn out to bear on
the others, the whole book is converted after all.
"""

import contextlib
import json
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from hwlib.publish.files import copy_files, digest, files_under, scratch_folder
from hwlib.publish.quarto.project import (
    SITE,
    book_config,
    figure_folder,
    lay_out,
    mentions,
    notebook_json,
)
from hwlib.publish.quarto.verify import render
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.footnotes import link_definitions, with_own_notes
from hwlib.publish.workers import say

SEAM = "// hwlib: seam"  # stands before and after each page's Typst, as outline.lua expects
FILTERS = {"outline.lua": "pre-ast", "recall.lua": "post-finalize"}
RECORD = "typeset.json"
_MACRO = re.compile(r"\\(\w*newcommand|def\b|let\b|DeclareMathOperator)")  # reaches later pages

# "pages": by path, each page's content digest, Typst and outline. "around": what all pages share.
Record = dict[str, Any]


def make_pdf(book: Book, pages: list[Chapter], earlier: Path | None, kept: Path) -> None:
    """Leave the PDF under `kept`, with what a later call can reuse. `earlier` is such a folder."""
    pages = with_own_notes([*map(_without_raw_html, pages)])
    before = json.loads((earlier / RECORD).read_text()) if earlier else {"pages": {}}
    same = {
        page.path: before["pages"][page.path]
        for page in pages
        if before["pages"].get(page.path, {}).get("content") == digest(notebook_json(page))
    }
    if earlier and same:
        changed = ", ".join(page.name for page in pages if page.path not in same)
        say(f"Rendering the PDF, with {changed or 'no page'} anew")
        # If the fault is a page's own, the whole book will show it again.
        with contextlib.suppress(ValueError):
            after = _typeset(book, pages, same, earlier, kept)
            reused = [page for page in pages if page.path in same]
            if not _bears_on(reused, before, after, _has_own_style(book, pages)):
                return
    say("Rendering the whole PDF")
    _typeset(book, pages, {}, kept, kept)


def _typeset(book: Book, pages: list[Chapter], same: Record, earlier: Path, kept: Path) -> Record:
    with scratch_folder() as folder:
        staged = []
        for number, page in enumerate(pages):
            if old := same.get(page.path):
                (folder / f"{number}.typ").write_text(old["typst"], encoding="utf-8")
                copy_files(_figures(page, earlier), earlier, folder)
                page = _as_outline(page, old["markdown"], f"{number}.typ")
            staged.append(page.with_blocks([_typst(SEAM), *page.blocks, _typst(SEAM)]))
        lay_out(folder, book, {**book_config(book), "keep-typ": True}, staged, FILTERS)
        render(folder, pages, "--to", "typst")
        record = _record(folder, pages, same)
        figures = [file for page in pages for file in _figures(page, folder)]
        copy_files([*figures, *folder.glob(f"{SITE}/*.pdf")], folder, kept)
    (kept / RECORD).write_text(json.dumps(record))
    return record


def _record(folder: Path, pages: list[Chapter], same: Record) -> Record:
    typst = (folder / pages[0].path).with_suffix(".typ").read_text(encoding="utf-8")
    pieces = typst.split(f"\n{SEAM}\n")
    works, outlines = json.loads((folder / "outlines.json").read_text(encoding="utf-8"))
    is_split = len(pages) == len(outlines) == len(pieces) // 2  # an open comment may hide a seam
    if not is_split or any(_MACRO.search(page.source) for page in pages):
        return {"pages": {}, "around": None}
    fresh = {
        page.path: {"content": digest(notebook_json(page)), "typst": piece, **outline}
        for page, piece, outline in zip(pages, pieces[1::2], outlines, strict=True)
    }
    links = [*map(link_definitions, pages)]
    return {"pages": fresh | same, "around": [pieces[::2], sorted(works), links]}


def _bears_on(reused: list[Chapter], before: Record, after: Record, has_own_style: bool) -> bool:
    """Whether a conversion of the whole book might have set the `reused` pages differently."""
    if after["around"] != before["around"]:
        return True
    # In the default style of citation, only which works are cited matters, not where.
    old, new = (
        [key for page in record["pages"].values() for key in page["citations"]]
        for record in (before, after)
    )
    if old != new if has_own_style else {*old} != {*new}:
        return True
    moved: set[str] = set()
    for path, page in after["pages"].items():
        moved |= {*page["ids"]} ^ {*before["pages"][path]["ids"]}
    others = [label for page in reused for label in before["pages"][page.path]["ids"]]
    return bool(_stems(moved) & _stems(others)) or any(mentions(page, moved) for page in reused)


def _stems(labels: Iterable[str]) -> set[str]:
    """Pandoc labels equal headings summary, summary-1, …, so one more renumbers the rest."""
    return {re.sub(r"-\d+$", "", label) for label in labels}


def _has_own_style(book: Book, pages: list[Chapter]) -> bool:
    return "csl" in str([book.config, *(page.front_matter for page in pages)])


def _as_outline(page: Chapter, outline: str, typst_file: str) -> Chapter:
    """The page as Quarto needs it for the sake of the others. Typst skips the outline."""
    title = [block for block in page.blocks if block.kind == "title"][:1]
    prose = Block("prose", "\n\n".join([outline, *link_definitions(page)]))
    unseen = [_typst("#if false ["), prose, _typst("]")]
    return page.with_blocks([*title, *unseen, _typst(f"// hwlib: recall {typst_file}")])


def _typst(code: str) -> Block:
    return Block("verbatim", f"\n```{{=typst}}\n{code}\n```\n")


def _figures(page: Chapter, folder: Path) -> list[Path]:
    return files_under(folder / figure_folder(page))


def _without_raw_html(page: Chapter) -> Chapter:
    """Pandoc would drop a slider's frames too, but only after a slow parse."""

    def is_printed(output: dict[str, Any]) -> bool:
        markdown = output.get("data", {}).get("text/markdown", "")
        return not re.fullmatch(r"```\{=html\}\n[^`]*```", markdown)

    return page.with_blocks(
        [replace(block, outputs=[*filter(is_printed, block.outputs)]) for block in page.blocks]
    )
