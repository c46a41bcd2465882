"""Some executed chapters as one document that stands alone: a submission, a rerun, a handout."""

import json
import re
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from hwlib.publish.files import scratch_folder
from hwlib.publish.quarto.program import copy_katex
from hwlib.publish.quarto.project import lay_out
from hwlib.publish.quarto.verify import render
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import Block, Chapter, heading_parts
from hwlib.publish.source.footnotes import with_own_notes

PAPERS = {"a4": "a4", "letter": "us-letter"}

_PROBLEM_NUMBER = re.compile(r'\{\.problem title="(Problem \w+)[^"]*"\}')


@dataclass(frozen=True)
class Cover:
    """The title block. Typst reads it as data, so a name can never be markup."""

    title: str
    subtitle: str = ""
    authors: Sequence[str] = ()
    course: str = ""
    date: str = ""
    paper: str = "a4"


def render_document(book: Book, chapters: list[Chapter], cover: Cover, target: Path) -> None:
    """Write `target`, a PDF or a self-contained HTML page."""
    blocks = [block for chapter in with_own_notes(chapters) for block in _as_section(chapter)]
    document = Chapter(
        "document.qmd",
        blocks,
        {"title": cover.title},
        tuple(file for chapter in chapters for file in chapter.files),
    )
    is_pdf = target.suffix == ".pdf"
    with scratch_folder() as folder:
        lay_out(folder, book, _config(book, cover), [document])
        (folder / "cover.json").write_text(json.dumps(asdict(cover)))
        if not is_pdf:
            copy_katex(folder)
        render(folder, chapters, "document.ipynb", "--to", "typst" if is_pdf else "html")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / f"document{target.suffix}", target)


def _as_section(chapter: Chapter) -> list[Block]:
    """The chapter, with its title led by the number that its problem has in the assignment."""
    number = _PROBLEM_NUMBER.search(chapter.source)
    blocks: list[Block] = []
    for block in chapter.blocks:
        if number and block.kind == "title":
            words, attributes = heading_parts(block.text)
            block = replace(block, text=f"# {number[1]}: {words} {attributes}")
        elif blocks and blocks[0].kind == "title":
            block = replace(block, text=_PROBLEM_NUMBER.sub("{.problem}", block.text))
        blocks.append(block)
    return [*blocks, Block("prose", "")]


def _config(book: Book, cover: Cover) -> dict[str, Any]:
    config = {key: value for key, value in book.config.items() if key != "book"}
    formats = config.get("format", {})
    return {
        **config,
        "project": {"type": "default"},
        "single-document": True,
        "chapters-by-title": book.titles(book.pages),
        "number-sections": False,
        "reference-section-title": "References",
        "format": {
            "html": {
                **formats.get("html", {}),
                "embed-resources": True,
                "self-contained-math": True,
                "format-links": False,
                "html-math-method": {"method": "katex", "url": "assets/katex/"},
            },
            "typst": {
                **formats.get("typst", {}),
                "papersize": PAPERS[cover.paper],
                "shift-heading-level-by": 0,
            },
        },
    }
