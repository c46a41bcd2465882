"""A scratch Quarto project of executed notebooks. Rendering never touches the user's folder."""

import json
import re
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from hwlib.publish.files import copy_files
from hwlib.publish.package import WHEEL
from hwlib.publish.quarto.dollars import with_dollars
from hwlib.publish.quarto.outputs import HTML_OPENING, for_any_format
from hwlib.publish.quarto.program import copy_katex
from hwlib.publish.source.book import CONFIG, Book, is_guide, is_guides_part
from hwlib.publish.source.chapter import Block, Chapter

SITE = Path("_site")
_EXTENSION = Path("_extensions/hwlib/_extension.yml")


def write_config(folder: Path, config: dict[str, Any]) -> None:
    _write_yaml(folder / CONFIG, config)


def lay_out_book(folder: Path, book: Book, pages: list[Chapter]) -> None:
    """Write the whole book as a project, with its guides if they are among the `pages`."""
    has_guides = any(map(is_guide, pages))
    parts = [p for p in book.config["book"]["chapters"] if has_guides or not is_guides_part(p)]
    project = {key: value for key, value in book.config["project"].items() if key != "pre-render"}
    config = {
        **book.config,
        "project": {**project, "output-dir": str(SITE)},
        "book": {**book.config["book"], "chapters": parts},
        # Unless they are named here, Quarto distrusts its index, and remakes it for every page.
        "format": book.formats,
        "pages": [page.name for page in pages],
        "package": has_guides and WHEEL,
        "notebook-pages": [chapter.name for chapter in book.chapters],
    }
    lay_out(folder, book, config, pages)


def lay_out(folder: Path, book: Book, config: dict[str, Any], pages: list[Chapter]) -> None:
    """Write a project whose pages are notebooks, which Quarto renders without executing.

    It is a book if `config` has a `book`; if not, each page is a document of its own.
    """
    pictures = [file for page in pages for file in page.files if file.suffix != ".qmd"]
    copy_files({*book.support_files, *pictures}, book.root, folder)
    _copy_extension(book, folder, is_book="book" in config)
    copy_katex(folder)
    write_config(folder, json.loads(re.sub(r'\.qmd"', '.ipynb"', json.dumps(config, default=str))))
    for page in pages:
        file = folder / notebook_path(page)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(notebook_json(page), encoding="utf-8", newline="\n")


def _copy_extension(book: Book, folder: Path, is_book: bool) -> None:
    """Copy the extension from wherever the book has it, less what only a plain Quarto needs."""
    manifest = next((file for file in book.support_files if file.match(str(_EXTENSION))), None)
    if not manifest:
        raise ValueError(f"this report has no {_EXTENSION.as_posix()}; run `hwlib upgrade`")
    if not manifest.is_relative_to(book.root):
        own = [file for file in book.support_files if file.is_relative_to(manifest.parent)]
        copy_files(own, manifest.parents[2], folder)
    extension = yaml.safe_load(manifest.read_text(encoding="utf-8"))
    settings = extension["contributes"]["project"]
    del settings["project"]["pre-render"]
    if not is_book:
        settings["project"] = {"type": "default"}
    _write_yaml(folder / _EXTENSION, extension)


def _write_yaml(file: Path, settings: dict[str, Any]) -> None:
    text = yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)
    file.write_text(text, encoding="utf-8", newline="\n")


def notebook_path(page: Chapter) -> str:
    return page.path.removesuffix(".qmd") + ".ipynb"


def figure_folder(page: Chapter) -> str:
    """Where Quarto puts the figures that the page's cells drew."""
    return page.path.removesuffix(".qmd") + "_files"


def notebook_json(page: Chapter) -> str:
    cells = []
    if page.front_matter:
        cells.append(_cell("raw", f"---\n{yaml.safe_dump(page.front_matter)}---"))
    # Quarto would take a leading heading as the notebook's title, and lose its `.unnumbered`.
    cells.append(_cell("markdown", ""))
    shown = [block for block in page.blocks if block.options.get("include") is not False]
    for is_code, blocks in groupby(shown, key=lambda block: block.kind == "cell"):
        if is_code:
            cells += map(_code_cell, blocks)
        else:
            cells.append(_cell("markdown", _relink("\n".join(map(_markdown, blocks)))))
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    return json.dumps(
        {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 4}
    )


def _cell(cell_type: str, source: str, **fields: Any) -> dict[str, Any]:
    return {"cell_type": cell_type, "metadata": {}, "source": source.splitlines(True), **fields}


def _code_cell(block: Block) -> dict[str, Any]:
    return _cell("code", block.text, execution_count=None, outputs=[*map(_output, block.outputs)])


def _output(output: dict[str, Any]) -> dict[str, Any]:
    def lines(mime: str, content: Any) -> Any:
        if not isinstance(content, str):
            return content
        is_markdown = mime == "text/markdown" and not content.startswith(HTML_OPENING)
        safe = _relink(content) if is_markdown else _without_shortcodes(content)
        return safe.splitlines(True)

    output = for_any_format(output)
    if "text" in output:
        return {**output, "text": lines("text/plain", output["text"])}
    return {**output, "data": {key: lines(key, item) for key, item in output["data"].items()}}


def _markdown(block: Block) -> str:
    def was_typed(offset: int) -> bool:
        place = block.place_at(offset)
        return place is not None and block.text[offset : offset + 2] in place.source

    if block.kind == "verbatim":
        return block.text
    # Text straight after a rule would be read as YAML settings, and vanish.
    return re.sub(r"(?m)^---\n(?![a-z][\w-]*:|\n)", "---\n\n", with_dollars(block.text, was_typed))


def _relink(markdown: str) -> str:
    return re.sub(r"(\]\([\w./-]+)\.qmd(?=[#)])", r"\1.ipynb", markdown)


def _without_shortcodes(printed: str) -> str:
    """Quarto would run `{{< env HOME >}}` even in printed output; a word joiner prevents that."""
    return printed.replace("{{<", "{{\u2060<")
