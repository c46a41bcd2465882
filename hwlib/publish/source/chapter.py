"""A chapter's source, read as a flat list of prose and cells that know what encloses them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from hwlib.publish.source.cell_options import check_options, options_of
from hwlib.publish.source.pictures import Pictures, locate
from hwlib.publish.source.places import Place, SourceError, file_name, load_settings, read_lines

_INCLUDE = re.compile(r"\{\{<\s*include\s+\"?(.+?)\"?\s*>\}\}[ \t]*$")
_INLINE = re.compile(r"`\{python\}\s+([^`]+)`")
_FENCE = re.compile(r"\s*(`{3,}|~{3,})([^`]*)$")
_PYTHON = re.compile(r"\s*\{python[\s},]")
_HEADING = re.compile(r"(#{1,6})\s+(.*?)\s*(\{[^{}]*\})?\s*$")


@dataclass(frozen=True)
class Block:
    """A cell, a heading, or a stretch of prose."""

    kind: str
    text: str
    places: tuple[Place, ...] = ()  # where each line of `text` was typed; none if hwlib wrote it
    within: tuple[str, ...] = ()  # classes of the enclosing divs and sections
    outputs: list[dict[str, Any]] = field(default_factory=list)

    @property
    def options(self) -> dict[str, Any]:
        """A cell's `#|` options."""
        return dict(options_of(self.text)) if self.kind == "cell" else {}

    @property
    def expressions(self) -> list[re.Match[str]]:
        """The inline expressions. Group 1 of each is its code."""
        return [] if self.kind in ("cell", "verbatim") else list(_INLINE.finditer(self.text))

    def place_at(self, offset: int = 0) -> Place | None:
        """Where the character `text[offset]` was typed."""
        index = min(self.text.count("\n", 0, offset), len(self.places) - 1)
        return self.places[index] if self.places else None

    def filled(self, values: Iterable[str]) -> "Block":
        """With `values` for its inline expressions. Each line of a value is its expression's."""
        text, places = self.text, list(self.places)
        for found, value in reversed(list(zip(self.expressions, values, strict=True))):
            after = text.count("\n", 0, found.start()) + 1
            added = places[after - 1 : after] * value.count("\n")
            places[after : after + found[0].count("\n")] = added
            text = text[: found.start()] + value + text[found.end() :]
        return replace(self, text=text, places=tuple(places))

    def tagged(self, *tags: str) -> bool:
        return any(tag in self.options.get("tags", ()) for tag in tags)

    @property
    def source(self) -> str:
        return f"```{{python}}\n{self.text}\n```" if self.kind == "cell" else self.text


@dataclass(frozen=True)
class Chapter:
    path: str  # from the report's folder, as in problems/xor-network.qmd
    blocks: list[Block]
    front_matter: dict[str, Any] = field(default_factory=dict)
    files: tuple[Path, ...] = ()  # what it includes, and its pictures
    root: Path = Path()  # the report's folder

    @property
    def name(self) -> str:
        return Path(self.path).stem

    @property
    def source(self) -> str:
        return "\n".join(block.source for block in self.blocks) + "\n"

    @property
    def title(self) -> str:
        heading = next((block.text for block in self.blocks if block.kind == "title"), "")
        return heading_parts(heading)[0] if heading else self.name

    @property
    def label(self) -> str:
        """The id of the chapter's title, if it has one."""
        titles = "".join(block.text for block in self.blocks if block.kind == "title")
        return heading_label(titles)

    def tagged(self, *tags: str) -> list[Block]:
        return [block for block in self.blocks if block.tagged(*tags)]

    def with_blocks(self, blocks: list[Block]) -> "Chapter":
        return replace(self, blocks=blocks)


def find_place(chapters: Iterable[Chapter], fragment: str) -> Place | None:
    """Where `fragment` first stands, however it is spaced. What a cell shows is at its last line.

    Prose is searched first, then outputs, then code. A word does not match part of a longer one.
    """
    letters = [re.escape(letter) for letter in fragment if not letter.isspace()]
    pattern = re.compile(r"\s*".join(letters) + r"(?![\w-])" * fragment[-1:].isalnum())
    blocks = [block for chapter in chapters for block in chapter.blocks if block.places]
    code = [block for block in blocks if block.kind in ("cell", "verbatim")]
    for block in blocks:
        if block.kind not in ("cell", "verbatim") and (found := pattern.search(block.text)):
            return block.place_at(found.start())
    for block in code:
        shown = [item for output in block.outputs for item in output.get("data", output).values()]
        if any(isinstance(item, str) and pattern.search(item) for item in shown):
            return block.place_at(len(block.text.rstrip()))
    for block in code:
        if found := pattern.search(block.text):
            return block.place_at(found.start())
    return None


def heading_parts(line: str) -> tuple[str, str]:
    """A heading's words and its `{…}` attributes."""
    match = _HEADING.match(line)
    assert match
    return match[2], match[3] or ""


def heading_label(line: str) -> str:
    """A heading's id, if it has one."""
    return "".join(re.findall(r"\{.*?#([\w-]+)", line)[:1])


