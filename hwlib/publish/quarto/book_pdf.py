"""The whole book as one PDF."""

from pathlib import Path

from hwlib.publish.files import copy_files, scratch_folder
from hwlib.publish.quarto.project import SITE, lay_out_book, without_raw_html
from hwlib.publish.quarto.verify import render
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.footnotes import with_own_notes
from hwlib.publish.workers import say


def make_pdf(book: Book, pages: list[Chapter], kept: Path) -> None:
    """Leave the PDF in `kept / SITE`."""
    say("Rendering the PDF")
    with scratch_folder() as folder:
        lay_out_book(folder, book, with_own_notes([*map(without_raw_html, pages)]))
        render(folder, pages, "--to", "typst")
        copy_files(folder.glob(f"{SITE}/*.pdf"), folder, kept)
