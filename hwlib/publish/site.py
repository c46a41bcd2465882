"""A report's site, from parts that are kept in `.hwlib/` for as long as they are current."""

import re
import shutil
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from hwlib.fetch import fill_once
from hwlib.publish.execute.cache import context_digest
from hwlib.publish.execute.cached_run import run_page
from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.execute.run import ChapterRun
from hwlib.publish.files import copy_files, digest, file_digest, write_whole
from hwlib.publish.package import WHEEL, sources_digest, write_wheel
from hwlib.publish.practice.panels import Panels, for_notebook
from hwlib.publish.quarto.book_pdf import make_pdf
from hwlib.publish.quarto.notebook import write_notebooks
from hwlib.publish.quarto.pages import make_pages
from hwlib.publish.quarto.patches import patch_site
from hwlib.publish.quarto.program import installation
from hwlib.publish.quarto.project import SITE, notebook_json
from hwlib.publish.quarto.verify import check_links
from hwlib.publish.source.book import Book, is_guide
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.workers import side_by_side

STATE = Path(".hwlib")
PARTS = ("html", "pdf", "notebooks", "package")


@dataclass(frozen=True)
class Site:
    book: Book
    runs: list[ChapterRun]  # one for each page
    context: str
    panels: Panels

    @classmethod
    def run(cls, book: Book, kernel: Kernel) -> "Site":
        """Run those pages whose stored results are out of date."""
        context = context_digest(book.root)
        run = partial(run_page, kernel, store=STATE / "runs", context=context)
        # Later chapters tend to take longer, so they start first.
        pages = [page for page in reversed(book.pages) if page.name != "reference"]
        runs = side_by_side(partial(run, page) for page in pages)[::-1]
        # The API reference points to the sections that list each function, so it comes last.
        listings = [
            {**listing, "chapter": done.chapter.title, "path": done.chapter.path}
            for done in runs
            for listing in done.listings
        ]
        for index, page in enumerate(book.pages):
            if page.name == "reference":
                runs.insert(index, run(page, values={"listings": listings}))
        return cls(book, runs, context, Panels.of(book.root, runs, required=kernel.exact_data))

    @property
    def pages(self) -> list[Chapter]:
        return [run.chapter for run in self.runs]

    @property
    def pictures(self) -> list[Path]:
        return [file for page in self.pages for file in page.files if file.suffix != ".qmd"]

    @cached_property
    def frame(self) -> str:
        """A hash of what every page shows: the theme, and the titles in the sidebar."""
        titles = [[page.front_matter, _headings(page)] for page in self.pages]
        files = [{str(file): file_digest(file) for file in self.book.support_files}, self.pictures]
        return digest(self.context, installation(), self.book.config, files, titles)[:16]

    @cached_property
    def key(self) -> str:
        """A hash of all that the parts are made from."""
        pages = [(page.source, notebook_json(page)) for page in self.pages]
        panels = [self.panels.runtime, *(run.panel for run in self.runs)]
        contents = digest(pages, panels, [*map(file_digest, self.pictures)])
        return f"{self.frame}-{contents[:16]}"

    @cached_property
    def downloads(self) -> dict[str, str]:
        """The part that makes each file which the pages offer."""
        notebooks = [f"notebooks/{chapter.name}.ipynb" for chapter in self.book.chapters]
        pdf = f"{self.book.config['book'].get('output-file', 'hwlib')}.pdf"
        package = {WHEEL: "package"} if self.book.guides else {}
        return {pdf: "pdf", **dict.fromkeys(notebooks, "notebooks"), **package}

    def part(self, kind: str) -> Path:
        """The folder that holds one of `PARTS`, made now if need be."""
        book, pages = self.book, self.pages
        on_site, notebooks = [*map(self.panels.page, self.runs)], [*map(for_notebook, self.runs)]
        makers: dict[str, Callable[[Path], None]] = {
            "html": lambda kept: make_pages(book, on_site, _earlier(kind, self.frame), kept),
            "pdf": partial(make_pdf, book, [page for page in pages if not is_guide(page)]),
            "notebooks": lambda kept: write_notebooks(book, notebooks, kept / SITE),
            "package": lambda kept: write_wheel(kept / SITE),
        }
        key = sources_digest()[:16] if kind == "package" else self.key
        return _kept(kind, key, makers[kind]) / SITE

    def assemble(self, folder: Path, kinds: Collection[str] = PARTS) -> None:
        """Write the site in `folder`. Each download of a part left out is an empty file."""
        wanted = [kind for kind in kinds if kind in ("html", *self.downloads.values())]
        for made in side_by_side(partial(self.part, kind) for kind in wanted):
            shutil.copytree(made, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        # A picture may have changed although its page has not, and so was not rendered.
        root = self.book.root
        inside = [file for file in self.pictures if file.is_relative_to(root)]
        copy_files([f for f in inside if (folder / f.relative_to(root)).exists()], root, folder)
        for name, kind in self.downloads.items():
            if kind not in kinds:
                write_whole(folder / name, "")
        for run in self.runs:
            for name, content in run.attachments.items():
                write_whole(folder / "downloads" / run.chapter.name / name, content)
        self.panels.write(self.runs, folder)
        patch_site(folder)
        check_links(folder, self.pages)

    def notes(self) -> list[str]:
        """Where other data has stood in for a data set, and whether the panels are missing."""
        chapters: dict[str, list[str]] = {}
        for run in self.runs:
            for message in run.stand_ins.values():
                chapters.setdefault(message, []).append(run.chapter.name)
        notes = [f"Stand-in data in {', '.join(names)}. {why}" for why, names in chapters.items()]
        return [*notes, *self.panels.notes]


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
