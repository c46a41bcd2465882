"""A report on disk: its configuration, assignments and chapters."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from hwlib.publish.source.chapter import Chapter, read_chapter
from hwlib.publish.source.places import SourceError, load_settings, read_lines

PACKAGE = Path(__file__).resolve().parents[2]
CONFIG = "_quarto.yml"
CHAPTER_CODE = "problems/code"
GUIDES = "guides"
EXTENSION = "_extensions/hwlib"
FRONT_AND_BACK_MATTER = ("index", "prerequisites", "reference", "references")


def bundled_report() -> Path:
    """The book that comes with hwlib: inside an installed package, or around a checkout's."""
    return PACKAGE / "_report" if (PACKAGE / "_report").is_dir() else PACKAGE.parent


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    chapters: list[Chapter]


@dataclass(frozen=True)
class Book:
    root: Path

    @classmethod
    def here(cls) -> "Book | None":
        """The report that the current folder belongs to."""
        here = Path.cwd().resolve()
        # From problems/, a student means their own report, and not the model answers.
        above = [folder for folder in here.parents if (folder / "problems").is_dir()]
        return next((cls(root) for root in (here, *above) if (root / CONFIG).is_file()), None)

    @classmethod
    def find(cls) -> "Book":
        """The report that we are in if there is one, else the copy that comes with hwlib."""
        return cls.here() or cls(bundled_report())

    @property
    def is_bundled(self) -> bool:
        return self.root == bundled_report()

    @property
    def needs_upgrade(self) -> bool:
        """Whether it is of format 1, with its filters in assets/ and not in an extension."""
        return "assets/filters/panels.lua" in _strings(self.config.get("filters"))

    @cached_property
    def config(self) -> dict[str, Any]:
        config = load_settings(read_lines(self.root / CONFIG, self.root))
        if not isinstance(config.get("book"), dict) or not config["book"].get("chapters"):
            raise SourceError(None, f"{self.root / CONFIG} lists no chapters under `book`")
        return config

    @cached_property
    def formats(self) -> dict[str, dict[str, Any]]:
        """The report's own settings for each format, at least HTML and Typst."""
        named = self.config.get("format")
        pairs = named.items() if isinstance(named, dict) else ()
        return {"html": {}, "typst": {}} | {k: own for k, own in pairs if isinstance(own, dict)}

    @cached_property
    def pages(self) -> list[Chapter]:
        """Every page of the site, in order."""
        listed = [self.config["book"].get(key, []) for key in ("chapters", "appendices")]
        return [self._read(path) for path in _strings(listed) if path.endswith(".qmd")]

    def _read(self, path: str) -> Chapter:
        page = read_chapter(self.root, path)
        text = self.root / "docs" / f"{page.name}.md"
        shows_text = is_guide(page) and text.is_file()
        return replace(page, files=(*page.files, text)) if shows_text else page

    @cached_property
    def guides(self) -> list[Chapter]:
        return [page for page in self.pages if is_guide(page)]

    @cached_property
    def chapters(self) -> list[Chapter]:
        """The pages that solve a problem: all but the front and back matter, and the guides."""
        pages = [page for page in self.pages if not is_guide(page)]
        return [page for page in pages if page.name not in FRONT_AND_BACK_MATTER]

    @cached_property
    def assignments(self) -> list[Assignment]:
        """The book's parts. One without an `assignment` name goes by its title."""
        if name := self.config.get("assignment"):  # a blank or a submission, which has no parts
            return [Assignment(str(name), self.config["book"]["title"], self.chapters)]
        return [
            Assignment(
                str(part.get("assignment") or "-".join(part["part"].lower().split())),
                part["part"],
                [page for page in self.pages if page.path in _strings(part.get("chapters"))],
            )
            for part in self.config["book"]["chapters"]
            if isinstance(part, dict) and "part" in part and not is_guides_part(part)
        ]

    @cached_property
    def support_files(self) -> list[Path]:
        """What Quarto needs besides the chapters: theme, filters, templates, bibliography."""
        named = [self.root / name for name in _strings(self.config) if len(name) < 200]
        found = [
            *named,
            *self.root.glob("assets/**/*"),
            *self.root.glob("_extensions/**/*"),
            *self.root.glob("_[bv]*.yml"),  # _brand and _variables
        ]
        return sorted(
            {
                file
                for file in found
                if file.is_file()
                and file.suffix not in (".qmd", ".pyc")
                and file.is_relative_to(self.root)
                and not file.is_relative_to(self.root / "assets" / "katex")
            }
        )

    def titles(self, pages: list[Chapter]) -> dict[str, str]:
        """Titles by label, for references to `pages` where they have no number, or are left out."""
        named = {page.label: page.title for page in pages if page.label}
        return self.config.get("chapters-by-title", {}) | named

    def chapter(self, name: str) -> Chapter:
        return _choose("chapter", Path(name).stem, {page.name: page for page in self.chapters})

    def assignment(self, name: str) -> Assignment:
        return _choose("assignment", name, {part.name: part for part in self.assignments})


def is_guide(page: Chapter) -> bool:
    """Whether it is a page of the manual, which the site has and the book's PDF has not."""
    return page.path.startswith(f"{GUIDES}/")


def is_guides_part(part: Any) -> bool:
    """Whether this entry of the book's `chapters` lists guides and nothing else."""
    paths = [*_strings(part.get("chapters") if isinstance(part, dict) else part)]
    return bool(paths) and all(path.startswith(f"{GUIDES}/") for path in paths)


def _choose(what: str, name: str, choices: dict[str, Any]) -> Any:
    for known, choice in choices.items():
        if known.casefold() == name.casefold():
            return choice
    raise ValueError(f"there is no {what} {name!r}; choose from {', '.join(choices)}")


def _strings(tree: Any) -> Iterator[str]:
    if isinstance(tree, str):
        yield tree
    elif isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from _strings(branch)
