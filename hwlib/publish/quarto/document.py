"""Some executed chapters as one document that stands alone: a submission, a rerun, a handout."""

import json
import re
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from hwlib.publish.files import scratch_folder
from hwlib.publish.quarto.outputs import for_print
from hwlib.publish.quarto.pdf_check import check_pdf
from hwlib.publish.quarto.project import lay_out, notebook_path
from hwlib.publish.quarto.verify import check_references, render
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import Block, Chapter, heading_parts
from hwlib.publish.source.footnotes import with_own_notes

PAPERS = {"a4": "a4", "letter": "us-letter"}

_PROBLEM_NUMBER = re.compile(r'\{\.problem title="(Problem \w+)[^"]*"\}')


@dataclass(frozen=True)
class Cover:
    """What _extensions/hwlib/typst/cover.typ sets. It is read as data, so no name is markup."""

    title: str
    subtitle: str = ""
    authors: Sequence[str] = ()
    course: str = ""
    date: str = ""
    paper: str = "a4"

    @property
    def text(self) -> str:
        return "\n".join([self.title, self.subtitle, *self.authors, self.course, self.date])


@dataclass(frozen=True)
class Document:
    chapters: list[Chapter]  # executed
    cover: Cover
    target: Path  # a PDF, or a self-contained HTML page


def render_document(book: Book, chapters: list[Chapter], cover: Cover, target: Path) -> None:
    render_documents(book, [Document(chapters, cover, target)])


def render_documents(book: Book, documents: Sequence[Document]) -> None:
    """Write each document's target. Quarto starts once for all that have the same format."""
    for suffix, to in {".pdf": "typst", ".html": "html"}.items():
        if batch := [document for document in documents if document.target.suffix == suffix]:
            _render_batch(book, batch, to)


def _render_batch(book: Book, documents: list[Document], to: str) -> None:
    pages = [_as_page(document, f"document{number}") for number, document in enumerate(documents)]
    with scratch_folder() as folder:
        lay_out(folder, book, _config(book, pages), pages)
        for document, page in zip(documents, pages, strict=True):
            cover = json.dumps(asdict(document.cover))
            (folder / page.front_matter["cover-file"]).write_text(cover, encoding="utf-8")
        findings = render(folder, {notebook_path(page): [page] for page in pages}, "--to", to)
        for document, page in zip(documents, pages, strict=True):
            made = folder / f"{page.name}{document.target.suffix}"
            if to == "html":
                check_references(made, page)
            else:
                check_pdf(made, findings[notebook_path(page)], [page], document.cover.text)
            document.target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(made, document.target)


def _as_page(document: Document, name: str) -> Chapter:
    chapters = with_own_notes(document.chapters)
    if document.target.suffix == ".pdf":
        chapters = [*map(for_print, chapters)]
    cover = document.cover
    return Chapter(
        f"{name}.qmd",
        [block for chapter in chapters for block in _as_section(chapter)],
        {"title": cover.title, "cover-file": f"{name}.json", "papersize": PAPERS[cover.paper]},
        tuple(file for chapter in chapters for file in chapter.files),
    )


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


def _config(book: Book, pages: list[Chapter]) -> dict[str, Any]:
    config = {key: value for key, value in book.config.items() if key != "book"}
    return {
        **config,
        "project": {"type": "hwlib", "render": [page.path for page in pages]},
        "single-document": True,
        "chapters-by-title": book.titles(book.pages),
        "number-sections": False,
        "reference-section-title": "References",
        "format": {
            "html": {
                **book.formats["html"],
                "embed-resources": True,
                "self-contained-math": True,
                "format-links": False,
                "html-math-method": {"method": "katex", "url": "assets/katex/"},
            },
            "typst": {**book.formats["typst"], "shift-heading-level-by": 0},
        },
    }
