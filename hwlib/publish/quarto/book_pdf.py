"""The whole book as one PDF."""

from pathlib import Path

from hwlib.publish.files import copy_files, scratch_folder
from hwlib.publish.quarto.outputs import for_print
from hwlib.publish.quarto.project import SITE, lay_out_book, notebook_path
from hwlib.publish.quarto.verify import render
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.footnotes import with_own_notes
from hwlib.publish.workers import say


def make_pdf(book: Book, pages: list[Chapter], kept: Path) -> None:
    """Leave the PDF in `kept / SITE`."""
    from hwlib.publish.quarto.pdf_check import check_pdf  # slow to import, and seldom needed

    say("Rendering the PDF")
    pages = with_own_notes([*map(for_print, pages)])
    whole = notebook_path(pages[0])  # Quarto joins the pages under the first one's name
    with scratch_folder() as folder:
        lay_out_book(folder, book, pages)
        findings = render(folder, {whole: pages}, "--to", "typst")
        (pdf,) = folder.glob(f"{SITE}/*.pdf")
        check_pdf(pdf, findings[whole], pages)
        copy_files([pdf], folder, kept)
