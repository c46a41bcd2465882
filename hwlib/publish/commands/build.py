"""`hwlib build`: run each chapter once, then make the site, the PDF and the notebooks."""

import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from hwlib.fetch import fill_once
from hwlib.publish.deliver import check_free, deliver, lock
from hwlib.publish.execute.cache import context_digest
from hwlib.publish.execute.cached_run import run_page
from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.execute.run import ChapterRun
from hwlib.publish.files import digest, file_digest, scratch_folder, write_whole
from hwlib.publish.quarto.book_pdf import make_pdf
from hwlib.publish.quarto.notebook import write_notebooks
from hwlib.publish.quarto.pages import make_pages
from hwlib.publish.quarto.patches import patch_site
from hwlib.publish.quarto.program import installation
from hwlib.publish.quarto.project import SITE, notebook_json
from hwlib.publish.quarto.verify import check_links
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.workers import say, side_by_side

STATE = Path(".hwlib")


def build(book: Book, out: Path, *, exact_data: bool = False, fresh: bool = False) -> None:
    """Make the site in `out`, reusing whatever is still current unless `fresh`."""
    # Quarto's own output folder holds nothing but generated files, whichever program wrote them.
    is_quartos = out.resolve() == book.root / SITE
    if not is_quartos:
        check_free(out, [Path(page.path).with_suffix(".html").as_posix() for page in book.pages])
    installation()
    with lock(STATE), scratch_folder() as site:
        if fresh:
            shutil.rmtree(STATE, ignore_errors=True)
        context = context_digest(book.root)
        # Later chapters tend to take longer, so they start first.
        with Kernel(book.root, exact_data) as kernel:
            runs: list[ChapterRun] = side_by_side(
                partial(run_page, kernel, page, STATE / "runs", context)
                for page in reversed(book.pages)
            )[::-1]
        pages = [run.chapter for run in runs]
        for made in side_by_side(_makers(book, pages, context)):
            shutil.copytree(made / SITE, site, dirs_exist_ok=True)
        _write_downloads(runs, site)
        patch_site(site)
        check_links(site)
        deliver(site, out, group="site", overwrite=is_quartos)
    for message in {message: None for run in runs for message in run.stand_ins.values()}:
        affected = [run.chapter.name for run in runs if message in run.stand_ins.values()]
        say(f"Stand-in data in {', '.join(affected)}. {message}")
    say(f"The site is at {out / 'index.html'}")


def _write_downloads(runs: list[ChapterRun], site: Path) -> None:
    for run in runs:
        for name, content in run.attachments.items():
            write_whole(site / "downloads" / run.chapter.name / name, content)


def _makers(book: Book, pages: list[Chapter], context: str) -> list[Callable[[], Path]]:
    """A task for the pages, the PDF and the notebooks. Each returns a folder with a `SITE`."""
    # Every page shows the frame: the theme, and the titles in the sidebar.
    titles = [[page.front_matter, _headings(page)] for page in pages]
    frame = digest(context, installation(), book.config, _digests(book, pages), titles)[:16]
    key = f"{frame}-{digest([(page.source, notebook_json(page)) for page in pages])[:16]}"
    makers: dict[str, Callable[[Path], None]] = {
        "html": partial(make_pages, book, pages, _earlier("html", frame)),
        "pdf": partial(make_pdf, book, pages),
        "notebooks": lambda kept: write_notebooks(book, pages, kept / SITE),
    }
    return [partial(_kept, kind, key, make) for kind, make in makers.items()]


def _headings(page: Chapter) -> list[str]:
    """The page's titles, and its first heading, which Quarto may take for one."""
    markdown = [
        text
        for block in page.blocks
        for text in [
            "" if block.kind in ("cell", "verbatim") else block.text,
            *(output.get("data", {}).get("text/markdown", "") for output in block.outputs),
        ]
    ]
    first = re.findall(r"^#+ .*|^.+\n(?:=+|-+) *$", "\n".join(markdown), re.MULTILINE)[:1]
    return first + [block.text for block in page.blocks if block.kind == "title"]


def _digests(book: Book, pages: list[Chapter]) -> dict[str, str]:
    pictures = [file for page in pages for file in page.files if file.suffix != ".qmd"]
    return {str(file): file_digest(file) for file in [*book.support_files, *pictures]}


def _kept(kind: str, key: str, make: Callable[[Path], None]) -> Path:
    """The folder for `key`, made now if need be. It replaces older ones of its kind."""
    folder = fill_once(STATE.absolute() / f"{kind}-{key}", make)
    for older in folder.parent.glob(f"{kind}-*"):
        if older != folder:
            (older / ".complete" if older.is_dir() else older).unlink(missing_ok=True)
            shutil.rmtree(older, ignore_errors=True)
    return folder


def _earlier(kind: str, frame: str) -> Path | None:
    finished = STATE.absolute().glob(f"{kind}-{frame}-*/.complete")
    return next((mark.parent for mark in finished), None)
