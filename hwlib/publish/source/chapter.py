"""A chapter's source, read as a flat list of prose and cells that know what encloses them."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

_INCLUDE = re.compile(r"^\{\{<\s*include\s+\"?(.+?)\"?\s*>\}\}[ \t]*$", re.MULTILINE)
_IMAGE = re.compile(r"(!\[(?:[^\]]|\](?!\())*\]\()([^):]+?\.\w+)(?=[) ])")
_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---\n", re.DOTALL)
_FENCE = re.compile(r"\s*(`{3,}|~{3,})([^`]*)$")
_HEADING = re.compile(r"(#{1,6})\s+(.*?)\s*(\{[^{}]*\})?\s*$")


@dataclass(frozen=True)
class Block:
    """A cell, a heading, or a stretch of prose."""

    kind: str
    text: str
    line: int = 0
    within: tuple[str, ...] = ()  # classes of the enclosing divs and sections
    outputs: list[dict[str, Any]] = field(default_factory=list)

    @cached_property
    def options(self) -> dict[str, Any]:
        """A cell's `#|` options."""
        lines = re.findall(r"^#\| ?(.*)$", self.text, re.MULTILINE) if self.kind == "cell" else []
        return yaml.safe_load("\n".join(lines)) or {}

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
        return "".join(re.findall(r"\{.*?#([\w-]+)", titles)[:1])

    def tagged(self, *tags: str) -> list[Block]:
        return [block for block in self.blocks if block.tagged(*tags)]

    def with_blocks(self, blocks: list[Block]) -> "Chapter":
        return replace(self, blocks=blocks)


def heading_parts(line: str) -> tuple[str, str]:
    """A heading's words and its `{…}` attributes."""
    match = _HEADING.match(line)
    assert match
    return match[2], match[3] or ""


def read_chapter(root: Path, path: str) -> Chapter:
    """Read `root / path`, with includes expanded and pictures' paths counted from `root`."""
    files: list[Path] = []

    def locate(name: str, folder: Path) -> Path:
        return Path(os.path.normpath(root / name[1:] if name.startswith("/") else folder / name))

    def expand(file: Path, ancestors: tuple[Path, ...]) -> str:
        if not file.is_file():
            raise ValueError(f"{path}: there is no file {file}")
        if file in ancestors:
            raise ValueError(f"{path}: {file.name} includes itself")
        files.append(file)
        return _INCLUDE.sub(
            lambda match: expand(locate(match[1], (root / path).parent), (*ancestors, file)),
            file.read_text(encoding="utf-8-sig"),
        )

    def from_root(match: re.Match[str]) -> str:
        picture = locate(match[2], (root / path).parent)
        if not (picture.is_file() and picture.is_relative_to(root)):
            return match[0]
        files.append(picture)
        return f"{match[1]}/{picture.relative_to(root).as_posix()}"

    source = _IMAGE.sub(from_root, expand(root / path, ()))
    front_matter: dict[str, Any] = {}
    if match := _FRONT_MATTER.match(source):
        front_matter = yaml.safe_load(match[1]) or {}
        title = f"# {front_matter.pop('title')}" if "title" in front_matter else ""
        source = title + "\n" * match[0].count("\n") + source[match.end() :]
    return Chapter(path, _join_prose(_scan(source, path)), front_matter, tuple(files), root)


def _scan(source: str, path: str) -> Iterator[Block]:
    divs: list[list[str]] = []
    extra_level = 0  # the level of the `.extra` section that we are in, if any
    lines = enumerate(source.rstrip().split("\n"), start=1)
    for number, line in lines:
        kind, closes_div = "prose", False
        if fence := _FENCE.match(line):
            body = []
            for _, inner in lines:
                if re.fullmatch(rf"\s*{fence[1]}+\s*", inner):
                    break
                body.append(inner)
            else:
                raise ValueError(f"{path}, line {number}: this code block is never closed")
            if re.match(r"\s*\{python[\s},]", fence[2]):
                kind, line = "cell", "\n".join(body)
            else:
                kind, line = "verbatim", "\n".join([line, *body, fence[1]])
        elif re.fullmatch(r":{3,}\s*", line):
            closes_div = bool(divs)
        elif line.startswith(":::"):
            divs.append(_classes(line))
        elif not divs and (heading := _HEADING.match(line)):
            level, classes = len(heading[1]), _classes(heading[3] or "")
            if not extra_level or level <= extra_level:
                extra_level = level if "extra" in classes else 0
            kind = "title" if level == 1 else "part" if "part" in classes else "heading"
        within = [name for div in divs for name in div] + (["extra"] if extra_level else [])
        yield Block(kind, line, number, tuple(within))
        if closes_div:
            divs.pop()
    if divs:
        # An open problem block would swallow the solution, and a handout would print it.
        raise ValueError(f"{path}: a ::: block is never closed")


def _classes(attributes: str) -> list[str]:
    unquoted = re.sub(r'"[^"]*"|`[^`]*`', "", attributes)
    return re.findall(r"(?:[\s{]\.|^:+\s*)([\w-]+)", unquoted)


def _join_prose(blocks: Iterator[Block]) -> list[Block]:
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else None
        if last and last.kind == block.kind == "prose" and last.within == block.within:
            joined[-1] = replace(last, text=f"{last.text}\n{block.text}")
        else:
            joined.append(block)
    return joined