def read_chapter(root: Path, path: str) -> Chapter:
    """Read `root / path`, with includes expanded and pictures' paths counted from `root`."""
    files: list[Path] = []

    def expand(file: Path, ancestors: tuple[Path, ...], asked_at: Place | None) -> Iterator[Place]:
        if not file.is_file():
            raise SourceError(asked_at, f"there is no file {file_name(file, root)}")
        if file in ancestors:
            raise SourceError(asked_at, f"{file.name} includes itself")
        files.append(file)
        for line in read_lines(file, root):
            if match := _INCLUDE.match(line.source):
                included = locate(match[1], root, (root / path).parent)
                yield from expand(included, (*ancestors, file), line)
            else:
                yield line

    front_matter, opening, lines = _front_matter(list(expand(root / path, (), None)))
    while lines and not lines[-1].source.strip():
        lines.pop()
    blocks = list(_join_prose([*opening, *_scan(lines)]))
    return with_pictures(Chapter(path, blocks, front_matter, tuple(files), root))


def with_pictures(chapter: Chapter) -> Chapter:
    """With the pictures that exist among its `files`, and their paths counted from the root."""
    pictures = Pictures(chapter.root, (chapter.root / chapter.path).parent)

    def from_root(block: Block) -> Block:
        if block.kind == "cell":
            return replace(block, outputs=[*map(pictures.in_output, block.outputs)])
        if block.kind == "verbatim" and not re.match(r"[\s`~]*\{=", block.text):
            return block
        return replace(block, text=pictures.in_text(block.text))

    blocks = [*map(from_root, chapter.blocks)]
    return replace(
        chapter, blocks=blocks, files=(*dict.fromkeys([*chapter.files, *pictures.found]),)
    )


def _front_matter(lines: list[Place]) -> tuple[dict[str, Any], list[Block], list[Place]]:
    """The settings between two `---` lines, their title as a heading, and the lines after them."""
    rules = [index for index, line in enumerate(lines) if line.source.rstrip() == "---"]
    if rules[:1] != [0]:
        return {}, [], lines
    if len(rules) == 1:
        raise SourceError(lines[0], "this front matter is never closed; end it with a line of ---")
    settings = load_settings(lines[1 : rules[1]])
    opening = [Block("prose", "", (lines[rules[1]],))]
    if "title" in settings:
        place = next((line for line in lines if line.source.startswith("title")), lines[0])
        title = " ".join(str(settings.pop("title")).split())
        opening.insert(0, Block("title", f"# {title}", (place,)))
    return settings, opening, lines[rules[1] + 1 :]


def _scan(source: list[Place]) -> Iterator[Block]:
    divs: list[Place] = []  # the lines that opened the divs that we are in
    closed_by_another: list[Place] = []
    extra_level = 0  # the level of the `.extra` section that we are in, if any
    lines = iter(source)
    for place in lines:
        kind, line, places, closes_div = "prose", place.source, [place], False
        if fence := _FENCE.match(line):
            *body, end = _code_block(place, fence[1], lines)
            if _PYTHON.match(fence[2]):
                check_options(body)
                kind, places = "cell", body
            else:
                kind, places = "verbatim", [place, *body, end]
        elif closes_div := bool(re.fullmatch(r":{3,}\s*", line)):
            if not divs:
                raise SourceError(place, "this ::: closes nothing; remove it, or open its block")
        elif line.startswith(":::"):
            divs.append(place)
        elif not divs and (heading := _HEADING.match(line)):
            level, classes = len(heading[1]), _classes(heading[3] or "")
            if not extra_level or level <= extra_level:
                extra_level = level if "extra" in classes else 0
            kind = "title" if level == 1 else "part" if "part" in classes else "heading"
        within = [name for div in divs for name in _classes(div.source)]
        text = "\n".join(inner.source for inner in places)
        yield Block(kind, text, tuple(places), (*within, *["extra"] * bool(extra_level)))
        if closes_div:
            opened = divs.pop()
            if divs and _colons(opened) != _colons(place) == _colons(divs[-1]):
                closed_by_another.append(opened)
    if divs:
        # An open problem block would swallow the solution, and a handout would print it.
        cause = "this ::: block is never closed; end it with a line of :::"
        raise SourceError([*closed_by_another, divs[-1]][0], cause)


def _code_block(opening: Place, fence: str, lines: Iterator[Place]) -> list[Place]:
    """The lines after `opening`, up to and with its closing fence."""
    taken = []
    for line in lines:
        taken.append(line)
        if (inner := _FENCE.match(line.source)) and inner[1].startswith(fence):
            if not inner[2].strip():
                return taken
            if _PYTHON.match(inner[2]):  # the next cell, whose end must not pass for this one's
                break
    raise SourceError(opening, f"this code block is never closed; end it with a line of {fence}")


def _colons(line: Place) -> int:
    return len(line.source) - len(line.source.lstrip(":"))


def _classes(attributes: str) -> list[str]:
    unquoted = re.sub(r'"[^"]*"|`[^`]*`', "", attributes)
    return re.findall(r"(?:[\s{]\.|^:+\s*)([\w-]+)", unquoted)


def _join_prose(blocks: list[Block]) -> Iterator[Block]:
    for (kind, within), group in groupby(blocks, key=lambda block: (block.kind, block.within)):
        if kind == "prose":
            lines = list(group)
            text = "\n".join(line.text for line in lines)
            yield Block(kind, text, tuple(line.places[0] for line in lines), within)
        else:
            yield from group
